// The pairs that have had a lossy impact in this tick, as a chain for each body. A light body between two others would
// rattle from one to the other for hundreds of impacts, so after a few it meets them all at once.
import { RATTLING_COST } from "../tolerances.ts";
import { Body, bodies, DYNAMIC } from "../world/body.ts";
import { Contact } from "../world/contact.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { NONE } from "../world/world.ts";

@unmanaged
export class Struck {
  friction: f64;
  surfaceSpeed: f64;
  shapeA: i32;
  shapeB: i32;
  a: i32;
  b: i32;
  nextA: i32;
  nextB: i32;
  /** The impact that last took it in. */
  stamp: u32;
}

export const struck = changetype<List<Struck>>(memory.data(LIST));
/** By body. An entry may be left over from anything, and counts only if its pair is the body's. */
const heads = changetype<Numbers<i32>>(memory.data(LIST));

export function rattles(body: Body): bool {
  return body.impactCost > RATTLING_COST;
}

/** NONE ends a chain. */
export function firstStruck(body: Body): i32 {
  if (struck.length === 0 || !body.is(DYNAMIC)) return NONE;
  const index = heads.get(body.index);
  if (<u32>index >= <u32>struck.length) return NONE;
  return struck.at(index).a === body.index || struck.at(index).b === body.index ? index : NONE;
}

export function nextStruck(index: i32, body: Body): i32 {
  return struck.at(index).a === body.index ? struck.at(index).nextA : struck.at(index).nextB;
}

export function wasStruck(contact: Contact): bool {
  const body = bodies.at(bodies.at(contact.a).is(DYNAMIC) ? contact.a : contact.b);
  for (let index = firstStruck(body); index !== NONE; index = nextStruck(index, body)) {
    if (contact.joins(struck.at(index).shapeA, struck.at(index).shapeB)) return true;
  }
  return false;
}

export function noteStruck(contact: Contact): void {
  if (wasStruck(contact)) return;
  heads.reserve(bodies.length);
  const nextA = firstStruck(bodies.at(contact.a));
  const nextB = firstStruck(bodies.at(contact.b));
  heads.set(contact.a, struck.length);
  heads.set(contact.b, struck.length);
  const added = struck.push();
  added.friction = contact.friction;
  added.surfaceSpeed = contact.surfaceSpeed;
  added.shapeA = contact.shapeA;
  added.shapeB = contact.shapeB;
  added.a = contact.a;
  added.b = contact.b;
  added.nextA = nextA;
  added.nextB = nextB;
  added.stamp = 0;
}
