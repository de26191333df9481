// Frictionless collisions without gravity. The gaps are chosen so that contact falls between two ticks.
import { circle, dynamic, fixed, material, segment } from "../scene.mjs";
import { law, simulate, velocityError } from "./tools.mjs";

/** Runs `balls` ({ name: state }) for `seconds`, then compares their velocities with `expected`, as a share of `speed`. */
function collide(engine, { radius, e, seconds, speed }, balls, expected) {
  const entities = Object.entries(balls).map(([name, state]) => dynamic(name, circle(radius), material({ e }), state));
  return simulate(engine, entities, {}, (world) => {
    world.run(seconds);
    return velocityError(world, expected, speed);
  });
}

function headOnError(engine, { radius, gap, e, kgA, kgB, vA, vB }) {
  const centre = (kgA * vA + kgB * vB) / (kgA + kgB);
  const [a, b] = [vA, vB].map((v) => centre - e * (v - centre));
  const balls = { a: { x: -gap - 2 * radius, vx: vA, kg: kgA }, b: { vx: vB, kg: kgB } };
  const speed = Math.max(Math.abs(a), Math.abs(b));
  return collide(engine, { radius, e, speed, seconds: gap / (vA - vB) + 0.25 }, balls, { a: [a, 0], b: [b, 0] });
}

const headOn = (name, tolerance, params) =>
  law(
    name,
    "v' = vc - e (v - vc), vc the centre of mass's velocity",
    tolerance,
    { radius: 0.1, gap: 1.03, kgA: 1, kgB: 3, vA: 3, vB: -1, ...params },
    headOnError,
  );

const shot = { radius: 0.1, gap: 1.03, speed: 3 };
const afterShot = ({ radius, gap, speed }) => ({ radius, speed, e: 1, seconds: (gap + 2 * radius) / speed + 0.5 });

const cut = law(
  "oblique-cut",
  "the target leaves along the line of centres at v cos(a), sin(a) = offset / 2r; the cue ball keeps the rest",
  1e-4,
  { ...shot, offsetShare: 0.5 },
  (engine, params) => {
    const { radius, gap, speed, offsetShare: sin } = params;
    const cos = Math.sqrt(1 - sin * sin);
    const target = [speed * cos * cos, speed * cos * sin];
    const balls = { cue: { x: -gap - 2 * radius * cos, y: -2 * radius * sin, vx: speed }, target: {} };
    return collide(engine, afterShot(params), balls, { target, cue: [speed - target[0], -target[1]] });
  },
);

const cradle = (incoming) =>
  law(
    `cradle-${incoming}`,
    "n balls in, n balls out at the same speed, the others at rest",
    1e-3,
    { ...shot, count: 5, incoming },
    (engine, params) => {
      const { radius, gap, speed, count, incoming } = params;
      const row = (each) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`b${i}`, each(i)]));
      const balls = row((i) => (i < incoming ? { x: 2 * radius * i - gap, vx: speed } : { x: 2 * radius * i }));
      return collide(
        engine,
        afterShot(params),
        balls,
        row((i) => [i < count - incoming ? 0 : speed, 0]),
      );
    },
  );

const split = law(
  "one-hits-two",
  "the cue ball returns at v/5; the pair leave at 2 sqrt(3) v/5, 30° to each side",
  1e-3,
  shot,
  (engine, params) => {
    const { radius, gap, speed } = params;
    const [forward, aside] = [(3 * speed) / 5, (Math.sqrt(3) * speed) / 5];
    const balls = { cue: { x: -gap - Math.sqrt(3) * radius, vx: speed }, left: { y: radius }, right: { y: -radius } };
    return collide(engine, afterShot(params), balls, {
      cue: [-speed / 5, 0],
      left: [forward, aside],
      right: [forward, -aside],
    });
  },
);

const fastWall = law(
  "fast-ball-wall",
  "rebounds from a bare segment at e v",
  1e-3,
  { radius: 0.1, gap: 25.3, speed: 1000, e: 0.8 },
  (engine, { radius, gap, speed, e }) => {
    const entities = [
      fixed(segment([0, -2], [0, 2]), material({ e })),
      dynamic("ball", circle(radius), material({ e }), { x: -gap - radius, vx: speed }),
    ];
    return simulate(engine, entities, {}, (world) => {
      world.run(gap / speed + 0.25);
      return Math.max(velocityError(world, { ball: [-e * speed, 0] }, e * speed), world.body("ball").x < 0 ? 0 : 1);
    });
  },
);

export const impactLaws = [
  headOn("head-on-e0.6", 1e-6, { e: 0.6 }),
  headOn("head-on-e1.05", 1e-6, { e: 1.05 }),
  cut,
  cradle(1),
  cradle(2),
  split,
  fastWall,
  headOn("fast-ball-ball", 1e-3, { e: 0.8, gap: 12.7, kgB: 1, vA: 500, vB: 0 }),
];
