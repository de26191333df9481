// The mass, centre and inertia of a body, from its own collider and those of its parts.

import type { Host } from "../api/host.ts";
import { math } from "../api/math.ts";
import type { World } from "../api/world.ts";
import { Collider, Mass, Part } from "../components/index.ts";
import type { Point } from "../components/schema.ts";
import { farthestCorner, type Geometry } from "./geometry.ts";
import { partsOf } from "./parts.ts";
import { CIRCLE, geometryOf, gyrationOf, rotated } from "./shapes.ts";

/** The centre is in the body's frame, and the inertia is about it. */
export interface BodyMass {
  kg: number;
  inertia: number;
  centreX: number;
  centreY: number;
}

/** A collider that counts towards its body's mass. */
interface Member {
  readonly geometry: Geometry;
  /** Its pose in the body's frame. */
  readonly origin: Point;
  readonly angle: number;
  /** Its own, or NaN. */
  readonly density: number;
}

const sumOf = <T>(items: readonly T[], value: (item: T, index: number) => number): number =>
  items.reduce((sum, item, index) => sum + value(item, index), 0);

function membersOf(world: World, body: number, parts: readonly number[]): Member[] {
  const [collider, part] = [world.read(Collider), world.read(Part)];
  const members: Member[] = [];
  if (world.has(body, Collider)) {
    members.push({ geometry: geometryOf(world, body, collider), origin: [0, 0], angle: 0, density: Number.NaN });
  }
  for (const e of parts) {
    const density = part.density[e];
    if (!world.has(e, Collider) || density === 0 || (collider.sensor[e] && !(density > 0))) continue;
    members.push({
      geometry: geometryOf(world, e, collider),
      origin: [part.x[e], part.y[e]],
      angle: part.angle[e],
      density,
    });
  }
  return members;
}

/** The body's density as given, or as its kg implies for the colliders that have none of their own. */
function densityOf(world: World, body: number, members: readonly Member[]): number {
  const { kg, density } = world.read(Mass);
  const area = sumOf(members, (member) => (member.density > 0 ? 0 : member.geometry.area));
  return density[body] > 0 || area === 0 ? density[body] : kg[body] / area;
}

const hasOwnDensity = (member: Member): boolean => member.density > 0 && member.geometry.area > 0;

/** The body's kg, and each member's share of it. */
function shareOut(world: World, body: number, members: readonly Member[]): { kg: number; shares: number[] } {
  const mass = world.read(Mass);
  const density = densityOf(world, body, members) || 0;
  let weights = members.map((member) => (member.density || density) * member.geometry.area);
  const weighed = sumOf(weights, (weight) => weight);
  const followsDensities = weighed > 0 && (mass.density[body] > 0 || members.some(hasOwnDensity));
  if (weighed === 0) weights = members.map((member) => member.geometry.lineLength);
  const total = sumOf(weights, (weight) => weight);
  return { kg: followsDensities ? weighed : mass.kg[body], shares: weights.map((weight) => weight / total) };
}

/** From a point in the body's frame to the farthest point of any member. */
function reachFrom([x, y]: Point, members: readonly Member[]): number {
  return members.reduce((most, { geometry, origin, angle }) => {
    const local = rotated([x - origin[0], y - origin[1]], -angle);
    return Math.max(most, farthestCorner(geometry.pieces, local) + geometry.radius);
  }, 0);
}

function compoundMass(world: World, body: number, members: readonly Member[]): BodyMass {
  const { kg, shares } = shareOut(world, body, members);
  const centres = members.map(({ geometry, origin, angle }) => {
    const [x, y] = rotated(geometry.centre, angle);
    return [origin[0] + x, origin[1] + y];
  });
  let [centreX, centreY] = [0, 1].map((axis) => sumOf(shares, (share, i) => share * centres[i][axis]));
  const gyration = sumOf(shares, (share, i) => {
    const [x, y] = [centres[i][0] - centreX, centres[i][1] - centreY];
    return share * (members[i].geometry.gyration + x * x + y * y);
  });
  // Rounding must not make a symmetric body off-centre.
  if (math.hypot(centreX, centreY) < 1e-13 * Math.sqrt(gyration)) [centreX, centreY] = [0, 0];
  const factor = world.read(Mass).inertiaFactor[body];
  if (Number.isNaN(factor)) return { kg, inertia: kg * gyration, centreX, centreY };
  const reach = reachFrom([centreX, centreY], members);
  return { kg, inertia: kg * factor * reach * reach, centreX, centreY };
}

function singleKg(world: World, e: number): number {
  const { kg, density } = world.read(Mass);
  if (!(density[e] > 0 && world.has(e, Collider))) return kg[e];
  const { shape, radius } = world.read(Collider);
  const area = shape[e] === CIRCLE ? Math.PI * radius[e] * radius[e] : geometryOf(world, e).area;
  return area > 0 ? density[e] * area : kg[e];
}

/** A body with no collider is a point. One with no Mass has a kg and inertia of 0, and the centre of its own collider. */
export function massProperties(world: World, e: number): BodyMass {
  const isDynamic = world.has(e, Mass);
  const parts = partsOf(world, e);
  if (isDynamic && parts.length > 0) return compoundMass(world, e, membersOf(world, e, parts));
  const kg = isDynamic ? singleKg(world, e) : 0;
  if (!world.has(e, Collider)) return { kg, inertia: 0, centreX: 0, centreY: 0 };
  const collider = world.read(Collider);
  const inertia = isDynamic ? kg * gyrationOf(world, e, collider, world.read(Mass).inertiaFactor[e]) : 0;
  if (collider.shape[e] === CIRCLE) return { kg, inertia, centreX: 0, centreY: 0 };
  const { centre } = geometryOf(world, e, collider);
  return { kg, inertia, centreX: centre[0], centreY: centre[1] };
}

const writtenRow = new Int32Array(1);

/**
 * Makes the kg of a body with Mass follow its densities and shapes. Systems take kg for the whole body's, so where a part
 * adds its own mass to a kg that was given, that is kept as the density that it implies.
 */
export function weigh(world: Host, e: number): void {
  const mass = world.read(Mass);
  const parts = partsOf(world, e);
  const members = parts.length > 0 ? membersOf(world, e, parts) : undefined;
  const kg = members ? shareOut(world, e, members).kg : singleKg(world, e);
  if (kg === mass.kg[e]) return;
  if (members) mass.density[e] = densityOf(world, e, members);
  mass.kg[e] = kg;
  writtenRow[0] = e;
  world.markWritten(Mass, writtenRow, 1);
}
