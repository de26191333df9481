// Sliding, rolling and gripping. `k` is the inertia factor: I = k m r².
import { circle, dynamic, material, plane } from "../scene.mjs";
import { law, radians, relative, simulate, track, worst } from "./tools.mjs";

const ball = { radius: 0.1, g: 9.8 };

/** The path of a ball set on ground that descends to the right at `degrees`: distance `s` and speed `v` along it. */
function alongGround(
  engine,
  { radius, g, k = 0.5, degrees = 0, speed = 0, spin, fixedRotation, sleep = true, seconds, ...coefficients },
) {
  const [cos, sin] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
  const surface = material(coefficients);
  const state = {
    x: radius * sin,
    y: radius * cos,
    vx: speed * cos,
    vy: 0 - speed * sin,
    spin,
    inertiaFactor: k,
    fixedRotation,
  };
  const entities = [plane(surface, { angle: 0 - radians(degrees) }), dynamic("ball", circle(radius), surface, state)];
  const states = simulate(engine, entities, { g, sleep }, (world) => track(world, "ball", seconds));
  return states.map(({ x, y, vx, vy, spin, t }) => ({ s: x * cos - y * sin, v: vx * cos - vy * sin, spin, t }));
}

/** Mean acceleration over the last three quarters of a path. */
function acceleration(path) {
  const [first, last] = [path[path.length >> 2], path.at(-1)];
  return (last.v - first.v) / (last.t - first.t);
}

const slideStop = law(
  "slide-stop",
  "stops after v² / (2 mu g)",
  5e-3,
  { ...ball, speed: 4, mu: 0.3 },
  (engine, params) => {
    const { speed, mu, g } = params;
    const path = alongGround(engine, { ...params, fixedRotation: true, seconds: speed / (mu * g) + 1 });
    return relative(path.at(-1).s, speed ** 2 / (2 * mu * g));
  },
);

const slope = { ...ball, degrees: 25, mu: 0.3, muStatic: 0.6 };

const holds = law(
  "incline-holds",
  "stays put when mu_k < tan(a) < mu_s; the error is drift / r",
  1e-2,
  { ...slope, seconds: 10 },
  (engine, params) =>
    worst(
      alongGround(engine, { ...params, fixedRotation: true, sleep: false }).map(({ s }) => Math.abs(s) / params.radius),
    ),
);

const slides = law(
  "incline-slides",
  "once pushed, a = g (sin(a) - mu_k cos(a))",
  5e-3,
  { ...slope, speed: 0.5, seconds: 2 },
  (engine, params) => {
    const angle = radians(params.degrees);
    const path = alongGround(engine, { ...params, fixedRotation: true, sleep: false });
    return relative(acceleration(path), params.g * (Math.sin(angle) - params.mu * Math.cos(angle)));
  },
);

const skidToRoll = (k) =>
  law(
    `skid-to-roll-k${k}`,
    "ends up rolling at v0 / (1+k)",
    1e-3,
    { ...ball, speed: 4, mu: 0.3, k },
    (engine, params) => {
      const { speed, mu, g, k, radius } = params;
      const { v, spin } = alongGround(engine, { ...params, seconds: (speed * k) / ((1 + k) * mu * g) + 1 }).at(-1);
      return Math.max(relative(v, speed / (1 + k)), relative(-spin * radius, speed / (1 + k)));
    },
  );

const rollsDown = law(
  "incline-rolls",
  "a = g sin(a) / (1+k)",
  5e-3,
  { ...ball, degrees: 20, mu: 0.8, k: 0.4, seconds: 2 },
  (engine, params) =>
    relative(
      acceleration(alongGround(engine, params)),
      (params.g * Math.sin(radians(params.degrees))) / (1 + params.k),
    ),
);

const rollingResistance = law(
  "rolling-resistance",
  "stops after v² / 2a, a = mu_r g / (1+k)",
  1e-2,
  { ...ball, speed: 2, mu: 0.8, muRolling: 0.05, k: 0.4 },
  (engine, params) => {
    const { speed, muRolling, g, k, radius } = params;
    const braking = (muRolling * g) / (1 + k);
    const path = alongGround(engine, { ...params, spin: -speed / radius, seconds: speed / braking + 2 });
    return relative(path.at(-1).s, speed ** 2 / (2 * braking));
  },
);

/** Without gravity, so the only tangential impulse is the impact's. Also checks the spin it gives and the rebound. */
const obliqueBounce = (name, params) =>
  law(
    name,
    "tangential impulse / m = min(mu (1+e) |vn|, |vt| k/(1+k))",
    1e-3,
    { radius: 0.1, gap: 0.52, e: 0.7, k: 0.4, ...params },
    (engine, { radius, gap, e, k, mu, vt, vn }) => {
      const impulse = Math.min(mu * (1 + e) * vn, (vt * k) / (1 + k));
      const thrown = dynamic("ball", circle(radius), material({ e, mu }), {
        y: radius + gap,
        vx: vt,
        vy: -vn,
        inertiaFactor: k,
      });
      const { vx, vy, spin } = simulate(engine, [plane(material({ e, mu })), thrown], {}, (world) =>
        track(world, "ball", gap / vn + 0.5).at(-1),
      );
      return Math.max(relative(vt - vx, impulse), relative(-spin * k * radius, impulse), relative(vy, e * vn));
    },
  );

export const frictionLaws = [
  slideStop,
  holds,
  slides,
  skidToRoll(0.5),
  skidToRoll(0.4),
  rollsDown,
  rollingResistance,
  obliqueBounce("oblique-bounce-slips", { mu: 0.2, vt: 6, vn: 2 }),
  obliqueBounce("oblique-bounce-grips", { mu: 0.5, vt: 2, vn: 4 }),
];
