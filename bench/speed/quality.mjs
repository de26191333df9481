// How well an engine kept a scene together, judged from body states alone.

/** Distance from a plane's surface to a point; negative inside the solid. */
function heightAbove({ position: { x = 0, y = 0, angle = 0 } }, point) {
  return (point.y - y) * Math.cos(angle) - (point.x - x) * Math.sin(angle);
}

/** Depth of every overlapping circle pair, as a share of the smaller radius. */
function overlaps(circles) {
  const sorted = circles.toSorted((a, b) => a.x - a.r - (b.x - b.r));
  const shares = [];
  sorted.forEach((a, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j].x - sorted[j].r < a.x + a.r; j++) {
      const b = sorted[j];
      const depth = a.r + b.r - Math.hypot(a.x - b.x, a.y - b.y);
      if (depth > 0) shares.push(depth / Math.min(a.r, b.r));
    }
  });
  return shares;
}

/** A body has escaped when it is wholly behind a plane (its centre, unless a circle) or its position is not a number. Overlaps are null in a scene without circles. */
export function quality({ entities }, world) {
  const planes = entities.filter(({ collider }) => collider?.shape === "plane");
  const radiusOf = ({ collider }) => (collider?.shape === "circle" ? collider.radius : 0);
  const bodies = entities
    .filter(({ mass }) => mass)
    .map((entity) => ({ ...world.body(entity.name), r: radiusOf(entity), start: entity.position }));
  const inside = bodies.filter((body) => planes.every((plane) => heightAbove(plane, body) >= -body.r));
  const pegs = entities
    .filter((entity) => !entity.mass && radiusOf(entity))
    .map((entity) => ({ ...entity.position, r: radiusOf(entity) }));
  const circles = [...inside.filter(({ r }) => r), ...pegs];
  const shares = overlaps(circles);
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
  return {
    escaped: bodies.length - inside.length,
    meanOverlap: circles.length ? mean(shares) : null,
    worstOverlap: circles.length ? shares.reduce((a, b) => Math.max(a, b), 0) : null,
    rmsSpeed: Math.sqrt(mean(inside.map(({ vx, vy }) => vx * vx + vy * vy))),
  };
}
