// Solves all the rows of an impact once: by sweeps, which find the rows at their bounds, and direct steps for the rest.
import { isInSoftBody } from "../joints/mechanism.ts";
import { couplingOf } from "../joints/row.ts";
import { clamp } from "../scalar.ts";
import { bodyAt, solverBodies } from "../solver/solver-body.ts";
import { factorFreeRows, forgetFactors, stepFreeRows } from "./direct.ts";
import { ImpactRow, rows, setImpulse, shortfallOf, sweepRows } from "./rows.ts";

/** An impact of few rows gets the most rounds, and one of many the fewest. */
const MAX_ROUNDS = 24;
const MIN_ROUNDS = 4;
const ROWS_TIMES_ROUNDS = 240;

let direct = false;
let tolerance: f64 = 0;

/** A stage ends when no row's speed changes by more than `enough`. */
export function prepareStages(enough: f64): void {
  forgetFactors();
  direct = !holdsSoftBody();
  tolerance = enough;
}

/** Its matrix is wide, and its joints give in any case, so it is left to sweeps. */
export function holdsSoftBody(): bool {
  for (let index = 1; index < solverBodies.length; index++) if (isInSoftBody(bodyAt(index))) return true;
  return false;
}

export function beginStage(): void {
  for (let index = 0; index < rows.length; index++) {
    rows.at(index).before = rows.at(index).speed();
    rows.at(index).impulse = 0;
  }
}

export function solveStage(): void {
  if (rows.length === 2 && rows.at(1).normals === 1) solvePoint(rows.at(0), rows.at(1));
  const directRounds = max(MIN_ROUNDS, min(ROWS_TIMES_ROUNDS / rows.length, MAX_ROUNDS));
  for (let round = 0; round < select(directRounds, MAX_ROUNDS, direct); round++) {
    if (sweepRows() <= tolerance) return;
    // Each step that a bound stops short takes one more row out. The next sweep may put them all back, so later rounds go on longer.
    for (let tries = 0; direct && round > 0 && tries < 2 + round; tries++) {
      direct = factorFreeRows();
      if (direct && stepFreeRows()) break;
    }
  }
}

/** Coulomb's law at one point, in closed form. Where it slides, sweeps would need many rounds to close in on that. */
function solvePoint(normal: ImpactRow, tangent: ImpactRow): void {
  const coupling = couplingOf(normal, tangent, normal.a, normal.b);
  const opening = shortfallOf(normal) + normal.impulse / normal.mass;
  const slip = shortfallOf(tangent) + coupling * normal.impulse;
  const relief = coupling * tangent.mass;
  const stuck = (opening - relief * slip) / (1 / normal.mass - relief * coupling);
  const needed = tangent.mass * slip - relief * stuck;
  const sliding = opening / (1 / normal.mass + copysign(tangent.friction, needed) * coupling);
  const push = abs(needed) <= tangent.friction * stuck ? stuck : sliding;
  // A pair that parts by itself has no solution here, and one sweep finds its impulses.
  if (!(push > normal.minImpulse && push < Infinity)) return;
  setImpulse(normal, push);
  setImpulse(tangent, clamp(tangent.mass * slip - relief * push, -tangent.friction * push, tangent.friction * push));
}
