// Two shapes that touch or are about to, at one point or at the two ends of a shared face.
// The normal n points from a to b, and the tangent is n turned left.

import { lesser } from "../scalar.ts";
import { MAX_FACE_TILT } from "../tolerances.ts";
import { cross, dot, scaled, sub } from "../vector.ts";
import { Body, bodies, DYNAMIC } from "./body.ts";
import { isTracking, note } from "./changes.ts";
import { LIST, List } from "./list.ts";
import { POOL, Pool } from "./pool.ts";
import { Shape, shapes } from "./shape.ts";
import { NONE } from "./world.ts";

/** It only reports an overlap. For as long as the contact lasts. */
export const SENSING: u16 = 1 << 0;
/** It is among `activeContacts`. */
export const ACTIVE: u16 = 1 << 1;

// The narrow phase sets these anew whenever a body has moved.
/** A hook switched it off. */
export const DISABLED: u16 = 1 << 2;
/** A ghost collision, with an edge that the rest of the ground covers, or with a sliver of a face. */
export const GHOST: u16 = 1 << 3;
export const INERT: u16 = SENSING | DISABLED | GHOST;
/** The shapes touch, as `contactStart` and `contactEnd` report it. */
export const TOUCHING: u16 = 1 << 4;
/** Which of its points the solver takes in the coming tick. The others are left to events. */
export const SOLVES_FIRST: u16 = 1 << 5;
export const SOLVES_SECOND: u16 = 1 << 6;
/** It closes too fast to be at rest, so what the solver does to it is an impact. */
export const SPECULATIVE: u16 = 1 << 7;
/** The pair needs no sweep. The solver takes this back if they or the normal turn far, or if it lets them sink deep. */
export const GUARDED: u16 = 1 << 8;
/** One body is buried in a solid of pieces, or lies across thin ground, and this is its way out. */
export const WAY_OUT: u16 = 1 << 9;
/** It is SPECULATIVE, and the rebound will show. */
export const BOUNCES: u16 = 1 << 12;
/** It is not solved. Its face of the ground is only there to tell which other contacts are ghosts. */
export const COVER_ONLY: u16 = 1 << 13;

// The solver sets these for the next narrow phase.
/** It stopped an approach. */
export const LANDED: u16 = 1 << 10;
/** It ended so deep that it must keep its side. */
export const PENETRATING: u16 = 1 << 11;

/** Its ignored penetration cannot be pushed out, and is left as it is. */
export const WEDGED: u16 = 1 << 14;

export enum FrictionState {
  Stuck,
  Sliding,
  Rolling,
}

/** Whose face a contact's normal belongs to. Between two corners or circles, it is neither's. */
export enum FaceOwner {
  Neither,
  A,
  B,
}

/** An edge is a contact as one of its bodies lists it: twice its index, plus 1 for b. */
@unmanaged
export class Contact {
  a: i32;
  b: i32;
  /** The lower shape comes first. NONE while the record is vacant. */
  shapeA: i32;
  shapeB: i32;
  flags: u16;
  count: u8;
  state: u8;
  /** The last update of the contacts that found it. */
  stamp: u32;
  /** Beside the ends, so that a search of a body's contacts fetches one cache line of each. */
  nextEdgeA: i32;
  nextEdgeB: i32;

  nx: f64;
  ny: f64;
  /** From each centre to the contact along n, which is friction's lever. */
  armA: f64;
  armB: f64;
  separation: f64;
  /** The normal force's levers, r x n. */
  leverA: f64;
  leverB: f64;
  /** What it carried in the last solve, from which the next one starts. */
  normalForce: f64;
  frictionForce: f64;
  rollingTorque: f64;
  /** Overlap that the solver overlooks while the bodies are moved out of it. */
  ignoredPenetration: f64;
  /** The coefficient in effect, static or kinetic. */
  friction: f64;
  /** The slip that friction aims for. */
  surfaceSpeed: f64;

  restitution: f64;
  staticFriction: f64;
  kineticFriction: f64;
  rollingFriction: f64;
  /** As the friction system saw it in the tick before. */
  previousSlip: f32;
  faceOwner: FaceOwner;
  secondSeparation: f64;
  secondLeverA: f64;
  secondLeverB: f64;

  secondForce: f64;
  kick: f64;
  previousEdgeA: i32;
  previousEdgeB: i32;

