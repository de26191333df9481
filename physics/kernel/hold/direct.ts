// Solves all the rows that are between their bounds at once, by LDL' in skyline storage. Sweeping alone would need
// thousands of passes to carry a heavy load up a light chain.
import { clamp, greater } from "../scalar.ts";
import { LIST, Numbers } from "../world/list.ts";
import { Mover } from "./mover.ts";
import { isBetweenBounds, Row, rows, setImpulse, shortfallOf } from "./rows.ts";

/** Rows that reach further back than this on average, as those of a cloth do, are left to sweeps. */
const WIDEST: f64 = 12;
/** A matrix that takes no more multiplications than this is worth it at any width. */
const CHEAP: f64 = 30000;
/** Keeps the pivots of redundant rows above 0. */
const FLOOR: f64 = 1e-9;

/** Each row's entries of L, from its first column to the diagonal. */
export const matrix = changetype<Numbers<f64>>(memory.data(LIST));

function reachBack(mover: Mover, index: i32): i32 {
  if (mover.invMass === 0) return index;
  mover.mark = min(mover.mark, index);
  return mover.mark;
}

/** Makes room for the rows' matrix. False if it would be too wide. */
export function layOutMatrix(first: i32, end: i32): bool {
  for (let index = first; index < end; index++) rows.at(index).a.mark = rows.at(index).b.mark = end;
  let entries = matrix.length;
  let cost: f64 = 0;
  for (let index = first; index < end; index++) {
    const row = rows.at(index);
    row.firstColumn = min(reachBack(row.a, index), reachBack(row.b, index));
    row.offset = entries - row.firstColumn;
    entries += index - row.firstColumn;
    cost += <f64>(index - row.firstColumn) * <f64>(index - row.firstColumn);
  }
  if (cost > CHEAP + WIDEST * WIDEST * <f64>(end - first)) return false;
  matrix.resize(entries);
  return true;
}

/** The speed that a unit impulse along one row gives along another. */
// @inline
function coupling(one: Row, other: Row): f64 {
  const aligned = one.nx * other.nx + one.ny * other.ny;
  let sum: f64 = 0;
  if (one.a === other.a) sum += one.a.invMass * aligned + one.a.invInertia * one.leverA * other.leverA;
  if (one.a === other.b) sum -= one.a.invMass * aligned + one.a.invInertia * one.leverA * other.leverB;
  if (one.b === other.a) sum -= one.b.invMass * aligned + one.b.invInertia * one.leverB * other.leverA;
  if (one.b === other.b) sum += one.b.invMass * aligned + one.b.invInertia * one.leverB * other.leverB;
  return sum;
}

/** Whether the rows between their bounds are still those that were factored. */
export function isFactorCurrent(first: i32, end: i32): bool {
  for (let index = first; index < end; index++)
    if (rows.at(index).free !== isBetweenBounds(rows.at(index))) return false;
  return true;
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
    let pivot = diagonal * (1 + FLOOR);
    for (let column = row.firstColumn; column < index; column++) {
      const entry = matrix.get(row.offset + column);
      matrix.set(row.offset + column, entry * rows.at(column).invPivot);
      pivot -= entry * matrix.get(row.offset + column);
    }
    row.invPivot = 1 / greater(pivot, diagonal * FLOOR);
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
    const room = (row.step > 0 ? row.upper : row.lower) - row.impulse;
    if (abs(room) < share * abs(row.step)) {
      share = room / row.step;
      blocker = index;
    }
  }
  for (let index = first; index < end; index++) {
    const row = rows.at(index);
    if (index === blocker) setImpulse(row, row.step > 0 ? row.upper : row.lower);
    else if (row.free) setImpulse(row, clamp(row.impulse + share * row.step, row.lower, row.upper));
  }
  return blocker === end;
}
