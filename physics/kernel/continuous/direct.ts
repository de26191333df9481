// Solves all the rows of an impact that are between their bounds at once, by LDL' in skyline storage. Sweeping alone would
// need thousands of passes to carry an impact from a heavy body through a light one.
import { clamp, greater } from "../scalar.ts";
import { SolverBody } from "../solver/solver-body.ts";
import { MIN_PIVOT } from "../tolerances.ts";
import { dot, xOf, yOf } from "../vector.ts";
import { LIST, Numbers } from "../world/list.ts";
import { ImpactRow, isBetweenBounds, rows, setImpulse, shortfallOf } from "./rows.ts";

/** Rows that reach further back than this on average are left to sweeps. */
const MAX_WIDTH: f64 = 12;
/** A matrix that takes no more multiplications than this is worth it at any width. */
const CHEAP: f64 = 30000;

/** Each row's entries of L, from its first column to the diagonal. */
export const matrix = changetype<Numbers<f64>>(memory.data(LIST));

function reachBack(body: SolverBody, index: i32): i32 {
  if (body.invMass === 0) return index;
  body.firstRow = min(body.firstRow, index);
  return body.firstRow;
}

/** Makes room for the rows' matrix. False if it would be too wide. */
export function layOutMatrix(first: i32, end: i32): bool {
  for (let index = first; index < end; index++) rows.at(index).a.firstRow = rows.at(index).b.firstRow = end;
  let entries = matrix.length;
  let cost: f64 = 0;
  for (let index = first; index < end; index++) {
    const row = rows.at(index);
    row.firstColumn = min(reachBack(row.a, index), reachBack(row.b, index));
    row.offset = entries - row.firstColumn;
    entries += index - row.firstColumn;
    cost += <f64>(index - row.firstColumn) * <f64>(index - row.firstColumn);
  }
  if (cost > CHEAP + MAX_WIDTH * MAX_WIDTH * <f64>(end - first)) return false;
  matrix.resize(entries);
  return true;
}

/** The speed that a unit impulse along one row gives along another. */
// @inline
function coupling(one: ImpactRow, other: ImpactRow): f64 {
  let sum: f64 = 0;
  if (one.a === other.a) sum += through(one.a, dot(one.linearA, other.linearA), xOf(one.angular) * xOf(other.angular));
  if (one.a === other.b) sum += through(one.a, dot(one.linearA, other.linearB), xOf(one.angular) * yOf(other.angular));
  if (one.b === other.a) sum += through(one.b, dot(one.linearB, other.linearA), yOf(one.angular) * xOf(other.angular));
  if (one.b === other.b) sum += through(one.b, dot(one.linearB, other.linearB), yOf(one.angular) * yOf(other.angular));
  return sum;
}

function through(body: SolverBody, linear: f64, angular: f64): f64 {
  return body.invMass * linear + body.invInertia * angular;
}

export function factor(first: i32, end: i32): void {
  for (let index = first; index < end; index++) {
    const row = rows.at(index);
    row.free = isBetweenBounds(row);
    row.invPivot = 0;
    if (!row.free) continue;
    // The row first holds L x D, and then L.
    for (let column = row.firstColumn; column < index; column++) {
      const other = rows.at(column);
      let entry: f64 = 0;
      if (other.free) {
        entry = coupling(row, other);
        for (let k = max(row.firstColumn, other.firstColumn); k < column; k++) {
          entry -= matrix.get(row.offset + k) * matrix.get(other.offset + k);
        }
      }
      matrix.set(row.offset + column, entry);
    }
    const diagonal = 1 / row.mass;
    let pivot = diagonal * (1 + MIN_PIVOT);
    for (let column = row.firstColumn; column < index; column++) {
      const entry = matrix.get(row.offset + column);
      matrix.set(row.offset + column, entry * rows.at(column).invPivot);
      pivot -= entry * matrix.get(row.offset + column);
    }
    row.invPivot = 1 / greater(pivot, diagonal * MIN_PIVOT);
  }
}

/** Steps towards the free rows' solution. False when a bound stopped it short. */
export function stepFreeRows(first: i32, end: i32): bool {
  for (let index = first; index < end; index++) {
    const row = rows.at(index);
    row.step = 0;
    if (!row.free) continue;
    let step = shortfallOf(row);
    for (let k = row.firstColumn; k < index; k++) step -= matrix.get(row.offset + k) * rows.at(k).step;
    row.step = step;
  }
  for (let index = first; index < end; index++) rows.at(index).step *= rows.at(index).invPivot;
  let share: f64 = 1;
  let blocker = end;
  for (let index = end - 1; index >= first; index--) {
    const row = rows.at(index);
    if (!row.free) continue;
    for (let k = row.firstColumn; k < index; k++) rows.at(k).step -= matrix.get(row.offset + k) * row.step;
    const room = (row.step > 0 ? row.maxImpulse : row.minImpulse) - row.impulse;
    if (abs(room) < share * abs(row.step)) {
      share = room / row.step;
      blocker = index;
    }
  }
  for (let index = first; index < end; index++) {
    const row = rows.at(index);
    if (index === blocker) setImpulse(row, row.step > 0 ? row.maxImpulse : row.minImpulse);
    else if (row.free) setImpulse(row, clamp(row.impulse + share * row.step, row.minImpulse, row.maxImpulse));
  }
  return blocker === end;
}
