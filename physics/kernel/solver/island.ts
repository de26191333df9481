// Islands: the dynamic bodies that the solver's contacts and joints connect, found anew in each tick by union-find.
// Each island chooses its own stiffness and substeps, so nothing elsewhere in the world can change its result.

import { demand, measureDemand, swingOfBlow } from "../joints/demand.ts";
import { mechanisms } from "../joints/mechanism.ts";
import { greater, lesser } from "../scalar.ts";
import { MAX_CLUSTER_LINKS, MAX_IMPACT_BODIES, MIN_WEIGHT } from "../tolerances.ts";
import { findRoot } from "../union-find.ts";
import { manhattan } from "../vector.ts";
import { awakeBodies, Body, bodies, CROWDED, CRUSHED, DYNAMIC, HEAPED, JOINTED } from "../world/body.ts";
import { activeContacts, contacts, Form } from "../world/contact.ts";
import { clear, LIST, List, Numbers } from "../world/list.ts";
import { NONE } from "../world/world.ts";

@unmanaged
export class Island {
  /** Around the centres: left, bottom, and the negatives of right and top. */
  bounds: v128;
  /** Sums over its loaded constraints, and over its bodies. */
  strain: f64;
  ownStrain: f64;
  /** The part of that which its contacts do not carry yet. */
  unborneStrain: f64;
  lastRates: f64;
  mass: f64;
  /** From the solve on, with the forces of its springs. */
  weight: f64;
  momentum: f64;
  /** What its stretched meshes hold, as in `Demand`. */
  meshEnergy: f64;
  /** The work of lifting each of its bodies by its size. */
  liftWork: f64;
  /** In sizes a second. */
  speeds: f64;
  /** The substep rate that its joints need to follow their bodies. */
  minRate: f64;
  swing: f64;
  freeSwing: f64;
  /** What its soft joints ask for, or 0 if it has none. */
  minStiffnessRate: f64;
  stiffnessRate: f64;
  /** Worked out only while overlaps are being undone: the most of any of its contacts, and of any of its bodies. */
  maxForce: f64;
  shove: f64;
  /** The energy that its impacts have taken in this tick, and the most restitution that any of them has. */
  absorbed: f64;
  restitution: f64;
  /** Its impulses times their speeds, after the last substep. */
  workBeforeRebounds: f64;
  loaded: i32;
  /** Its bodies that were free in the last tick, and its contacts on which it lies on the ground. */
  newcomers: i32;
  footings: i32;
  bodies: i32;
  contacts: i32;
  joints: i32;
  exactJoints: i32;
  /** Joints and bearing contacts between its own bodies. */
  links: i32;
  substeps: i32;
  /** Its place in the order of solving. */
  firstSlice: i32;
  slices: i32;
  rebound: u8;
  hasMesh: bool;
  /** Two of its own bodies touch. */
  stacked: bool;
  wedged: bool;
  crushed: bool;
  driven: bool;
  /** One of its bodies has its mass split. */
  split: bool;

  @inline isCrowd(): bool {
    return this.links > MAX_CLUSTER_LINKS;
  }
  @inline bodyFlags(): u32 {
    return this.isCrowd() ? CROWDED | (this.bodies > MAX_IMPACT_BODIES ? HEAPED : 0) : 0;
  }
}

@unmanaged
export class Member {
  body: i32;
  island: i32;
  slice: i32;
  x: f32;
  y: f32;
}

export const islands = changetype<List<Island>>(memory.data(LIST));
/** The bodies of all the islands, by index, which is an order that the rest of the world cannot disturb. */
export const members = changetype<List<Member>>(memory.data(LIST));

/** A bit for each body in an island. */
const constrained = changetype<Numbers<u64>>(memory.data(LIST));
/** By body: a body of lower index in the same island, or itself. Then, once the islands are numbered, that number. */
const parents = changetype<Numbers<i32>>(memory.data(LIST));

// @inline
export function isConstrained(body: i32): bool {
  return ((constrained.get(body >> 6) >> <u64>(body & 63)) & 1) !== 0;
}

// @inline
function constrain(body: i32): void {
  constrained.set(body >> 6, constrained.get(body >> 6) | ((<u64>1) << (<u64>(body & 63))));
  parents.set(body, body);
}

/** The first two steps to each root are taken unasked, as nearly all ways are no longer, and a test could not be predicted. */
// @inline
function unite(a: i32, b: i32): void {
  let rootA = parents.get(parents.get(a));
  let rootB = parents.get(parents.get(b));
  if (((parents.get(rootA) ^ rootA) | (parents.get(rootB) ^ rootB)) !== 0) {
    rootA = findRoot(parents, rootA);
    rootB = findRoot(parents, rootB);
  }
  const root = min(rootA, rootB);
  parents.set(max(rootA, rootB), root);
  parents.set(a, root);
  parents.set(b, root);
}

