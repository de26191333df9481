// Whether a pair meets at all, and with what restitution and friction.
import { onPair } from "../host.ts";
import { greater, lesser } from "../scalar.ts";
import { Body, DYNAMIC, HAS_MATERIAL, HOOKED, JOINTED, KINEMATIC, LAYERED, SENSOR, sizeOf } from "../state/body.ts";
import { Contact, openingSpeed, SWITCHED_OFF } from "../state/contact.ts";
import { jointedApart } from "../state/joint.ts";
import { world } from "../state/world.ts";
import { LOADED_SPEED, STILL, TICK } from "../tolerances.ts";

/** In the order of a material's choices, which is also their precedence. */
enum Rule {
  Scene,
  Max,
  Multiply,
  Min,
  Geometric,
  Average,
}

// @inline
export function mayMeet(a: Body, b: Body): bool {
  return ((a.flags | b.flags) & (KINEMATIC | SENSOR | LAYERED | JOINTED)) === 0 || passesFilters(a, b);
}

function passesFilters(a: Body, b: Body): bool {
  if ((a.layer & b.mask) === 0 || (b.layer & a.mask) === 0) return false;
  if (((a.flags | b.flags) & SENSOR) !== 0) return a.is(SENSOR) !== b.is(SENSOR);
  if (((a.flags | b.flags) & DYNAMIC) === 0) return false;
  return (a.flags & b.flags & JOINTED) === 0 || !jointedApart(a, b);
}

function ruleFor(first: i32, second: i32, scene: i32): i32 {
  if (first === Rule.Scene) return second === Rule.Scene ? scene : second;
  return second === Rule.Scene ? first : min(first, second);
}

function mix(rule: i32, first: f64, second: f64): f64 {
  if (rule === Rule.Geometric) return first === second ? first : sqrt(first * second);
  if (rule === Rule.Min) return lesser(first, second);
  if (rule === Rule.Max) return greater(first, second);
  return rule === Rule.Multiply ? first * second : 0.5 * (first + second);
}

/** A body without a material holds the defaults. */
export function mixMaterials(contact: Contact, a: Body, b: Body): void {
  const first = a.is(HAS_MATERIAL) ? a : b;
  const second = b.is(HAS_MATERIAL) ? b : first;
  const alone = first === second;
  const bounceRule = alone ? Rule.Min : ruleFor(a.restitutionRule, b.restitutionRule, world.restitutionRule);
  const gripRule = alone ? Rule.Min : ruleFor(a.frictionRule, b.frictionRule, world.frictionRule);
  contact.restitution = mix(bounceRule, first.restitution, second.restitution);
  contact.surfaceSpeed = 0;
  contact.kick = 0;
  setFriction(
    contact,
    mix(gripRule, first.staticFriction, second.staticFriction),
    mix(gripRule, first.kineticFriction, second.kineticFriction),
    mix(gripRule, first.rollingFriction, second.rollingFriction),
  );
}

function setFriction(contact: Contact, staticFriction: f64, kinetic: f64, rolling: f64): void {
  const on = world.frictionOn;
  contact.staticFriction = on ? greater(staticFriction, kinetic) : 0;
  contact.kineticFriction = on ? kinetic : 0;
  contact.rollingFriction = on ? rolling : 0;
  contact.friction = contact.kineticFriction;
  if (staticFriction > kinetic) world.sticky = true;
}

export function isHooked(a: Body, b: Body): bool {
  return ((a.flags | b.flags) & HOOKED) !== 0;
}

/** The contact that the hooks are looking at. */
let hookedContact: usize = 0;

export function runHooks(contact: Contact, a: Body, b: Body, left: f64, impact: bool, passing: bool): void {
  const second = contact.count === 2 && contact.secondGap < contact.gap;
  hookedContact = changetype<usize>(contact);
  onPair(
    contact.a,
    contact.b,
    contact.nx,
    contact.ny,
    -openingSpeed(contact, a, b, second, left),
    impact,
    passing,
    contact.restitution,
    contact.staticFriction,
    contact.kineticFriction,
    contact.rollingFriction,
  );
}

export function adjustPair(
  enabled: bool,
  restitution: f64,
  staticFriction: f64,
  kinetic: f64,
  rolling: f64,
  surfaceSpeed: f64,
  kick: f64,
): void {
  const contact = changetype<Contact>(hookedContact);
  contact.flags = enabled ? contact.flags & ~SWITCHED_OFF : contact.flags | SWITCHED_OFF;
  contact.restitution = restitution;
  contact.surfaceSpeed = surfaceSpeed;
  contact.kick = kick;
  setFriction(contact, staticFriction, kinetic, rolling);
}

function isSupported(body: Body): bool {
  return body.load > 0 || (body.flags & (DYNAMIC | JOINTED)) !== DYNAMIC;
}

/** The acceleration with which the applied forces press the pair together. */
export function pressing(contact: Contact, a: Body, b: Body): f64 {
  const ofA = a.pullX * contact.nx + a.pullY * contact.ny;
  const ofB = -(b.pullX * contact.nx + b.pullY * contact.ny);
  return greater(greater(ofA + ofB, 0), greater(isSupported(b) ? ofA : 0, isSupported(a) ? ofB : 0));
}

/** The speed up to which a touch is rest, not an impact: about what its load takes back within a tick. */
export function restingSpeed(contact: Contact, a: Body, b: Body): f64 {
  const perTick = sizeOf(a, b) * (1 / TICK);
  const loaded = lesser(LOADED_SPEED * perTick, 2 * contact.totalForce() * TICK * (a.invMass + b.invMass));
  return STILL * perTick + 0.5 * TICK * pressing(contact, a, b) + loaded;
}

/** No contact of the two has a resting speed above this. */
export function mostRestingSpeed(a: Body, b: Body): f64 {
  const pull = abs(a.pullX) + abs(a.pullY) + abs(b.pullX) + abs(b.pullY);
  return (STILL + LOADED_SPEED) * sizeOf(a, b) * (1 / TICK) + 0.5 * TICK * pull;
}
