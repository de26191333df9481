// How well an engine kept a scene together, judged from body states alone.
import { extent, hullOf, ORIGIN, penetration, poseOfPart, span, toLocal } from "../geometry.mjs";
import { largest, mean } from "../numbers.mjs";

/** A region has any of these: a distance from a centre, and bounds. A position that is not a number is in none. */
function contains(
  { centre = [0, 0], radius = Infinity, left = -Infinity, right = Infinity, bottom = -Infinity },
  { x, y },
) {
  return Math.hypot(x - centre[0], y - centre[1]) < radius && x > left && x < right && y > bottom;
}

/** A test for pairs of entities that an engine should have kept apart. */
function collisionFilter(entities) {
  const joints = entities.filter(({ collider }) => !collider).flatMap(Object.values);
  const jointed = new Set(joints.flatMap(({ a, b }) => [JSON.stringify([a, b]), JSON.stringify([b, a])]));
  const accepts = ({ mask = -1 }, { layer = 1 }) => mask & layer;
  return (a, b) =>
    (a.mass || b.mass) &&
    accepts(a.collider, b.collider) &&
    accepts(b.collider, a.collider) &&
    !(a.collider.group && a.collider.group === b.collider.group) &&
    !(a.name && b.name && (a.name === b.name || jointed.has(JSON.stringify([a.name, b.name]))));
}

/** The depth of every pair of convex shapes that overlap, as a share of the smaller inner radius. */
function overlaps(placed, collides) {
  const hulls = placed
    .map(({ entity, pose }) => ({ entity, hull: hullOf(entity.collider, pose) }))
    .filter(({ hull }) => hull)
    .map((shape) => ({ ...shape, x: extent(shape.hull, [1, 0]), y: extent(shape.hull, [0, 1]) }))
    .sort((a, b) => a.x.low - b.x.low);
  const shares = [];
  hulls.forEach((a, i) => {
    for (let j = i + 1; j < hulls.length && hulls[j].x.low < a.x.high; j++) {
      const b = hulls[j];
      if (b.y.low > a.y.high || a.y.low > b.y.high || !collides(a.entity, b.entity)) continue;
      const depth = penetration(a.hull, b.hull);
      // A bare segment has no inside, so the other shape gives the scale.
      const radii = [a, b].map(({ entity: { collider }, hull }) =>
        collider.shape === "segment" && !collider.radius ? Infinity : hull.innerRadius,
      );
      if (depth > 0) shares.push(depth / Math.min(...radii));
    }
  });
  return shares;
}

/** A body has escaped when its centre is outside `region` or behind a plane. A circle must be wholly behind it. */
export function quality({ entities }, world, region = {}) {
  const scenery = entities
    .filter(({ collider, velocity, part }) => collider && !velocity && !part)
    .map((entity) => ({ entity, pose: { ...ORIGIN, ...entity.position } }));
  const planes = scenery.filter(({ entity }) => entity.collider.shape === "plane");
  const bodies = entities.filter(({ mass }) => mass).map((entity) => ({ entity, pose: world.body(entity.name) }));
  const kept = bodies.filter(({ entity: { collider }, pose }) => {
    const margin = collider.shape === "circle" ? collider.radius : 0;
    return contains(region, pose) && planes.every((plane) => toLocal(plane.pose, [pose.x, pose.y])[1] >= -margin);
  });
  const parts = entities
    .filter(({ part }) => part)
    .map(({ part, collider }) => ({
      entity: { name: part.of, mass: true, collider },
      pose: poseOfPart(world.body(part.of), part),
    }));
  const shares = overlaps([...kept, ...parts, ...scenery], collisionFilter(entities));
  const gaps = entities.filter(({ hinge }) => hinge).map(({ hinge }) => span(world, hinge));
  return {
    escaped: bodies.length - kept.length,
    meanOverlap: shares.length ? mean(shares) : 0,
    worstOverlap: largest(shares),
    widestHinge: gaps.length ? largest(gaps) : null,
    rmsSpeed: Math.sqrt(mean(kept.map(({ pose: { vx, vy } }) => vx * vx + vy * vy))),
  };
}
