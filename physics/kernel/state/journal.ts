// What happened in this tick, noted cheaply. It becomes events only if someone asks.
import { onImpact, onImpactSum, onTouch } from "../host.ts";
import { LIST, List } from "../world/list.ts";
import { Body, bodies, MOVABLE } from "./body.ts";
import { A_SENSES, Contact, contacts, offsetX, offsetY, SENSING, TOUCHING } from "./contact.ts";
import { NONE } from "./world.ts";

@unmanaged
export class ImpactNote {
  a: i32;
  b: i32;
  speed: f64;
  impulse: f64;
  energyLost: f64;
  x: f64;
  y: f64;
  nx: f64;
  ny: f64;
  restitution: f64;
  friction: f64;
}

@unmanaged
class TouchNote {
  a: i32;
  b: i32;
  /** 1 when two shapes begin to touch, -1 when they part, 0 for a pass through a sensor. */
  change: i32;
  /** The sensor's index, or NONE. */
  sensor: i32;
}

const impactNotes = changetype<List<ImpactNote>>(memory.data(LIST));
const touchNotes = changetype<List<TouchNote>>(memory.data(LIST));

export function clearJournal(): void {
  impactNotes.length = 0;
  touchNotes.length = 0;
}

/** Notes where and who. The caller fills in how hard. */
export function noteImpact(contact: Contact, a: Body, left: f64): ImpactNote {
  const note = impactNotes.push();
  note.a = contact.a;
  note.b = contact.b;
  note.x = a.xAt(left) + offsetX(contact);
  note.y = a.yAt(left) + offsetY(contact);
  note.nx = contact.nx;
  note.ny = contact.ny;
  note.restitution = contact.restitution;
  note.friction = contact.friction;
  return note;
}

export function noteTouch(a: i32, b: i32, change: i32, sensor: i32): void {
  const note = touchNotes.push();
  note.a = a;
  note.b = b;
  note.change = change;
  note.sensor = sensor;
}

// @inline
export function setTouching(contact: Contact, touching: bool): void {
  if (contact.is(TOUCHING) !== touching) flipTouching(contact, touching);
}

function flipTouching(contact: Contact, touching: bool): void {
  contact.flags ^= TOUCHING;
  const sensor = contact.is(SENSING) ? (contact.is(A_SENSES) ? contact.a : contact.b) : NONE;
  noteTouch(contact.a, contact.b, touching ? 1 : -1, sensor);
}

/** Hands the host the notes that it has not had yet: it has had the first `impacts` and `touches` of them. */
export function readJournal(impacts: i32, touches: i32): void {
  for (let index = impacts; index < impactNotes.length; index++) {
    const it = impactNotes.at(index);
    onImpact(it.a, it.b, it.speed, it.impulse, it.energyLost, it.x, it.y, it.nx, it.ny, it.restitution, it.friction);
  }
  for (let index = touches; index < touchNotes.length; index++) {
    const note = touchNotes.at(index);
    onTouch(note.a, note.b, note.change, note.sensor);
  }
}

/** Reports the tick's impacts as one. */
export function sumImpacts(): void {
  let energyLost: f64 = 0;
  let strongest: f64 = 0;
  for (let index = 0; index < impactNotes.length; index++) {
    energyLost += impactNotes.at(index).energyLost;
    strongest = max(strongest, impactNotes.at(index).impulse);
  }
  onImpactSum(impactNotes.length, energyLost, strongest);
}

/** How many pairs of two bodies' shapes touch now. */
export function countTouches(a: i32, b: i32, sensing: bool): i32 {
  const owner = bodies.at(a).is(MOVABLE) && bodies.at(a).size <= bodies.at(b).size ? a : b;
  let count = 0;
  for (let index = bodies.at(owner).firstContact; index !== NONE; index = contacts.at(index).nextOf(owner)) {
    const contact = contacts.at(index);
    if (contact.a + contact.b === a + b && contact.is(TOUCHING) && contact.is(SENSING) === sensing) count++;
  }
  return count;
}
