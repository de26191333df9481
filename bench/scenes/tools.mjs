// Shared by the scenes.
import { ORIGIN, span, toLocal } from "../geometry.mjs";
import { fixed, material, plane, range, segment, solid } from "../scene.mjs";

export const WOOD = material({ e: 0.1, mu: 0.6 });
export const RUBBER = material({ mu: 0.9 });
export const ICE = material();
export const ground = (surface = WOOD) => plane(surface, {});

export const partOf = (body, collider, place) => ({
  part: { of: body.name, ...place },
  collider,
  material: body.material,
});
export const kinematic = (name, collider, surface, position) => ({
  name,
  ...fixed(collider, surface, position),
  velocity: {},
});

/** Static capsules from point to point. */
export const rails = (points, radius, surface) =>
  points.slice(1).map((to, i) => fixed(segment(points[i], to, radius), surface));

/** A capsule from one world point to another. */
export function bar(name, [ax, ay], [bx, by], radius, surface, state) {
  const half = Math.hypot(bx - ax, by - ay) / 2;
  const pose = { x: (ax + bx) / 2, y: (ay + by) / 2, angle: Math.atan2(by - ay, bx - ax) };
  return solid(name, segment([-half, 0], [half, 0], radius), surface, { ...pose, ...state });
}

/** The states of the bodies `${prefix}0` and on. */
export const statesOf = (world, prefix, count) => range(count).map((i) => world.body(`${prefix}${i}`));

/** Gives every joint the anchors, length and rest angle that Carom would work out, for the peers and the quality. */
export function spelledOut(entities) {
  const poses = new Map(
    entities.filter(({ name }) => name).map(({ name, position }) => [name, { ...ORIGIN, ...position }]),
  );
  const start = { body: (name) => poses.get(name) ?? ORIGIN };
  function spell(kind, { at, ...joint }) {
    if (!at) return { length: span(start, joint), ...joint };
    const [a, b] = [start.body(joint.a), start.body(joint.b)];
    const turning = kind === "wheel" ? { axis: [0, 1] } : { restAngle: a.angle - b.angle };
    return { anchorA: toLocal(a, at), anchorB: toLocal(b, at), ...turning, ...joint };
  }
  return entities.map((entity) => {
    if (entity.collider) return entity;
    const kind = Object.keys(entity).find((key) => key !== "name");
    return { ...entity, [kind]: spell(kind, entity[kind]) };
  });
}
