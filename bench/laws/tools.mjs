// Shared by the laws: defining one, running a scene, and comparing numbers.
import { scene, TICK } from "../scene.mjs";

/** A law whose `measure` fills in whatever parameters the caller leaves out. */
export const law = (name, expects, tolerance, params, measure) => ({
  name,
  expects,
  tolerance,
  params,
  measure: (engine, overrides) => measure(engine, { ...params, ...overrides }),
});

/** Builds the scene, hands the world to `observe`, and frees it. Sleep is on unless the settings say otherwise. */
export function simulate(engine, entities, { unit, ...settings }, observe) {
  const world = engine.create(scene(entities, { sleep: true, ...settings }), { unit });
  const { dt = TICK } = world;
  try {
    return observe({
      body: (name) => world.body(name),
      /** Steps for `seconds`, calling `eachTick(time)`; stops early when that returns true. */
      run(seconds, eachTick) {
        for (let tick = 1; tick <= Math.round(seconds / dt); tick++) {
          world.step();
          if (eachTick?.(tick * dt) === true) return;
        }
      },
    });
  } finally {
    world.free();
  }
}

/** The states of one body at every tick, each with its time `t`. */
export function track(world, name, seconds) {
  const states = [];
  world.run(seconds, (t) => void states.push({ ...world.body(name), t }));
  return states;
}

export const radians = (degrees) => (degrees * Math.PI) / 180;
export const relative = (measured, expected) => Math.abs(measured / expected - 1);

/** The largest value; NaN if any is NaN or there are none. */
export const worst = (values) => (values.length ? values.reduce((a, b) => Math.max(a, b)) : NaN);

/** The largest miss among `{ name: [vx, vy] }`, as a share of `speed`. */
export const velocityError = (world, expected, speed) =>
  worst(
    Object.entries(expected).map(([name, [vx, vy]]) => {
      const body = world.body(name);
      return Math.hypot(body.vx - vx, body.vy - vy) / speed;
    }),
  );
