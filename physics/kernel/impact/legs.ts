// A fast body in a crowd is struck again long before its path ends, so it looks ahead only a leg at a time. The end of
// a leg is a meeting of the body with itself, at which it looks further.
// A leg's box is the whole body's, which is far too large for each part of a compound, so those take no legs.
import { Pair } from "../broad/pairs.ts";
import { Body, COMPOUND } from "../state/body.ts";
import { FIRST_LEG, LEG_GROWTH } from "../tolerances.ts";
import { Meeting, schedule } from "./agenda.ts";

/** Its `contact` counts the legs since the body's last impact. */
const legEnd = changetype<Pair>(memory.data(offsetof<Pair>()));

/** The time left at the end of the leg that starts with this meeting. 0 when that is the whole path. */
// @inline
export function planLeg(body: Body, from: Meeting): f64 {
  const travel = (abs(body.vx) + abs(body.vy)) * from.left;
  return travel > 2 * FIRST_LEG * body.reach && !body.is(COMPOUND) ? scheduleLegEnd(body, from, travel) : 0;
}

function scheduleLegEnd(body: Body, from: Meeting, travel: f64): f64 {
  legEnd.a = legEnd.b = body.index;
  legEnd.contact = from.a === from.b ? from.contact + 1 : 0;
  let share = (FIRST_LEG * body.reach) / travel;
  for (let leg = 0; leg < legEnd.contact; leg++) share *= LEG_GROWTH;
  const until = from.left * (1 - share);
  if (!(share < 0.5 && until < from.left)) return 0;
  schedule(legEnd, body, body, until, 0);
  return until;
}
