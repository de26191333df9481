// What is timed. Each activity takes { world, scene, another } and its options, and gives `tick()`, which is timed.
// It may add `beforeRound(round)`, which is not, and `report()` or `outcome()`, which show what came of it.
import { play, scenes } from "../scenes/index.mjs";

const dynamicOf = ({ entities }) => entities.filter(({ mass }) => mass);

const steps = ({ world }) => ({ tick: world.step });

const scripted = ({ world }, { name }) =>
  play(
    scenes.find((scene) => scene.name === name),
    world,
  );

/** Before each of `rounds`, throws every body straight away from a point. */
const blasts = ({ world, scene }, { centre, speed, rounds }) => ({
  tick: world.step,
  beforeRound(round) {
    if (!rounds.includes(round)) return;
    for (const { name } of dynamicOf(scene)) {
      const { x, y } = world.body(name);
      const [dx, dy] = [x - centre[0], y - centre[1]];
      const distance = Math.hypot(dx, dy);
      world.setVelocity(name, (speed * dx) / distance, (speed * dy) / distance);
    }
  },
});

/** Casts each of `lines` after a step, or with `still` in place of one. */
function rays({ world }, { lines, still }) {
  let hits = 0;
  return {
    tick() {
      if (!still) world.step();
      hits = 0;
      for (const [from, to] of lines) if (world.raycast(from, to) !== undefined) hits++;
    },
    report: () => hits,
  };
}

/** Asks each of `names` for its contacts, in a world that has settled. */
function contacts({ world: { simulation } }, { names }) {
  simulation.step(10);
  let found = 0;
  return {
    tick() {
      found = 0;
      for (const name of names) found += simulation.contacts(name).length;
    },
    report: () => found,
  };
}

/** Before each step, swaps `count` bodies for new ones in the same state, so that the motion stays comparable. */
function churn({ world: { simulation }, scene }, { count }) {
  const slots = dynamicOf(scene);
  const names = slots.map(({ name }) => name);
  let next = 0;
  function tick() {
    for (let i = 0; i < count; i++) {
      // A prime stride scatters the swaps over the scene.
      next = (next + 7919) % slots.length;
      const { x, y, angle, vx, vy, spin } = simulation.body(names[next]);
      const { mass, material, collider } = slots[next];
      simulation.remove(names[next]);
      const position = { x, y, angle };
      names[next] = simulation.spawn({ position, velocity: { x: vx, y: vy, spin }, mass, material, collider });
    }
    simulation.step();
  }
  return { tick };
}

/** Before each step, pushes one body to and fro, as a player's keys do. */
function pushes({ world: { simulation } }, { name }) {
  function tick() {
    const sign = simulation.tick % 2 ? 1 : -1;
    simulation.applyImpulse(name, [sign * 0.01, 0]);
    simulation.applyForce(name, [sign, 0]);
    simulation.step();
  }
  return { tick };
}

/** Steps one of two equal worlds, and changes over every so many ticks. */
function twoWorlds({ world, another }, { ticks }) {
  const worlds = [world, another()];
  let done = 0;
  return { tick: () => worlds[Math.floor(done++ / ticks) % 2].step() };
}

/** Takes a snapshot after each step, and reports the milliseconds that each took. */
function snapshots({ world: { simulation } }) {
  const times = [];
  return {
    tick() {
      simulation.step();
      const start = performance.now();
      simulation.snapshot();
      times.push(performance.now() - start);
    },
    report: () => times,
  };
}

const bursts = ({ world }, { ticks }) => ({
  tick() {
    for (let i = 0; i < ticks; i++) world.step();
  },
});

/** Runs `ticks` steps as rollback netcode does: from a restore, and with a snapshot after each. */
function rollback({ world: { simulation } }, { ticks }) {
  let start = simulation.snapshot();
  return {
    tick() {
      simulation.restore(start);
      for (let i = 0; i < ticks; i++) {
        simulation.step(1, { silent: true });
        const saved = simulation.snapshot();
        if (i === 0) start = saved;
      }
    },
  };
}

export const activities = {
  steps,
  scripted,
  blasts,
  rays,
  contacts,
  churn,
  pushes,
  twoWorlds,
  snapshots,
  bursts,
  rollback,
};