  // Each x with its y, and each of a with that of b.
  @inline get normal(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Contact>("nx"));
  }
  @inline set normal(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Contact>("nx"));
  }
  @inline get arms(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Contact>("armA"));
  }
  @inline set arms(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Contact>("armA"));
  }
  @inline get levers(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Contact>("leverA"));
  }
  @inline set levers(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Contact>("leverA"));
  }
  @inline get secondLevers(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Contact>("secondLeverA"));
  }
  @inline set secondLevers(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Contact>("secondLeverA"));
  }

  @inline is(flags: u16): bool {
    return (this.flags & flags) !== 0;
  }
  @inline minSeparation(): f64 {
    return this.count === 2 ? lesser(this.separation, this.secondSeparation) : this.separation;
  }
  @inline isWedged(): bool {
    return this.is(WEDGED) && this.ignoredPenetration > 0;
  }
  @inline totalForce(): f64 {
    return this.normalForce + this.secondForce;
  }
  @inline joins(shapeA: i32, shapeB: i32): bool {
    return this.shapeA === shapeA && this.shapeB === shapeB;
  }
  @inline clearForces(): void {
    this.normalForce = this.secondForce = this.frictionForce = this.rollingTorque = 0;
  }
}

export const contacts = changetype<Pool<Contact>>(memory.data(POOL));

/** What a contact needs solved. Each form adds to the one before. */
export enum Form {
  /** The normal passes through every centre that can move. */
  Round,
  Point,
  Face,
  /** The solver does not take it. */
  None,
}

/** What the solver is to give back of an approach. The bits add up over an island. */
export enum Rebound {
  None = 0,
  Slight = 1,
  /** With so much restitution, an error could add energy. */
  Lively = 3,
}

/** A contact of an awake body, with what building the islands needs, so that it need not fetch the contact. */
@unmanaged
export class ActiveContact {
  contact: i32;
  /** Each is complemented unless the body is dynamic. */
  a: i32;
  b: i32;
  /** How hard its load squeezes it: an acceleration over a size. */
  strain: f32;
  /** The same for the applied force of its own bodies alone, which is known before any solve. */
  ownStrain: f32;
  form: u8;
  wedged: bool;
  /** It would pass an impact on at once, where balls that only touch take turns. */
  bearing: bool;
  rebound: u8;

  /** Its two dynamic bodies, which are the same if it has only one. */
  @inline one(): i32 {
    return max(this.a, this.b);
  }
  @inline other(): i32 {
    return <i32>min<u32>(this.a, this.b);
  }
}

export const activeContacts = changetype<List<ActiveContact>>(memory.data(LIST));

export function otherShapeOf(contact: Contact, body: Body): Shape {
  return shapes.at(contact.a === body.index ? contact.shapeB : contact.shapeA);
}

export function otherBodyOf(contact: Contact, body: Body): Body {
  return bodies.at(contact.a + contact.b - body.index);
}

export function normalTowards(contact: Contact, body: Body): v128 {
  return scaled(contact.normal, contact.a === body.index ? -1 : 1);
}

export function contactOfEdge(edge: i32): Contact {
  return contacts.at(edge >> 1);
}

// @inline
export function nextEdge(edge: i32): i32 {
  return load<i32>(edgeAddress(edge), offsetof<Contact>("nextEdgeA"));
}

function edgeAddress(edge: i32): usize {
  return changetype<usize>(contactOfEdge(edge)) + 4 * (edge & 1);
}

/** Makes `next` follow `previous` in a body's list. Either may be NONE. */
function joinEdges(body: Body, previous: i32, next: i32): void {
  if (isTracking) {
    note(bodies, body.index);
    if (previous !== NONE) note(contacts, previous >> 1);
    if (next !== NONE) note(contacts, next >> 1);
  }
  if (previous === NONE) body.firstEdge = next;
  else store<i32>(edgeAddress(previous), next, offsetof<Contact>("nextEdgeA"));
  if (next !== NONE) store<i32>(edgeAddress(next), previous, offsetof<Contact>("previousEdgeA"));
}

/** Sorts pairs by their first index, and then by their second. */
export function pairKey(first: i32, second: i32): u64 {
  return ((<u64>first) << 32) | <u64>second;
}

export function orderOf(contact: Contact): u64 {
  return pairKey(contact.shapeA, contact.shapeB);
}

