// A pair's restitution and friction: mixed from its two materials, and then shown to the contact hooks.
import { onPair } from "../host.ts";
import { greater, lesser } from "../scalar.ts";
import { Body, HAS_HOOK, HAS_SENSOR } from "../world/body.ts";
import { Collider } from "../world/collider.ts";
import { Contact, DISABLED, pairKey, separationSpeed } from "../world/contact.ts";
import { field, setField } from "../world/exchange.ts";
import { EndsField } from "../world/journal.ts";
import { LIST, Numbers } from "../world/list.ts";
import { colliderOf } from "../world/shape.ts";
import { world } from "../world/world.ts";

/** In the order of a material's choices, which is also their precedence. */
enum Rule {
  Scene,
  Max,
  Multiply,
  Min,
  Geometric,
  Average,
}

/** Against a collider with no material, the other's values hold unmixed. */
function mix(first: Collider, second: Collider, one: f64, other: f64, rule: i32): f64 {
  if (first.hasMaterial !== second.hasMaterial) return first.hasMaterial ? one : other;
  if (!first.hasMaterial) return one;
  if (rule === Rule.Geometric) return one === other ? one : sqrt(one * other);
  if (rule === Rule.Min) return lesser(one, other);
  if (rule === Rule.Max) return greater(one, other);
  return rule === Rule.Multiply ? one * other : 0.5 * (one + other);
}

// @inline
function ruleFor(first: i32, second: i32, scene: i32): i32 {
  if (first === Rule.Scene) return second === Rule.Scene ? scene : second;
  return second === Rule.Scene ? first : min(first, second);
}

export function mixRestitution(first: Collider, second: Collider): f64 {
  const rule = ruleFor(first.restitutionRule, second.restitutionRule, world.restitutionRule);
  return mix(first, second, first.restitution, second.restitution, rule);
}

export function mixMaterials(contact: Contact): void {
  const first = colliderOf(contact.shapeA);
  const second = colliderOf(contact.shapeB);
  const rule = ruleFor(first.frictionRule, second.frictionRule, world.frictionRule);
  contact.restitution = mixRestitution(first, second);
  contact.surfaceSpeed = contact.kick = 0;
  contact.kineticFriction = mix(first, second, first.kineticFriction, second.kineticFriction, rule);
  contact.staticFriction = greater(
    mix(first, second, first.staticFriction, second.staticFriction, rule),
    contact.kineticFriction,
  );
  contact.rollingFriction = mix(first, second, first.rollingFriction, second.rollingFriction, rule);
}

/** The coefficient of an impact, and of a contact on which the friction system has not yet decided. */
export function defaultFriction(contact: Contact): f64 {
  return world.frictionOn ? contact.kineticFriction : 0;
}

// @inline
export function isHooked(a: Body, b: Body, shapeA: i32, shapeB: i32): bool {
  return ((a.flags | b.flags) & HAS_HOOK) !== 0 && (colliderOf(shapeA).hooked || colliderOf(shapeB).hooked);
}

// @inline
export function isSensing(a: Body, b: Body, shapeA: i32, shapeB: i32): bool {
  return ((a.flags | b.flags) & HAS_SENSOR) !== 0 && (colliderOf(shapeA).sensor || colliderOf(shapeB).sensor);
}

/** The host may change the fields from `Enabled` on. */
export enum PairField {
  NormalX = EndsField.Count,
  NormalY,
  Speed,
  Impact,
  Passing,
  Enabled,
  Restitution,
  StaticFriction,
  KineticFriction,
  RollingFriction,
  SurfaceSpeed,
  Kick,
}

export function runHooks(contact: Contact, a: Body, b: Body, remaining: f64, impact: bool, passing: bool): void {
  const second = contact.count === 2 && contact.secondSeparation < contact.separation;
  setField(EndsField.A, a.entity);
  setField(EndsField.B, b.entity);
  setField(EndsField.ColliderA, colliderOf(contact.shapeA).entity);
  setField(EndsField.ColliderB, colliderOf(contact.shapeB).entity);
  setField(PairField.NormalX, contact.nx);
  setField(PairField.NormalY, contact.ny);
  setField(PairField.Speed, -separationSpeed(contact, a, b, second, remaining));
  setField(PairField.Impact, i32(impact));
  setField(PairField.Passing, i32(passing));
  setField(PairField.Enabled, 1);
  setField(PairField.Restitution, contact.restitution);
  setField(PairField.StaticFriction, world.frictionOn ? contact.staticFriction : 0);
  setField(PairField.KineticFriction, world.frictionOn ? contact.kineticFriction : 0);
  setField(PairField.RollingFriction, world.frictionOn ? contact.rollingFriction : 0);
  setField(PairField.SurfaceSpeed, 0);
  setField(PairField.Kick, 0);
  onPair();
  contact.flags = field(PairField.Enabled) ? contact.flags & ~DISABLED : contact.flags | DISABLED;
  contact.restitution = field(PairField.Restitution);
  contact.kineticFriction = field(PairField.KineticFriction);
  contact.staticFriction = greater(field(PairField.StaticFriction), contact.kineticFriction);
  contact.rollingFriction = field(PairField.RollingFriction);
  contact.surfaceSpeed = field(PairField.SurfaceSpeed);
  contact.kick = field(PairField.Kick);
}

/** The pairs of bodies that a hook let through each other in this tick, before they had a contact to remember it by. */
const passes = changetype<Numbers<u64>>(memory.data(LIST));

function keyOf(contact: Contact): u64 {
  return pairKey(min(contact.a, contact.b), max(contact.a, contact.b));
}

export function forgetPasses(): void {
  passes.length = 0;
}

export function wasLetThrough(contact: Contact): bool {
  for (let index = 0; index < passes.length; index++) if (passes.get(index) === keyOf(contact)) return true;
  return false;
}

export function letThrough(contact: Contact): void {
  if (!wasLetThrough(contact)) passes.push(keyOf(contact));
}
