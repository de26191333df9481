// The verbs that weigh and push bodies. In each, a part stands for its body.

import type { Host, PhysicsVerbs } from "../api/host.ts";
import { math } from "../api/math.ts";
import type { RayHit } from "../api/world.ts";
import { Mass, Part, Position, Velocity } from "../components/index.ts";
import type { Point } from "../components/schema.ts";
import { forceOn } from "./bridge/forces.ts";
import { massProperties } from "./mass.ts";
import { bodyOf } from "./parts.ts";
import { queryNear } from "./queries/index.ts";
import { geometryOf, rotated, toLocal, toWorld } from "./shapes.ts";

function worldMass(world: Host, body: number) {
  const { kg, inertia, centreX, centreY } = massProperties(world, body);
  const [x, y] = toWorld(world, body, [centreX, centreY]);
  return { kg, inertia, x, y };
}

export const massOf: PhysicsVerbs["massOf"] = (world, name) => worldMass(world, bodyOf(world, world.indexOf(name)));

const momentAbout = (centre: { x: number; y: number }, at: Point, [x, y]: Point): number =>
  (at[0] - centre.x) * y - (at[1] - centre.y) * x;

export const applyImpulse: PhysicsVerbs["applyImpulse"] = (world, name, impulse, at) => {
  const body = bodyOf(world, world.indexOf(name));
  if (!world.has(body, Mass)) return;
  const mass = worldMass(world, body);
  const velocity = world.lendRow(Velocity, body);
  velocity.x[body] += impulse[0] / mass.kg;
  velocity.y[body] += impulse[1] / mass.kg;
  const turns = mass.inertia > 0 && !world.read(Mass).fixedRotation[body];
  if (at && turns) velocity.spin[body] += momentAbout(mass, at, impulse) / mass.inertia;
};

export const applyForce: PhysicsVerbs["applyForce"] = (world, name, push, at) => {
  const body = bodyOf(world, world.indexOf(name));
  if (!world.has(body, Mass)) return;
  const force = forceOn(world, body);
  force.x[body] += push[0];
  force.y[body] += push[1];
  if (at) force.torque[body] += momentAbout(worldMass(world, body), at, push);
};

type Span = [low: number, high: number];

/** What each piece of a collider covers along a line through `origin`. Both that and `axis` are in the body's frame. */
function spansOf(world: Host, e: number, origin: Point, axis: Point): Span[] {
  const { pieces, radius } = geometryOf(world, e);
  const part = world.read(Part);
  const [x, y, angle] = world.has(e, Part) ? [part.x[e], part.y[e], part.angle[e]] : [0, 0, 0];
  const start = (x - origin[0]) * axis[0] + (y - origin[1]) * axis[1];
  const [axisX, axisY] = rotated(axis, -angle);
  return pieces.map((piece) => {
    const along = piece.map((corner) => start + corner[0] * axisX + corner[1] * axisY);
    return [Math.min(...along) - radius, Math.max(...along) + radius];
  });
}

/** The length from -limit to limit that at least one span covers. */
function coveredLength(spans: Span[], limit: number): number {
  let [covered, reached] = [0, -limit];
  for (const [low, high] of spans.sort((a, b) => a[0] - b[0])) {
    const end = Math.min(high, limit);
    covered += Math.max(0, end - Math.max(low, reached));
    reached = Math.max(reached, end);
  }
  return covered;
}

/**
 * Each body is pushed at its nearest point, straight away from the centre. The outline that faces the centre is its
 * width across that direction, as far as the blast reaches. One that contains the centre is pushed towards its own.
 */
export const explode: PhysicsVerbs["explode"] = (world, centre, explosion) => {
  const { radius, impulse } = explosion;
  const hitsByBody = new Map<string, Required<RayHit>[]>();
  for (const hit of queryNear(world, centre, radius, explosion)) {
    if (hitsByBody.has(hit.name)) hitsByBody.get(hit.name)?.push(hit);
    else hitsByBody.set(hit.name, [hit]);
  }
  for (const [name, hits] of hitsByBody) {
    const body = world.indexOf(name);
    if (!world.has(body, Mass)) continue;
    const [nearest] = hits;
    const { distance } = nearest;
    const { x, y } = worldMass(world, body);
    const away = distance > 0 ? [-nearest.normalX, -nearest.normalY] : [x - centre[0], y - centre[1]];
    const length = math.hypot(away[0], away[1]);
    if (length === 0) continue;
    const [awayX, awayY] = [away[0] / length, away[1] / length];
    const [origin, across] = [
      toLocal(world, body, centre),
      rotated([-awayY, awayX], -world.read(Position).angle[body]),
    ];
    const spans = hits.flatMap((hit) => spansOf(world, world.indexOf(hit.collider), origin, across));
    const width = coveredLength(spans, Math.sqrt((radius - distance) * (radius + distance)));
    const size = impulse * width * (1 - distance / radius);
    applyImpulse(world, name, [size * awayX, size * awayY], [nearest.x, nearest.y]);
  }
};
