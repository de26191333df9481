// Mass, energy and momentum, worked out from the scene and the bodies' states with no help from the engine.
import { span, toWorld } from "../../bench/geometry.mjs";

export { span, toLocal, toWorld, turned } from "../../bench/geometry.mjs";

function polygonProperties(points) {
  let [area, x, y, moment] = [0, 0, 0, 0];
  points.forEach(([ax, ay], i) => {
    const [bx, by] = points[(i + 1) % points.length];
    const triangle = (ax * by - ay * bx) / 2;
    area += triangle;
    x += (triangle * (ax + bx)) / 3;
    y += (triangle * (ay + by)) / 3;
    moment += (triangle * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by)) / 6;
  });
  const centre = [x / area, y / area];
  return { area: Math.abs(area), centre, gyration: moment / area - centre[0] ** 2 - centre[1] ** 2 };
}

function capsuleProperties(from, to, radius) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [middle, caps] = [2 * length, Math.PI * radius];
  const ofMiddle = (length ** 2 + 4 * radius ** 2) / 12;
  const ofCaps = radius ** 2 / 2 + length ** 2 / 4 + (4 * length * radius) / (3 * Math.PI);
  return {
    area: radius * (middle + caps),
    centre: [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2],
    gyration: (middle * ofMiddle + caps * ofCaps) / (middle + caps),
  };
}

/** Of a uniform shape. `gyration` is its moment of inertia about `centre`, per kilogram. */
export function shapeProperties({ shape, radius, width, height, from, to, points }) {
  if (shape === "circle") return { area: Math.PI * radius ** 2, centre: [0, 0], gyration: radius ** 2 / 2 };
  if (shape === "box") return { area: width * height, centre: [0, 0], gyration: (width ** 2 + height ** 2) / 12 };
  return shape === "segment" ? capsuleProperties(from, to, radius) : polygonProperties(points);
}

/** Every dynamic body's state, with x and y at its centre of mass. */
export const bodiesOf = (sim, entities) =>
  entities
    .filter(({ mass }) => mass)
    .map(({ name, mass: { kg }, collider }) => {
      const { centre, gyration } = shapeProperties(collider);
      const state = sim.body(name);
      const [x, y] = toWorld(state, centre);
      return { ...state, name, x, y, kg, inertia: kg * gyration };
    });

export const sum = (items, term) => items.reduce((total, item) => total + term(item), 0);

/** Kinetic, gravitational from y = 0, and that stored in springs. */
export function energy(sim, entities, g = 0) {
  const ofBody = ({ kg, inertia, y, vx, vy, spin }) =>
    (kg * (vx * vx + vy * vy) + inertia * spin * spin) / 2 + kg * g * y;
  const ofSpring = ({ spring }) => (spring ? (spring.stiffness * (span(sim, spring) - spring.length) ** 2) / 2 : 0);
  return sum(bodiesOf(sim, entities), ofBody) + sum(entities, ofSpring);
}

/** `angular` is about the origin. */
export function momentum(sim, entities) {
  const bodies = bodiesOf(sim, entities);
  return {
    x: sum(bodies, ({ kg, vx }) => kg * vx),
    y: sum(bodies, ({ kg, vy }) => kg * vy),
    angular: sum(bodies, ({ kg, inertia, x, y, vx, vy, spin }) => kg * (x * vy - y * vx) + inertia * spin),
  };
}
