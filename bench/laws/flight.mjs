// Bodies that touch nothing.
import { circle, dynamic, material } from "../scene.mjs";
import { law, relative, simulate, track, worst } from "./tools.mjs";

const projectile = law(
  "projectile",
  "x = vx t, y = vy t - g t²/2",
  1e-6,
  { vx: 6, vy: 14, g: 9.8, seconds: 2 },
  (engine, { vx, vy, g, seconds }) =>
    simulate(engine, [dynamic("ball", circle(0.1), material(), { vx, vy })], { g }, (world) => {
      const { x, y, t } = track(world, "ball", seconds).at(-1);
      const expected = { x: vx * t, y: vy * t - (g * t * t) / 2 };
      return Math.hypot(x - expected.x, y - expected.y) / Math.hypot(expected.x, expected.y);
    }),
);

const quadraticDrag = law(
  "drag-quadratic",
  "v = vt tanh(g t / vt), vt = sqrt(2 m g / (rho Cd pi r²))",
  5e-3,
  { kg: 0.05, radius: 0.1, airDensity: 1.2, dragCoefficient: 0.47, g: 9.8, seconds: 4 },
  (engine, { kg, radius, airDensity, dragCoefficient, g, seconds }) => {
    const terminal = Math.sqrt((2 * kg * g) / (airDensity * dragCoefficient * Math.PI * radius ** 2));
    const ball = dynamic("ball", circle(radius), { ...material(), dragCoefficient }, { kg });
    return simulate(engine, [ball], { g, drag: { airDensity } }, (world) =>
      worst(track(world, "ball", seconds).map(({ vy, t }) => relative(-vy, terminal * Math.tanh((g * t) / terminal)))),
    );
  },
);

const linearDrag = law(
  "drag-linear",
  "v = v0 exp(-k t)",
  1e-3,
  { speed: 8, k: 1, seconds: 2 },
  (engine, { speed, k, seconds }) =>
    simulate(engine, [dynamic("ball", circle(0.1), material(), { vx: speed })], { drag: { linear: k } }, (world) =>
      worst(track(world, "ball", seconds).map(({ vx, t }) => relative(vx, speed * Math.exp(-k * t)))),
    ),
);

export const flightLaws = [projectile, quadraticDrag, linearDrag];
