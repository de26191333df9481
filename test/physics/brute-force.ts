// Distances between colliders, worked out from their outlines alone, to check the queries against.
const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

export function place([x, y], pose) {
  const [cos, sin] = [Math.cos(pose.angle), Math.sin(pose.angle)];
  return [pose.x + cos * x - sin * y, pose.y + sin * x + cos * y];
}

const rectangle = (left, bottom, right, top) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

function cornersOf({ shape, width, height, from, to, points }) {
  if (shape === "box") return rectangle(-width / 2, -height / 2, width / 2, height / 2);
  if (shape === "plane") return rectangle(-200, -200, 200, 0);
  return shape === "circle" ? [[0, 0]] : shape === "segment" ? [from, to] : points;
}

/** A collider in the world. A plane is a box far larger than the scenes. */
export function figureOf(collider, pose) {
  const corners = cornersOf(collider).map((corner) => place(corner, pose));
  const isSolid = ["box", "plane", "polygon"].includes(collider.shape);
  const edges = corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
  if (collider.shape === "chain" && !collider.loop) edges.pop();
  return { edges, isSolid, radius: isSolid ? 0 : (collider.radius ?? 0) };
}

export const pointFigure = ([x, y]) => figureOf({ shape: "circle", radius: 0 }, { x, y, angle: 0 });

function distanceToEdge([x, y], [a, b]) {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const share = Math.max(0, Math.min(1, ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - a[0] - share * dx, y - a[1] - share * dy);
}

function edgeDistance([a, b], [c, d]) {
  if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return 0;
  return Math.min(
    distanceToEdge(a, [c, d]),
    distanceToEdge(b, [c, d]),
    distanceToEdge(c, [a, b]),
    distanceToEdge(d, [a, b]),
  );
}

function encloses({ edges, isSolid }, point) {
  const crossed = edges.filter(
    ([a, b]) => a[1] > point[1] !== b[1] > point[1] && a[1] < b[1] === turn(a, b, point) > 0,
  );
  return isSolid && crossed.length % 2 === 1;
}

/** 0 or less when they touch. */
export function gap(one, other) {
  if (encloses(one, other.edges[0][0]) || encloses(other, one.edges[0][0])) return 0;
  let least = Infinity;
  for (const edge of one.edges) for (const side of other.edges) least = Math.min(least, edgeDistance(edge, side));
  return least - one.radius - other.radius;
}

/** How far a figure goes before it touches another, by advancing it as far as the gap each time. */
export function travel(figureAt, length, other) {
  for (let distance = 0; distance <= length; ) {
    const step = gap(figureAt(distance), other);
    if (step < 1e-10) return distance;
    distance += step;
  }
  return Infinity;
}
