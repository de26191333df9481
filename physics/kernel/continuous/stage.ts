// Solves all the rows of an impact once: by sweeps, which find the rows at their bounds, and direct steps for the rest.
import { greater } from "../scalar.ts";
import { factor, layOutMatrix, matrix, stepFreeRows } from "./direct.ts";
import { rows, setImpulse, shortfallOf, sweepRows } from "./rows.ts";

/** An impact of few rows gets the most rounds, and one of many the fewest. */
const MAX_ROUNDS = 24;
const MIN_ROUNDS = 4;
const ROWS_TIMES_ROUNDS = 240;

let direct = false;
let tolerance: f64 = 0;

/** A stage ends when no row's speed changes by more than `enough`. */
export function prepareStages(enough: f64): void {
  matrix.length = 0;
  direct = layOutMatrix(0, rows.length);
  tolerance = enough;
}

export function beginStage(): void {
  for (let index = 0; index < rows.length; index++) {
    rows.at(index).before = rows.at(index).speed();
    rows.at(index).impulse = 0;
  }
}

export function solveStage(): void {
  const rounds = direct ? max(MIN_ROUNDS, min(ROWS_TIMES_ROUNDS / rows.length, MAX_ROUNDS)) : MAX_ROUNDS;
  for (let round = 0; round < rounds; round++) {
    if (sweepRows() <= tolerance) return;
    if (!direct || round === 0) continue;
    // Each step that a bound stops short takes one more row out.
    for (let tries = 0; tries < 3; tries++) {
      factor(0, rows.length);
      if (stepFreeRows(0, rows.length)) break;
    }
  }
  holdGround();
}

/** Rows that cannot all be met leave their error in the last ones. That must not be where a body meets the ground. */
function holdGround(): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.onGround) setImpulse(row, greater(row.impulse + row.mass * shortfallOf(row), row.impulse));
  }
}
