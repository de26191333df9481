// Solves all the rows of an impact that are between their bounds at once, by LDL' in skyline storage. Sweeping alone would
// need thousands of passes to carry an impact from a heavy body through a light one.
import { clamp, greater } from "../scalar.ts";
import { SolverBody } from "../solver/solver-body.ts";
import { MIN_PIVOT } from "../tolerances.ts";
import { dot, xOf, yOf } from "../vector.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { ImpactRow, isBetweenBounds, rows, setImpulse, shortfallOf } from "./rows.ts";

/** In multiplications. It is enough for the widest mechanism that can share in an impact, and a dearer matrix is left to sweeps. */
const MAX_COST: f64 = 1e6;

/** A row of the impact that is between its bounds, as a row of the matrix. */
@unmanaged
class FreeRow {
  step: f64;
  invPivot: f64;
  row!: ImpactRow;
  /** Its entries of L run from this column to the diagonal, and start at `offset` + that. */
  firstColumn: i32;
  offset: i32;
}

/** In reverse, so that the impact's outermost bodies come first and little fills in (reverse Cuthill-McKee). */
const freeRows = changetype<List<FreeRow>>(memory.data(LIST));
const matrix = changetype<Numbers<f64>>(memory.data(LIST));

/** For when the rows have been aimed anew, or are done with. */
export function forgetFactors(): void {
  freeRows.length = matrix.length = 0;
}

/** Factors the matrix of the rows that are between their bounds, unless it is the last one. False if it is too wide. */
export function factorFreeRows(): bool {
  if (!listFreeRows()) return true;
  if (!layOutMatrix()) return false;
  for (let index = 0; index < freeRows.length; index++) factorRow(index);
  return true;
}

/** True unless the list is the last one or the start of it, whose factors still hold. */
function listFreeRows(): bool {
  const before = freeRows.length;
  let changed = false;
  freeRows.length = 0;
  for (let index = rows.length - 1; index >= 0; index--) {
    const row = rows.at(index);
    if (!isBetweenBounds(row)) continue;
    const free = freeRows.push();
    if (freeRows.length > before || free.row !== row) changed = true;
    free.row = row;
    row.a.firstRow = row.b.firstRow = rows.length;
  }
  return changed;
}

function reachBack(body: SolverBody, index: i32): i32 {
  if (body.invMass === 0) return index;
  body.firstRow = min(body.firstRow, index);
  return body.firstRow;
}

function layOutMatrix(): bool {
  let entries = 0;
  let cost: f64 = 0;
  for (let index = 0; index < freeRows.length; index++) {
    const free = freeRows.at(index);
    free.firstColumn = min(reachBack(free.row.a, index), reachBack(free.row.b, index));
    free.offset = entries - free.firstColumn;
    entries += index - free.firstColumn;
    cost += <f64>(index - free.firstColumn) * <f64>(index - free.firstColumn);
  }
  const fits = cost <= MAX_COST;
  if (fits) matrix.resize(entries);
  else forgetFactors();
  return fits;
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

/** The row first holds L x D, and then L. */
function factorRow(index: i32): void {
  const free = freeRows.at(index);
  const first = free.firstColumn;
  const offset = free.offset;
  for (let column = first; column < index; column++) {
    const other = freeRows.at(column);
    let entry = coupling(free.row, other.row);
    for (let k = max(first, other.firstColumn); k < column; k++)
      entry -= matrix.get(offset + k) * matrix.get(other.offset + k);
    matrix.set(offset + column, entry);
  }
  const diagonal = 1 / free.row.mass;
  let pivot = diagonal * (1 + MIN_PIVOT);
  for (let column = first; column < index; column++) {
    const entry = matrix.get(offset + column);
    const scaled = entry * freeRows.at(column).invPivot;
    matrix.set(offset + column, scaled);
    pivot -= entry * scaled;
  }
  free.invPivot = 1 / greater(pivot, diagonal * MIN_PIVOT);
}

/** Steps towards the free rows' solution. False when a bound stopped it short. */
export function stepFreeRows(): bool {
  const count = freeRows.length;
  for (let index = 0; index < count; index++) {
    const free = freeRows.at(index);
    let step = shortfallOf(free.row);
    for (let k = free.firstColumn; k < index; k++) step -= matrix.get(free.offset + k) * freeRows.at(k).step;
    free.step = step;
  }
  for (let index = 0; index < count; index++) freeRows.at(index).step *= freeRows.at(index).invPivot;
  let share: f64 = 1;
  let blocker = count;
  for (let index = count - 1; index >= 0; index--) {
    const free = freeRows.at(index);
    const step = free.step;
    for (let k = free.firstColumn; k < index; k++) freeRows.at(k).step -= matrix.get(free.offset + k) * step;
    const room = (step > 0 ? free.row.maxImpulse : free.row.minImpulse) - free.row.impulse;
    if (abs(room) < share * abs(step)) {
      share = room / step;
      blocker = index;
    }
  }
  for (let index = 0; index < count; index++) {
    const row = freeRows.at(index).row;
    const step = freeRows.at(index).step;
    if (index === blocker) setImpulse(row, step > 0 ? row.maxImpulse : row.minImpulse);
    else setImpulse(row, clamp(row.impulse + share * step, row.minImpulse, row.maxImpulse));
  }
  return blocker === count;
}