export function buildIslands(): void {
  constrained.zeros(((bodies.length >> 6) | 7) + 1);
  parents.reserve(bodies.length);
  for (let index = 0; index < activeContacts.length; index++) {
    const entry = activeContacts.at(index);
    if (entry.form === Form.None) continue;
    constrain(entry.one());
    constrain(entry.other());
  }
  for (let index = 0; mechanisms.length > 0 && index < awakeBodies.length; index++) {
    const body = bodies.at(awakeBodies.get(index));
    if ((body.flags & (DYNAMIC | JOINTED)) !== (DYNAMIC | JOINTED)) continue;
    constrain(awakeBodies.get(index));
    parents.set(awakeBodies.get(index), mechanisms.at(body.mechanism).firstBody);
  }
  for (let index = 0; index < activeContacts.length; index++) {
    const entry = activeContacts.at(index);
    if (entry.form !== Form.None) unite(entry.one(), entry.other());
  }
  for (let first = 0; first < constrained.length; first += 8) {
    // Scenery and sleepers are passed over 512 at a time.
    const at = constrained.address(first);
    const low = v128.or(v128.load(at), v128.load(at, 16));
    if (!v128.any_true(v128.or(low, v128.or(v128.load(at, 32), v128.load(at, 48))))) continue;
    for (let word = first; word < first + 8; word++) {
      for (let bits = constrained.get(word); bits !== 0; bits &= bits - 1) addMember(64 * word + <i32>ctz(bits));
    }
  }
  countContacts();
}

export function clearIslands(): void {
  islands.length = members.length = constrained.length = 0;
}

// @inline
function addMember(index: i32): void {
  assert(
    bodies.at(index).is(DYNAMIC) && bodies.at(index).awakeIndex !== NONE,
    "an island holds a body that is not awake",
  );
  const body = bodies.at(index);
  if (parents.get(index) === index) {
    body.island = islands.length;
    clear<Island>(islands.push());
    islands.at(body.island).bounds = f32x4.splat(Infinity);
  } else body.island = parents.get(parents.get(index));
  parents.set(index, body.island);
  const member = members.push();
  member.body = index;
  member.island = body.island;
  member.x = <f32>body.x;
  member.y = <f32>body.y;
  const island = islands.at(body.island);
  island.bodies++;
  island.bounds = f32x4.pmin(island.bounds, f32x4(member.x, member.y, -member.x, -member.y));
  island.lastRates += body.stiffnessRate;
  island.speeds += manhattan(body.velocity) / body.minExtent;
  if (body.massSplit > 1) island.split = true;
  if (body.is(CRUSHED)) island.crushed = true;
  const mass = 1 / body.invMass;
  const weight = weightOf(body);
  island.mass += mass;
  island.weight += weight;
  island.momentum += mass * manhattan(body.velocity);
  island.liftWork += weight * body.minExtent;
  island.newcomers += i32(body.stiffnessRate === 0);
  if (!body.is(JOINTED) || mechanisms.at(body.mechanism).firstBody !== index) return;
  const mechanism = mechanisms.at(body.mechanism);
  measureDemand(mechanism);
  island.joints += mechanism.end - mechanism.first;
  island.links += demand.isCrowd ? MAX_CLUSTER_LINKS + 1 : mechanism.links;
  if (mechanism.hasMesh) island.hasMesh = true;
  if (demand.driven) island.driven = true;
  island.swing = greater(island.swing, demand.swing);
  island.freeSwing = greater(island.freeSwing, demand.freeSwing);
  island.minStiffnessRate = greater(island.minStiffnessRate, demand.stiffnessRate);
  island.minRate = greater(island.minRate, demand.rate);
  island.strain += rounded(demand.strain);
  island.loaded += demand.loaded;
  island.meshEnergy += demand.energy;
  island.exactJoints += mechanism.firstSoft - mechanism.first;
}

// @inline
export function weightOf(body: Body): f64 {
  return (1 / body.invMass) * greater(manhattan(body.external), MIN_WEIGHT * body.minExtent);
}

/** Whole numbers add up to the same in any order. */
function rounded(strain: f64): f64 {
  return nearest(lesser(strain, 1e10));
}

function countContacts(): void {
  for (let index = 0; index < activeContacts.length; index++) {
    const entry = activeContacts.at(index);
    if (entry.form === Form.None) continue;
    const island = islands.at(parents.get(entry.one()));
    const onGround = <i32>(<u32>(entry.a | entry.b) >> 31);
    island.contacts++;
    island.strain += rounded(entry.strain);
    island.ownStrain += rounded(entry.ownStrain);
    island.unborneStrain += rounded(greater(entry.ownStrain - entry.strain, 0));
    island.loaded += i32(entry.strain > 0);
    if (!onGround) island.stacked = true;
    if (entry.wedged) island.wedged = true;
    island.links += i32(entry.bearing) & ~onGround;
    island.footings += onGround & i32(entry.ownStrain > 0);
    island.rebound |= entry.rebound;
    if (island.joints > 0) island.swing = greater(island.swing, swingOfBlow(contacts.at(entry.contact)));
  }
}
