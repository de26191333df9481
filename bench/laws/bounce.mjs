// A ball dropped on the floor. `height` is the gap under the ball; `unit` multiplies every length and gravity.
import { circle, dynamic, material, plane } from "../scene.mjs";
import { law, relative, simulate, track, worst } from "./tools.mjs";

const drop = { height: 2, radius: 0.1, g: 9.8, unit: 1 };

function dropBall(engine, { height, radius, g, e, unit }, observe) {
  const ball = dynamic("ball", circle(radius * unit), material({ e }), { y: (height + radius) * unit });
  return simulate(engine, [plane(material({ e })), ball], { g: g * unit, unit }, observe);
}

/** Each apex comes from the energy at the last rising tick of its flight. A bounce that never happens has apex 0. */
function apexError(engine, params) {
  const { height, radius, g, e, bounces, unit } = params;
  const expected = Array.from({ length: bounces }, (_, n) => height * e ** (2 * n + 2));
  const duration = [height, ...expected].reduce((sum, apex) => sum + 2 * Math.sqrt((2 * apex) / g), 0);
  const apexes = [];
  dropBall(engine, params, (world) => {
    let before = world.body("ball");
    world.run(2 * duration, () => {
      const now = world.body("ball");
      if (before.vy > 0 && now.vy <= 0) apexes.push(before.y / unit - radius + (before.vy / unit) ** 2 / (2 * g));
      before = now;
      return apexes.length === bounces;
    });
  });
  return worst(expected.map((apex, n) => relative(apexes[n] ?? 0, apex)));
}

const apexLaw = (name, params) => law(name, "apex n = h e^(2n)", 1e-3, { ...drop, bounces: 5, ...params }, apexError);

const comesToRest = law(
  "comes-to-rest",
  "exactly still from 1.5 s after sqrt(2h/g) (1+e)/(1-e); the error is |gap| / r, or 1 if it moves",
  1e-2,
  { ...drop, e: 0.8, grace: 1.5, seconds: 10 },
  (engine, params) =>
    dropBall(engine, params, (world) => {
      const { height, radius, g, e, unit, grace, seconds } = params;
      world.run((Math.sqrt((2 * height) / g) * (1 + e)) / (1 - e) + grace);
      const rest = world.body("ball");
      const still = ({ x, y, angle, vx, vy, spin }) =>
        x === rest.x && y === rest.y && angle === rest.angle && vx === 0 && vy === 0 && spin === 0;
      return Math.max(relative(rest.y, radius * unit), [rest, ...track(world, "ball", seconds)].every(still) ? 0 : 1);
    }),
);

export const bounceLaws = [
  apexLaw("bounce-e0.95", { e: 0.95 }),
  apexLaw("bounce-e0.8", { e: 0.8 }),
  apexLaw("bounce-e0.6", { e: 0.6 }),
  apexLaw("bounce-e0.3", { e: 0.3, bounces: 2 }),
  apexLaw("bounce-forever", { e: 1, bounces: 100 }),
  apexLaw("bounce-trampoline", { e: 1.2 }),
  apexLaw("bounce-x100", { e: 0.8, unit: 100 }),
  apexLaw("bounce-x0.01", { e: 0.8, unit: 0.01 }),
  comesToRest,
];