/** A dynamic body's list is sorted by shapes, so that its order does not depend on what else is in the world. */
function linkEdge(body: Body, edge: i32): void {
  const order = orderOf(contactOfEdge(edge));
  let previous = NONE;
  let next = body.firstEdge;
  while (body.is(DYNAMIC) && next !== NONE && orderOf(contactOfEdge(next)) < order) {
    previous = next;
    next = nextEdge(next);
  }
  joinEdges(body, previous, edge);
  joinEdges(body, edge, next);
  body.contactCount++;
}

export function linkContact(index: i32): void {
  const contact = contacts.at(index);
  assert(contact.a !== contact.b && contact.shapeA < contact.shapeB);
  linkEdge(bodies.at(contact.a), 2 * index);
  linkEdge(bodies.at(contact.b), 2 * index + 1);
}

export function unlinkContact(contact: Contact): void {
  joinEdges(bodies.at(contact.a), contact.previousEdgeA, contact.nextEdgeA);
  joinEdges(bodies.at(contact.b), contact.previousEdgeB, contact.nextEdgeB);
  bodies.at(contact.a).contactCount--;
  bodies.at(contact.b).contactCount--;
}

/** Its index or NONE. */
export function findContact(a: Body, b: Body, shapeA: i32, shapeB: i32): i32 {
  if (a.firstEdge === NONE || b.firstEdge === NONE) return NONE;
  // The smaller body has the fewer contacts. Of two alike, b has this one the earlier in its list.
  const body = a.maxExtent < b.maxExtent ? a : b;
  const wanted = pairKey(shapeA, shapeB);
  const last = body.is(DYNAMIC) ? wanted : u64.MAX_VALUE;
  for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
    const order = orderOf(contactOfEdge(edge));
    if (order === wanted) return edge >> 1;
    if (order > last) break;
  }
  return NONE;
}

/** How fast a point's separation grows. */
export function separationSpeed(contact: Contact, a: Body, b: Body, second: bool, remaining: f64): f64 {
  const linear = dot(sub(b.velocityAt(remaining), a.velocityAt(remaining)), contact.normal);
  const leverA = second ? contact.secondLeverA : contact.leverA;
  const leverB = second ? contact.secondLeverB : contact.leverB;
  return linear + leverB * b.spinAt(remaining) - leverA * a.spinAt(remaining);
}

/** The same at the end of the tick. */
// @inline
export function openingSpeed(contact: Contact, a: Body, b: Body, second: bool): f64 {
  const leverA = second ? contact.secondLeverA : contact.leverA;
  const leverB = second ? contact.secondLeverB : contact.leverB;
  return dot(sub(b.velocity, a.velocity), contact.normal) + leverB * b.spin - leverA * a.spin;
}

/** How fast b's surface slides over a's along the tangent, at the end of the tick. */
// @inline
export function slipSpeed(contact: Contact, a: Body, b: Body): f64 {
  const linear = cross(contact.normal, sub(b.velocity, a.velocity));
  return linear + contact.armB * b.spin - contact.armA * a.spin - contact.surfaceSpeed;
}

/** The middle of the contact, from a's centre. */
export function offsetX(contact: Contact): f64 {
  return contact.armA * contact.nx + middleLever(contact) * contact.ny;
}

export function offsetY(contact: Contact): f64 {
  return contact.armA * contact.ny - middleLever(contact) * contact.nx;
}

function middleLever(contact: Contact): f64 {
  if (contact.count < 2) return contact.leverA;
  const lean = contact.secondSeparation - contact.separation;
  const span = abs(contact.secondLeverA - contact.leverA);
  // A face tilted by more than a degree touches at its lower corner.
  if (abs(lean) > MAX_FACE_TILT * span) return lean > 0 ? contact.leverA : contact.secondLeverA;
  return 0.5 * (contact.leverA + contact.secondLeverA);
}

/** The next solve of the body starts from no forces, as those that it had would now throw it. */
export function forgetLoad(body: Body): void {
  if (!body.is(DYNAMIC)) return;
  body.stiffnessRate = 0;
  for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) contactOfEdge(edge).clearForces();
}

/** When a point comes or goes, the deeper one carries on with the whole force. */
export function shareForce(contact: Contact): void {
  const total = contact.totalForce();
  const toSecond = contact.count === 2 && contact.secondSeparation < contact.separation;
  contact.normalForce = toSecond ? 0 : total;
  contact.secondForce = toSecond ? total : 0;
}
