// Many contacts at once: stacks that must stand and gases that must keep their energy.
import { boxRows, circle, dynamic, gasInBox, material, plane, pyramidRows } from "../scene.mjs";
import { quality } from "../speed/quality.mjs";
import { law, relative, simulate, track, worst } from "./tools.mjs";

/** Judged by heights, so a stack that topples or flies apart fails too. */
const heavyOnLight = law(
  "heavy-on-light",
  "the balls rest at heights r and 3r; the error is overlap / r",
  5e-2,
  { ratio: 100, radius: 0.1, g: 9.8, settle: 1, seconds: 4 },
  (engine, { ratio, radius, g, settle, seconds }) => {
    const surface = material({ mu: 0.5 });
    const balls = [
      dynamic("light", circle(radius), surface, { y: radius }),
      dynamic("heavy", circle(radius), surface, { y: 3 * radius, kg: ratio }),
    ];
    return simulate(engine, [plane(surface), ...balls], { g, sleep: false }, (world) => {
      const errors = [];
      world.run(settle);
      world.run(seconds, () => {
        const [light, heavy] = [world.body("light").y / radius, world.body("heavy").y / radius];
        errors.push(Math.abs(light - 1), Math.abs(heavy - light - 2));
      });
      return worst(errors);
    });
  },
);

const gas = (name, tolerance, g) =>
  law(
    name,
    "sum of m v²/2 + I w²/2 + m g y is constant; the error is at least 1 if a ball escapes or none moves",
    tolerance,
    { count: 300, radius: 0.1, fill: 0.2, speed: 2, seed: 7, g, seconds: 30 },
    (engine, params) => {
      const { radius, g, seconds, giveUpAbove = Infinity } = params;
      const entities = gasInBox(params);
      const balls = entities.filter(({ mass }) => mass);
      return simulate(engine, entities, { g }, (world) => {
        const energyOf = ({ y, vx, vy, spin }) => (vx * vx + vy * vy) / 2 + (spin * radius) ** 2 / 4 + g * (y - radius);
        const energy = () => balls.reduce((sum, { name }) => sum + energyOf(world.body(name)), 0);
        const start = energy();
        let drift = 0;
        // A gas that has doubled its energy is blowing up, and can take minutes to finish.
        for (let second = 0; second < seconds && drift <= Math.min(1, giveUpAbove); second++) {
          world.run(1);
          drift = Math.max(drift, relative(energy(), start));
        }
        const moved = balls.some(({ name, position }) => Math.abs(world.body(name).x - position.x) > radius);
        return Math.max(drift, moved && !quality({ entities }, world).escaped ? 0 : 1);
      });
    },
  );

const stack = (name, params, rowsOf) =>
  law(
    name,
    "stands still; the error is the top box's drift / its size",
    1e-1,
    { size: 1, mu: 0.6, g: 9.8, seconds: 20, ...params },
    (engine, params) => {
      const { size, mu, g, seconds } = params;
      const boxes = boxRows(rowsOf(params), size, material({ mu }));
      const { name: top, position: start } = boxes.at(-1);
      const path = simulate(engine, [plane(material({ mu })), ...boxes], { g, sleep: false }, (world) =>
        track(world, top, seconds),
      );
      // The second half only: settling is allowed, leaning and sinking are not.
      return worst(path.slice(path.length >> 1).map(({ x, y }) => Math.hypot(x - start.x, y - start.y) / size));
    },
  );

// An elastic gas wants every impact to bounce, and is too slow to run under every other tuning.
const gasOptions = { bounceThreshold: [0, 0.01], linearSlop: [0.005], circleSides: [24] };
// Nothing in a pyramid is round or fast.
const pyramidOptions = { ccd: [false], circleSides: [24], bounceThreshold: [1] };

export const crowdLaws = [
  heavyOnLight,
  { ...gas("gas-energy", 1e-3, 0), options: gasOptions },
  { ...gas("gas-energy-gravity", 1e-2, 9.8), options: gasOptions },
  stack("tower", { height: 10 }, ({ height }) => Array(height).fill(1)),
  { ...stack("pyramid", { base: 20 }, ({ base }) => pyramidRows(base)), options: pyramidOptions },
];
