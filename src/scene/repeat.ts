// Rows, grids and triangles of copies.
import type { Point } from "../../components/schema.ts";
import { Fault, isBag } from "./fault.ts";
import { MAX_ENTITIES, tooManyEntities } from "./limits.ts";
import { numberReader, readBoolean, readPoint, recordOf } from "./values.ts";

const readCount = numberReader({ min: 1, integer: true });

const readKeys = recordOf({
  count: readCount,
  step: readPoint,
  rows: readCount,
  rowStep: readPoint,
  stagger: readBoolean,
  grow: numberReader({ integer: true }),
});

export type Repeat = ReturnType<typeof readKeys>;

export const copiesIn = ({ count = 1, rows = 1, grow = 0 }: Repeat): number =>
  rows * count + (grow * rows * (rows - 1)) / 2;

export function readRepeat(input: unknown): Repeat {
  const repeat = isBag(input) ? readKeys(input) : { count: readCount(input) };
  const { count = 1, rows = 1, grow = 0 } = repeat;
  if (count + grow * (rows - 1) < 1)
    throw new Fault(`with grow ${grow}, a row of ${count} runs out before row ${rows}`);
  if (!(copiesIn(repeat) <= MAX_ENTITIES)) throw tooManyEntities();
  return repeat;
}

/** How far each copy lies from the entity's own position, row by row. */
export function* offsetsOf(repeat: Repeat): Generator<Point> {
  const { count = 1, rows = 1, grow = 0, stagger, step = [0, 0], rowStep = [0, 0] } = repeat;
  for (let row = 0; row < rows; row++) {
    const first = (stagger && row % 2 ? 0.5 : 0) - (grow * row) / 2;
    for (let place = 0; place < count + grow * row; place++) {
      yield [(first + place) * step[0] + row * rowStep[0], (first + place) * step[1] + row * rowStep[1]];
    }
  }
}
