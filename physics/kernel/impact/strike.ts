// Turns a meeting that has come up into a strike: a contact that is about to take an impulse.
import { firstLink, nextLink, pairOf } from "../broad/neighbours.ts";
import { contactOf } from "../broad/pairs.ts";
import { collide, setEnds } from "../geometry/collide.ts";
import { greater } from "../scalar.ts";
import { Body, bodies, DYNAMIC, SENSOR, sizeOf } from "../state/body.ts";
import { Contact, contacts, openingSpeed, SWITCHED_OFF } from "../state/contact.ts";
import { shapes } from "../state/shape.ts";
import { NONE, world } from "../state/world.ts";
import { FLUSH, SLOP, STILL, TICK } from "../tolerances.ts";
import { letThrough, wasLetThrough } from "../touch/passing.ts";
import { buries, isPiece } from "../touch/seams.ts";
import { isHooked, mayMeet, mixMaterials, pressing, runHooks } from "../touch/surface.ts";
import { LIST, List } from "../world/list.ts";
import { Meeting } from "./agenda.ts";

/** The contacts of the impact being resolved. While there, `force` is the speed at which one closes. */
export const strikes = changetype<List<Contact>>(memory.data(LIST));

export enum Outcome {
  Struck,
  /** Not now, but the pair may meet later in the tick. */
  Missed,
  /** The same, because the edge is buried in a seam. */
  Buried,
  LetThrough,
}

const covering = changetype<Contact>(memory.data(offsetof<Contact>()));

/** Leaves the contact just beyond the end of `strikes`, and on it if the outcome is Struck. */
export function tryStrike(meeting: Meeting, a: Body, b: Body, left: f64): Outcome {
  strikes.reserve(strikes.length + 1);
  const strike = strikes.at(strikes.length);
  setEnds(strike, meeting.shapeA, meeting.shapeB, meeting.a, meeting.b);
  collide(strike, a, b, left, Infinity);
  strike.flags = 0;
  strike.force = greater(closingSpeed(strike, a, b, false, left), closingSpeed(strike, a, b, true, left));
  if (strike.force === 0) return Outcome.Missed;
  if (isPiece(strike.shapeA, a) && b.is(DYNAMIC) && isBuried(strike, strike.shapeB, left)) return Outcome.Buried;
  if (isPiece(strike.shapeB, b) && a.is(DYNAMIC) && isBuried(strike, strike.shapeA, left)) return Outcome.Buried;

  mixMaterials(strike, a, b);
  if (isHooked(a, b)) {
    const wasOff = contactOf(meeting, a, b) !== NONE && contacts.at(meeting.contact).is(SWITCHED_OFF);
    runHooks(strike, a, b, left, true, wasOff || wasLetThrough(strike));
    if (strike.is(SWITCHED_OFF)) {
      letThrough(strike);
      return Outcome.LetThrough;
    }
  }
  if (strike.force * TICK > world.gainLimit * sizeOf(a, b)) {
    strike.restitution = min(strike.restitution, 1);
    strike.kick = 0;
  }
  strikes.length++;
  return Outcome.Struck;
}

/** 0 unless the point touches and closes. */
export function closingSpeed(contact: Contact, a: Body, b: Body, second: bool, left: f64): f64 {
  const size = sizeOf(a, b);
  if (second ? contact.count < 2 || contact.secondGap > FLUSH * size : contact.gap > FLUSH * size) return 0;
  const speed = -openingSpeed(contact, a, b, second, left);
  return speed * TICK > STILL * size ? speed : 0;
}

/** There is no fixed threshold: a rebound is dropped only if the applied forces would take it back within a tick. */
export function bounceOf(strike: Contact, a: Body, b: Body): f64 {
  return strike.restitution * strike.force > 0.5 * TICK * pressing(strike, a, b) ? strike.restitution : 0;
}

function isBuried(strike: Contact, rider: i32, left: f64): bool {
  for (let link = firstLink(shapes.at(rider).body); link !== NONE; link = nextLink(link)) {
    const pair = pairOf(link);
    if (pair.shapeA !== rider && pair.shapeB !== rider) continue;
    const a = bodies.at(pair.a);
    const b = bodies.at(pair.b);
    if (strike.joins(pair.shapeA, pair.shapeB) || ((a.flags | b.flags) & SENSOR) !== 0 || !mayMeet(a, b)) continue;
    if ((a.flags & b.flags & DYNAMIC) !== 0 && pair.a + pair.b !== strike.a + strike.b) continue;
    if (contactOf(pair, a, b) !== NONE && contacts.at(pair.contact).is(SWITCHED_OFF)) continue;
    setEnds(covering, pair.shapeA, pair.shapeB, pair.a, pair.b);
    if (collide(covering, a, b, left, SLOP * sizeOf(a, b)) && buries(covering, strike, rider, left)) return true;
  }
  return false;
}
