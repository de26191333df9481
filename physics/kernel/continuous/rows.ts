// The rows of an impact that several contacts or joints share. Each asks for a speed, with its impulse between two bounds.
import { applyImpulse, couplingOf, Row, speedOf } from "../joints/row.ts";
import { clamp, greater } from "../scalar.ts";
import { SolverBody } from "../solver/solver-body.ts";
import { scaled } from "../vector.ts";
import { LIST, List } from "../world/list.ts";

@unmanaged
export class ImpactRow extends Row {
  minImpulse: f64;
  maxImpulse: f64;
  /** 0 when the row is left out. */
  mass: f64;
  /** Of a friction row: its bounds are this times the impulses of the `normals` rows just before it. */
  friction: f64;
  separation: f64;
  /** The share of its impulse that it gives back. */
  restitution: f64;
  /** Its speed before a stage, and its sums over the stages. */
  before: f64;
  totalImpulse: f64;
  work: f64;
  /** What a trial solve goes back to. */
  keptImpulse: f64;

  a!: SolverBody;
  b!: SolverBody;
  normals: i32;
  /** It is left out, and only stands for a force that the paths of its bodies include. */
  inPaths: bool;

  speed(): f64 {
    return speedOf(this, this.a, this.b);
  }
}

export const rows = changetype<List<ImpactRow>>(memory.data(LIST));

export function addRow(a: SolverBody, b: SolverBody): ImpactRow {
  const row = rows.push();
  row.a = a;
  row.b = b;
  row.target = row.impulse = row.separation = row.restitution = row.totalImpulse = row.work = 0;
  row.minImpulse = -Infinity;
  row.maxImpulse = Infinity;
  row.normals = 0;
  row.inPaths = false;
  return row;
}

/** Sets the Jacobian, and the mass that follows from it. */
export function aim(row: ImpactRow, linearA: v128, linearB: v128, angular: v128): void {
  row.linearA = linearA;
  row.linearB = linearB;
  row.angular = angular;
  const response = couplingOf(row, row, row.a, row.b);
  row.mass = response > 0 ? 1 / response : 0;
}

export function aimAlong(row: ImpactRow, source: Row, scale: f64): void {
  aim(row, scaled(source.linearA, scale), scaled(source.linearB, scale), scaled(source.angular, scale));
}

// @inline
export function shortfallOf(row: ImpactRow): f64 {
  return row.target - speedOf(row, row.a, row.b);
}

export function setImpulse(row: ImpactRow, impulse: f64): void {
  applyImpulse(row, row.a, row.b, impulse - row.impulse);
  row.impulse = impulse;
}

export function isBetweenBounds(row: ImpactRow): bool {
  return row.mass > 0 && row.impulse > row.minImpulse && row.impulse < row.maxImpulse;
}

/** Satisfies each row in turn. Returns the largest change of speed that this took. */
export function sweepRows(): f64 {
  let largest: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.mass === 0) continue;
    if (row.normals > 0) {
      row.maxImpulse =
        row.friction * (rows.at(index - 1).impulse + (row.normals === 2 ? rows.at(index - 2).impulse : 0));
      row.minImpulse = -row.maxImpulse;
    }
    const impulse = clamp(row.impulse + row.mass * shortfallOf(row), row.minImpulse, row.maxImpulse);
    largest = greater(largest, abs(impulse - row.impulse) / row.mass);
    // This is `setImpulse`, which has too many callers to be inlined at them all.
    applyImpulse(row, row.a, row.b, impulse - row.impulse);
    row.impulse = impulse;
  }
  return largest;
}
