// Pendulums and springs, each tied to the world at the origin.
import { mean } from "../numbers.mjs";
import { box, circle, dynamic, material } from "../scene.mjs";
import { law, radians, relative, simulate, track } from "./tools.mjs";

/** 4 sqrt(L/g) K(sin(a/2)), with the elliptic integral K from the arithmetic-geometric mean. */
function pendulumPeriod(length, g, amplitude) {
  let [a, b] = [1, Math.cos(amplitude / 2)];
  for (let i = 0; i < 8; i++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  return (2 * Math.PI * Math.sqrt(length / g)) / a;
}

/** Mean time between the moments when x falls through `centre`, interpolated between ticks. */
function measuredPeriod(path, centre = 0) {
  const crossings = path
    .slice(1)
    .flatMap(({ x, t }, i) =>
      path[i].x > centre && x <= centre ? [t - ((t - path[i].t) * (centre - x)) / (path[i].x - x)] : [],
    );
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1);
}

/** Averaged over the last period, so that an integrator's ripple within a cycle does not count as drift. */
const lastPeriodMean = (path, period, value) => mean(path.slice(-Math.round(period / path[0].t)).map(value));

const follow = (engine, entities, g, seconds) =>
  simulate(engine, entities, { g }, (world) => track(world, "bob", seconds));
const anchored = { a: "bob", b: null, anchorA: [0, 0], anchorB: [0, 0] };

const rod = { length: 1, degrees: 60, g: 9.8 };

function swing(engine, { length, degrees, g }, seconds) {
  const bob = dynamic("bob", circle(length / 20), material(), {
    x: length * Math.sin(radians(degrees)),
    y: -length * Math.cos(radians(degrees)),
  });
  return follow(engine, [bob, { rod: { ...anchored, length } }], g, seconds);
}

const rodPeriod = law(
  "pendulum-period",
  "T = 4 sqrt(L/g) K(sin(a/2))",
  5e-3,
  { ...rod, periods: 3 },
  (engine, params) => {
    const period = pendulumPeriod(params.length, params.g, radians(params.degrees));
    return relative(measuredPeriod(swing(engine, params, (params.periods + 0.75) * period)), period);
  },
);

const rodEnergy = law(
  "pendulum-energy",
  "v²/2 + g (y + L) stays at g L (1 - cos(a))",
  1e-2,
  { ...rod, seconds: 60 },
  (engine, params) => {
    const { length, degrees, g, seconds } = params;
    const period = pendulumPeriod(length, g, radians(degrees));
    const path = swing(engine, params, seconds);
    if (!path.some(({ x }) => x < 0)) return 1;
    const energy = lastPeriodMean(path, period, ({ y, vx, vy }) => (vx * vx + vy * vy) / 2 + g * (y + length));
    return relative(energy, g * length * (1 - Math.cos(radians(degrees))));
  },
);

const spring = { kg: 1, stiffness: 40, length: 1, amplitude: 0.3 };
const springPeriodOf = ({ kg, stiffness }) => 2 * Math.PI * Math.sqrt(kg / stiffness);

function oscillate(engine, { kg, stiffness, length, amplitude }, seconds) {
  const bob = dynamic("bob", circle(length / 20), material(), { x: length + amplitude, kg });
  return follow(engine, [bob, { spring: { ...anchored, length, stiffness, damping: 0 } }], 0, seconds);
}

const springPeriod = law("spring-period", "T = 2 pi sqrt(m/k)", 5e-3, { ...spring, periods: 3 }, (engine, params) => {
  const period = springPeriodOf(params);
  return relative(measuredPeriod(oscillate(engine, params, (params.periods + 0.75) * period), params.length), period);
});

const springAmplitude = law(
  "spring-amplitude",
  "sqrt(x² + v² m/k) stays at the starting amplitude",
  1e-2,
  { ...spring, periods: 20 },
  (engine, params) => {
    const { length, amplitude, periods } = params;
    const period = springPeriodOf(params);
    const path = oscillate(engine, params, (periods + 1) * period);
    if (!path.some(({ x }) => x < length)) return 1;
    return relative(
      lastPeriodMean(path, period, ({ x, vx }) => Math.hypot(x - length, (vx * period) / (2 * Math.PI))),
      amplitude,
    );
  },
);

const plank = law(
  "hinge-period",
  "the period of a simple pendulum of length I / (m d), I taken about the hinge",
  5e-3,
  { length: 1, thickness: 0.1, degrees: 30, g: 9.8, periods: 3 },
  (engine, { length, thickness, degrees, g, periods }) => {
    const [angle, arm] = [radians(degrees), length / 2];
    const period = pendulumPeriod(((length ** 2 + thickness ** 2) / 12 + arm ** 2) / arm, g, angle);
    const bob = dynamic("bob", box(thickness, length), material(), {
      x: arm * Math.sin(angle),
      y: -arm * Math.cos(angle),
      angle,
    });
    return relative(
      measuredPeriod(
        follow(engine, [bob, { hinge: { ...anchored, anchorA: [0, arm] } }], g, (periods + 0.75) * period),
      ),
      period,
    );
  },
);

export const jointLaws = [rodPeriod, rodEnergy, springPeriod, springAmplitude, plank];
