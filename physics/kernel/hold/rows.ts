// Scalar constraints between two movers, for joints and for impacts that are solved together. A row asks that
//   n . (vB - vA) + leverB spinB - leverA spinA + give x impulse = target,  with the impulse between two bounds.
import { clamp, greater } from "../scalar.ts";
import { LIST, List } from "../world/list.ts";
import { Mover } from "./mover.ts";

@unmanaged
export class Row {
  nx: f64;
  ny: f64;
  leverA: f64;
  leverB: f64;
  target: f64;
  give: f64;
  lower: f64;
  upper: f64;
  impulse: f64;
  /** 0 when nothing can move along the row. */
  mass: f64;
  /** Of a friction row: its bounds are this times the impulses of the `normals` rows just before it. */
  friction: f64;

  /** Of a joint: the part of the target that corrects an error of position. Of an impact: the gap. */
  correction: f64;
  /** Of an impact: the share of its impulse that it gives back, its speed before a stage, and its sums over the stages. */
  bounce: f64;
  before: f64;
  total: f64;
  work: f64;

  // The direct solver's.
  step: f64;
  invPivot: f64;
  firstColumn: i32;
  offset: i32;

  a!: Mover;
  b!: Mover;
  normals: i32;
  /** The direct solver took it to be between its bounds. */
  free: bool;
}

export const rows = changetype<List<Row>>(memory.data(LIST));

export function addRow(a: Mover, b: Mover): Row {
  const row = rows.push();
  row.a = a;
  row.b = b;
  row.target = row.give = row.impulse = row.correction = row.bounce = row.total = row.work = 0;
  row.lower = -Infinity;
  row.upper = Infinity;
  row.normals = 0;
  return row;
}

export function aim(row: Row, nx: f64, ny: f64, leverA: f64, leverB: f64): void {
  row.nx = nx;
  row.ny = ny;
  row.leverA = leverA;
  row.leverB = leverB;
}

/** The speed that a unit impulse gives along the row itself. */
export function responseOf(row: Row): f64 {
  const linear = (row.a.invMass + row.b.invMass) * (row.nx * row.nx + row.ny * row.ny);
  return linear + row.a.invInertia * row.leverA * row.leverA + row.b.invInertia * row.leverB * row.leverB;
}

export function weigh(row: Row): void {
  const response = responseOf(row);
  row.mass = response > 0 ? 1 / (response + row.give) : 0;
}

export function speedOf(row: Row): f64 {
  const linear = (row.b.vx - row.a.vx) * row.nx + (row.b.vy - row.a.vy) * row.ny;
  return linear + row.leverB * row.b.spin - row.leverA * row.a.spin;
}

export function shortfallOf(row: Row): f64 {
  return row.target - speedOf(row) - row.give * row.impulse;
}

/** Changes the movers' velocities, but not the row's own tally. */
export function push(row: Row, impulse: f64): void {
  const a = row.a;
  const b = row.b;
  a.vx -= a.invMass * impulse * row.nx;
  a.vy -= a.invMass * impulse * row.ny;
  a.spin -= a.invInertia * impulse * row.leverA;
  b.vx += b.invMass * impulse * row.nx;
  b.vy += b.invMass * impulse * row.ny;
  b.spin += b.invInertia * impulse * row.leverB;
}

export function setImpulse(row: Row, impulse: f64): void {
  push(row, impulse - row.impulse);
  row.impulse = impulse;
}

export function isBetweenBounds(row: Row): bool {
  return row.mass > 0 && row.impulse > row.lower && row.impulse < row.upper;
}

/** Satisfies each row in turn. Returns the largest change of speed that this took. */
export function sweepRows(first: i32, end: i32): f64 {
  let largest: f64 = 0;
  for (let index = first; index < end; index++) {
    const row = rows.at(index);
    if (row.mass === 0) continue;
    if (row.normals > 0) {
      row.upper = row.friction * (rows.at(index - 1).impulse + (row.normals === 2 ? rows.at(index - 2).impulse : 0));
      row.lower = -row.upper;
    }
    const impulse = clamp(row.impulse + row.mass * shortfallOf(row), row.lower, row.upper);
    largest = greater(largest, abs(impulse - row.impulse) / row.mass);
    setImpulse(row, impulse);
  }
  return largest;
}
