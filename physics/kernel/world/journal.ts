// What happened in this tick, noted cheaply. It becomes events only if someone asks.
import { FACING } from "../tolerances.ts";
import { xOf, yOf } from "../vector.ts";
import { Body, bodies, bodyOfEntity } from "./body.ts";
import { Contact, contactOfEdge, nextEdge, offsetX, offsetY, SENSING, TOUCHING } from "./contact.ts";
import { put, setField, takeRows } from "./exchange.ts";
import { LIST, List } from "./list.ts";
import { colliderOf } from "./shape.ts";
import { NONE } from "./world.ts";

/** Who met, by shape. They become entities when read, which is always before a shape is destroyed. */
@unmanaged
class Note {
  a: i32;
  b: i32;
  shapeA: i32;
  shapeB: i32;
}

@unmanaged
export class ImpactNote extends Note {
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
class TouchNote extends Note {
  /** 1 when two shapes begin to touch, -1 when they part, 0 for a pass through a sensor. */
  change: i32;
  /** 0, or 1 if the first is a sensor, or 2 if the second is. */
  sensor: i32;
}

@unmanaged
class Progress {
  /** How many notes of each kind name entities already. */
  impacts: i32;
  touches: i32;
}

export const impactNotes = changetype<List<ImpactNote>>(memory.data(LIST));
const touchNotes = changetype<List<TouchNote>>(memory.data(LIST));
const named = changetype<Progress>(memory.data(offsetof<Progress>()));

export function clearJournal(): void {
  impactNotes.length = touchNotes.length = named.impacts = named.touches = 0;
}

function setEnds(note: Note, contact: Contact): void {
  note.a = contact.a;
  note.b = contact.b;
  note.shapeA = contact.shapeA;
  note.shapeB = contact.shapeB;
}

/** Notes where and who. The caller fills in how hard. */
export function noteImpact(contact: Contact, centre: v128): ImpactNote {
  const note = impactNotes.push();
  setEnds(note, contact);
  note.x = xOf(centre) + offsetX(contact);
  note.y = yOf(centre) + offsetY(contact);
  note.nx = contact.nx;
  note.ny = contact.ny;
  note.restitution = contact.restitution;
  note.friction = contact.friction;
  return note;
}

/** Pieces of one collider that hit together along one normal make one impact. The last note may join one from `first` on. */
export function mergeImpact(first: i32): void {
  const note = impactNotes.at(impactNotes.length - 1);
  for (
    let index = impactNotes.length - 2;
    index >= first && impactNotes.at(index).a + impactNotes.at(index).b === note.a + note.b;
    index--
  ) {
    const earlier = impactNotes.at(index);
    if (
      colliderOf(earlier.shapeA) !== colliderOf(note.shapeA) ||
      colliderOf(earlier.shapeB) !== colliderOf(note.shapeB)
    )
      continue;
    if (earlier.nx * note.nx + earlier.ny * note.ny < FACING) continue;
    earlier.speed = max(earlier.speed, note.speed);
    earlier.impulse += note.impulse;
    earlier.energyLost += note.energyLost;
    impactNotes.length--;
    return;
  }
}

export function noteTouch(contact: Contact, change: i32, sensing: bool): void {
  const note = touchNotes.push();
  setEnds(note, contact);
  note.change = change;
  note.sensor = sensing ? (colliderOf(contact.shapeA).sensor ? 1 : 2) : 0;
}

export function setTouching(contact: Contact, touching: bool): void {
  if (contact.is(TOUCHING) === touching) return;
  contact.flags ^= TOUCHING;
  noteTouch(contact, touching ? 1 : -1, contact.is(SENSING));
}

function nameEnds(note: Note): void {
  note.a = bodies.at(note.a).entity;
  note.b = bodies.at(note.b).entity;
  note.shapeA = colliderOf(note.shapeA).entity;
  note.shapeB = colliderOf(note.shapeB).entity;
}

/** Turns the new notes' bodies and shapes into entities. */
export function nameNotes(): void {
  while (named.impacts < impactNotes.length) nameEnds(impactNotes.at(named.impacts++));
  while (named.touches < touchNotes.length) nameEnds(touchNotes.at(named.touches++));
}

/** The start of a row about two colliders. All four are entities. */
export enum EndsField {
  A,
  B,
  ColliderA,
  ColliderB,
  Count,
}

function putEnds(note: Note): void {
  put(note.a);
  put(note.b);
  put(note.shapeA);
  put(note.shapeB);
}

export enum ImpactField {
  Speed = EndsField.Count,
  Impulse,
  EnergyLost,
  X,
  Y,
  NormalX,
  NormalY,
  Restitution,
  Friction,
  Count,
}

/** Fills the table with the impacts from `first` on, and returns their number. */
export function listImpacts(first: i32): i32 {
  nameNotes();
  for (let index = first; index < impactNotes.length; index++) {
    const note = changetype<usize>(impactNotes.at(index));
    putEnds(impactNotes.at(index));
    for (let at = offsetof<ImpactNote>("speed"); at < offsetof<ImpactNote>(); at += 8) put(load<f64>(note + at));
  }
  return takeRows(ImpactField.Count);
}

export enum TouchField {
  Change = EndsField.Count,
  Sensor,
  Count,
}

export function listTouches(first: i32): i32 {
  nameNotes();
  for (let index = first; index < touchNotes.length; index++) {
    putEnds(touchNotes.at(index));
    put(touchNotes.at(index).change);
    put(touchNotes.at(index).sensor);
  }
  return takeRows(TouchField.Count);
}

export enum SummaryField {
  EnergyLost,
  Strongest,
}

/** Puts the tick's impacts in the record as one, and returns their number. */
export function sumImpacts(): i32 {
  let energyLost: f64 = 0;
  let strongest: f64 = 0;
  for (let index = 0; index < impactNotes.length; index++) {
    energyLost += impactNotes.at(index).energyLost;
    strongest = max(strongest, impactNotes.at(index).impulse);
  }
  setField(SummaryField.EnergyLost, energyLost);
  setField(SummaryField.Strongest, strongest);
  return impactNotes.length;
}

/** How many pairs of two bodies' shapes touch now: solid ones, or with a `sensor` other than NONE, those of that entity. */
export function countTouches(entityA: i32, entityB: i32, sensor: i32): i32 {
  const a = bodyOfEntity(entityA);
  const b = bodyOfEntity(entityB);
  if (a === NONE || b === NONE) return 0;
  const fewer: Body = bodies.at(bodies.at(a).contactCount <= bodies.at(b).contactCount ? a : b);
  let count = 0;
  for (let edge = fewer.firstEdge; edge !== NONE; edge = nextEdge(edge)) {
    const contact = contactOfEdge(edge);
    if (contact.a + contact.b !== a + b || !contact.is(TOUCHING) || contact.is(SENSING) !== (sensor !== NONE)) continue;
    if (sensor === NONE || colliderOf(contact.shapeA).entity === sensor || colliderOf(contact.shapeB).entity === sensor)
      count++;
  }
  return count;
}
