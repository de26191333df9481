// Plane geometry on body states, worked out with no help from any engine.
import { rectangle } from "./scene.mjs";

export const ORIGIN = { x: 0, y: 0, angle: 0 };

export const turned = ([x, y], angle) => [
  x * Math.cos(angle) - y * Math.sin(angle),
  x * Math.sin(angle) + y * Math.cos(angle),
];

export function toWorld({ x, y, angle }, point) {
  const [dx, dy] = turned(point, angle);
  return [x + dx, y + dy];
}

export const toLocal = ({ x, y, angle }, point) => turned([point[0] - x, point[1] - y], -angle);

/** Where a part is, when its body is at `pose`. */
export function poseOfPart(pose, { x = 0, y = 0, angle = 0 }) {
  const [worldX, worldY] = toWorld(pose, [x, y]);
  return { x: worldX, y: worldY, angle: pose.angle + angle };
}

/** The distance between a joint's two anchors. */
export function span(world, { a, b, anchorA = [0, 0], anchorB = [0, 0] }) {
  const [from, to] = [toWorld(world.body(a), anchorA), b ? toWorld(world.body(b), anchorB) : anchorB];
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

function direction([ax, ay], [bx, by]) {
  const length = Math.hypot(bx - ax, by - ay);
  return length ? [(bx - ax) / length, (by - ay) / length] : [1, 0];
}

const sidesOf = (corners) => corners.map((corner, i) => direction(corner, corners[(i + 1) % corners.length]));

function isConvex(points) {
  const turns = sidesOf(points).map(([x, y], i, sides) => sides.at(i - 1)[0] * y - sides.at(i - 1)[1] * x);
  return turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0);
}

export function cornersOf({ shape, width, height, from, to, points }) {
  if (shape === "circle") return [[0, 0]];
  if (shape === "segment") return [from, to];
  if (shape === "box") return rectangle(-width / 2, -height / 2, width / 2, height / 2);
  return shape === "polygon" && isConvex(points) ? points : undefined;
}

/** The interval that a hull covers along an axis. */
export function extent({ corners, radius }, [axisX, axisY]) {
  const along = corners.map(([x, y]) => x * axisX + y * axisY);
  return { low: Math.min(...along) - radius, high: Math.max(...along) + radius };
}

/** A convex collider at a pose, as corners with a radius around them. Undefined for any other collider. */
export function hullOf(collider, pose) {
  const corners = cornersOf(collider)?.map((corner) => toWorld(pose, corner));
  if (!corners) return undefined;
  const hull = { corners, radius: collider.radius ?? 0 };
  const normals = sidesOf(corners).map(([x, y]) => [y, -x]);
  const widths = normals.map((normal) => extent(hull, normal)).map(({ low, high }) => high - low);
  return { ...hull, normals, innerRadius: Math.min(...widths) / 2 };
}

/** How deep two hulls lie in each other, by the separating axis test. Negative when they are apart. */
export function penetration(a, b) {
  const axes = [...a.normals, ...b.normals];
  // Rounded corners can be nearest along the line that joins them.
  if (a.radius || b.radius) for (const corner of a.corners) axes.push(...b.corners.map((to) => direction(corner, to)));
  const depths = axes.map((axis) => {
    const [ofA, ofB] = [extent(a, axis), extent(b, axis)];
    return Math.min(ofA.high - ofB.low, ofB.high - ofA.low);
  });
  return Math.min(...depths);
}
