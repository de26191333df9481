// A fast body among others is hit again long before its path ends, so it sweeps only as far as a horizon. The horizon is
// an event of the body with itself, at which it looks further.
// The box up to a horizon is the whole body's, which is far too large for each shape of a compound, so those have none.

import { Pair } from "../broadphase/pairs.ts";
import { FIRST_HORIZON, HORIZON_GROWTH } from "../tolerances.ts";
import { manhattan } from "../vector.ts";
import { Body, COMPOUND } from "../world/body.ts";
import { Event, events, schedule } from "./queue.ts";

const itself = changetype<Pair>(memory.data(offsetof<Pair>()));

/** The time remaining at the body's next horizon after this event. 0 when that is the end of its path. */
// @inline
export function planHorizon(body: Body, from: Event): f64 {
  const travel = manhattan(body.velocity) * from.remaining;
  return travel > 2 * FIRST_HORIZON * body.maxExtent && !body.is(COMPOUND) ? scheduleHorizon(body, from, travel) : 0;
}

function scheduleHorizon(body: Body, from: Event, travel: f64): f64 {
  const horizons = from.a === from.b ? <i32>from.horizons + 1 : 0;
  let share = (FIRST_HORIZON * body.maxExtent) / travel;
  for (let passed = 0; passed < horizons; passed++) share *= HORIZON_GROWTH;
  const until = from.remaining * (1 - share);
  if (!(share < 0.5 && until < from.remaining)) return 0;
  itself.a = itself.b = body.index;
  itself.shapeA = itself.shapeB = body.firstShape;
  schedule(itself, body, body, until, 0);
  events.at(events.length - 1).horizons = <u8>horizons;
  return until;
}
