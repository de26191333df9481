// Measures a scene's colliders from its JSON alone, so that the tests lean on neither the importer nor the engine.

const place = ({ x = 0, y = 0, angle = 0 } = {}) => {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return ([px, py]) => [x + cos * px - sin * py, y + sin * px + cos * py];
};

/** Each collider in world coordinates: a `ring`, or a `spine` with a radius. */
export function collidersIn({ entities }, body) {
  const byName = new Map(entities.map((entity) => [entity.name, entity]));
  return entities
    .filter(({ collider, part, name }) => collider && (body === undefined || (part?.of ?? name) === body))
    .map(({ name, collider, part, position }) => {
      const toWorld = (point) =>
        part ? place(byName.get(part.of).position)(place(part)(point)) : place(position)(point);
      const { shape, width, height, points, from, to, radius = 0, sensor, loop } = collider;
      const corners = [-1, 1, 1, -1].map((side, i) => [(side * width) / 2, i < 2 ? -height / 2 : height / 2]);
      const local = { box: corners, circle: [[0, 0]], segment: [from, to] }[shape] ?? points;
      const key = shape === "box" || shape === "polygon" ? "ring" : "spine";
      return { name, shape, sensor, loop, radius, [key]: local.map(toWorld) };
    });
}

/** The winding number of rings around a point. */
export function winding(rings, [x, y]) {
  let count = 0;
  for (const ring of rings) {
    ring.forEach(([x0, y0], i) => {
      const [x1, y1] = ring[(i + 1) % ring.length];
      if (y0 <= y !== y1 <= y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) count += y1 > y0 ? 1 : -1;
    });
  }
  return count;
}

function covers({ ring, spine, radius }, [x, y]) {
  if (ring) return winding([ring], [x, y]) !== 0;
  const [[x0, y0], [x1, y1] = spine[0]] = spine;
  const along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2) || 0;
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(x - x0 - share * (x1 - x0), y - y0 - share * (y1 - y0)) < radius;
}

export const isSolid = (scene, point, body) => collidersIn(scene, body).some((collider) => covers(collider, point));

export const ringArea = (ring) =>
  Math.abs(
    ring.reduce((sum, [x, y], i) => sum + x * ring[(i + 1) % ring.length][1] - y * ring[(i + 1) % ring.length][0], 0),
  ) / 2;

const areaOfOne = ({ ring, spine, radius }) =>
  ring
    ? ringArea(ring)
    : Math.PI * radius ** 2 + 2 * radius * Math.hypot(spine.at(-1)[0] - spine[0][0], spine.at(-1)[1] - spine[0][1]);

/** The sum, so an overlap counts twice. */
export const areaOf = (scene, body) => collidersIn(scene, body).reduce((sum, collider) => sum + areaOfOne(collider), 0);

/** [left, top, right, bottom], to three decimals. */
export function boundsOf(scene, body) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { ring, spine, radius } of collidersIn(scene, body)) {
    for (const point of ring ?? spine) {
      for (const axis of [0, 1]) {
        box[axis] = Math.min(box[axis], point[axis] - radius);
        box[axis + 2] = Math.max(box[axis + 2], point[axis] + radius);
      }
    }
  }
  return box.map((value) => Number(value.toFixed(3)) + 0);
}

export const named = (scene, name) => scene.entities.find((entity) => entity.name === name);
