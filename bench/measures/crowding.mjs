// Many shapes at one point, as an emitter makes them: the first tick, against the same shapes spread out.
import { circle, dynamic, fixed, material, range, scene } from "../scene.mjs";
import { timeCarom, timeRatio } from "./tools.mjs";

const [disc, surface] = [circle(0.1), material()];
const KINDS = [
  { kind: "static", count: 4000, limit: 10, make: (_, x) => fixed(disc, surface, { x }) },
  {
    kind: "masked",
    count: 4000,
    limit: 10,
    make: (name, x) => dynamic(name, { ...disc, layer: 2, mask: 1 }, surface, { x, vx: 1, vy: 1 }),
  },
  { kind: "solid", count: 2000, limit: 100, make: (name, x) => dynamic(name, disc, surface, { x }) },
];

export const crowding = {
  name: "crowding",
  async run(scale) {
    const rows = [];
    for (const { kind, count, limit, make } of KINDS) {
      const spaced = (pitch) => {
        const shapes = range(Math.ceil(count * scale)).map((i) => make(`shape${i}`, pitch * i));
        return { scene: scene([...shapes, dynamic("bystander", disc, surface, { x: -5, y: 3 })], { g: 9.8 }) };
      };
      const { together, spread } = await timeCarom(
        { together: spaced(0), spread: spaced(1) },
        { warmup: 0, rounds: 1, ticksPerRound: 1, inspect: "report" },
      );
      rows.push(
        timeRatio(`${Math.ceil(count * scale)} ${kind} discs at one point / spread out`, together, spread, limit),
      );
    }
    return rows;
  },
};
