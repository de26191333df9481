// The physics takes in only what has changed: rows, forces and mechanisms. That must come to the same as taking in all.
import {
  Collider,
  createSimulation,
  definePlugin,
  Force,
  Hinge,
  Mass,
  Material,
  Part,
  Position,
  Velocity,
} from "carom";
import { expect, test } from "vitest";
import { box, dynamic, material, plane, range } from "../../../bench/scene.mjs";
import { dice, familyOf } from "./families.mjs";
import { namesOf } from "./properties.mjs";

const wood = material({ mu: 0.6 });

/** Few values, so that a write often puts back what a cell held before. */
const WRITES = [
  [Velocity, "x", [0, 1]],
  [Velocity, "spin", [0, 2]],
  [Position, "angle", [0, 0.1]],
  [Mass, "kg", [1, 3]],
  [Mass, "linearDamping", [0, 1]],
  [Material, "restitution", [0, 0.7]],
  [Collider, "radius", [0.1, 0.12]],
  [Collider, "group", ["", "ghosts"]],
  [Part, "x", [0, 0.2]],
  [Hinge, "maxTorque", [0, 5]],
  [Hinge, "restAngle", [0, Number.NaN]],
];

/** Its last write of a tick is still to be taken in when the tick ends. */
const scribbler = (seed) =>
  definePlugin({
    name: "scribbler",
    systems: ["input", "react"].map((phase, turn) => ({
      name: phase === "input" ? "early" : "late",
      phase,
      run(world) {
        const { pick } = dice(1000 * seed + 2 * world.tick + turn);
        for (const [component, field, values] of [pick(WRITES), pick(WRITES)]) {
          const e = pick(Array.from(world.query(component)).slice(-3));
          if (e !== undefined) world.columns(component)[field][e] = pick(values);
        }
      },
    })),
  });

test.each(range(24))(
  "random writes to columns act as they do in a world that is made anew each tick (seed %d)",
  (seed) => {
    const { entities } = familyOf(seed);
    const live = createSimulation({ entities }, { plugins: [scribbler(seed)] });
    const { pick, whole } = dice(seed);
    const props = entities.filter(({ mass }) => mass).slice(-3);
    let fresh = live.fork();
    for (let tick = 0; tick < 90; tick++) {
      const [{ name }, kind] = [pick(props), whole(0, 5)];
      // A fork has no record of earlier writes, and so looks at every row.
      fresh = fresh.fork();
      for (const sim of [live, fresh]) {
        if (kind === 0) sim.set(name, { velocity: { x: 1 }, mass: { kg: 2 } });
        if (kind === 1) sim.applyImpulse(name, [0, 1]);
        if (kind === 2) sim.restore(sim.snapshot());
        if (kind === 3) for (const i of range(10)) sim.spawn({ position: { x: -9 - i, y: tick } });
        sim.step();
      }
      expect(live.hash(), `tick ${tick}`).toBe(fresh.hash());
    }
  },
);

test("a velocity that a system sets to the same value in every tick holds", () => {
  const run = (world) => {
    world.columns(Velocity).y[world.indexOf("ball")] = 0;
  };
  const hover = definePlugin({ name: "hover", systems: [{ phase: "input", run }] });
  const entities = [{ name: "ball", position: {}, mass: {}, collider: { radius: 1 } }];
  const sim = createSimulation({ entities }, { plugins: [hover] });
  sim.step(60);
  expect(sim.body("ball").vy).toBeCloseTo(-9.8 / 60, 12);
});

test.each(range(8))("pushes in any phase act as they do where every force is worked out anew (seed %d)", (seed) => {
  const entities = [plane(wood), ...range(4).map((i) => dynamic(`crate${i}`, box(0.5), wood, { x: 2 * i, y: 0.25 }))];
  function push(world, turn) {
    const { pick, between } = dice(1000 * seed + 8 * world.tick + turn);
    if (between() > 0.01) return;
    const [verb, size] = pick([
      ["applyForce", 60],
      ["applyImpulse", 1],
    ]);
    world[verb](`crate${pick(range(4))}`, [between(-size, size), size]);
  }
  const systems = ["input", "motion", "contact", "react"].map((phase, turn) => ({
    name: `push-${phase}`,
    phase,
    run: (world) => push(world, turn),
  }));
  const pusher = definePlugin({ name: "pusher", systems });
  const meddler = definePlugin({
    name: "meddler",
    systems: [{ phase: "input", run: (world) => void world.columns(Force) }],
  });
  const settings = { drag: { linear: seed % 2 ? 0.1 : 0 } };
  const sims = [[pusher], [pusher, meddler]].map((plugins) => createSimulation({ entities, settings }, { plugins }));
  const states = sims.map((sim) =>
    range(600).map((tick) => {
      push(sim, 4);
      if (tick % 7 === 0) sim.restore(sim.snapshot());
      sim.step();
      return range(4).map((i) => sim.body(`crate${i}`));
    }),
  );
  expect(states[0]).toEqual(states[1]);
  expect(states[0].at(-1)).not.toEqual(states[0][0]);
});

test.each(range(12))(
  "joints that come and go far away change no bit of a machine that is edited too (seed %d)",
  (seed) => {
    const { entities } = familyOf(seed);
    const far = range(3).map((i) => dynamic(`far${i}`, box(0.2), wood, { x: 500 + i }));
    const [calm, busy] = range(2).map(() => createSimulation({ entities: [...entities, ...far] }));
    const [{ pick, between }, names] = [dice(seed), namesOf(entities)];
    for (let tick = 0; tick < 150; tick++) {
      const [name, kg] = [pick(names), between(1, 2)];
      // So many that the list of mechanisms is packed several times.
      for (const i of range(10)) busy.spawn({ name: `tie${i}`, rope: { a: `far${i % 3}`, b: `far${(i + 1) % 3}` } });
      for (const sim of [calm, busy]) {
        if (tick % 5 === 0) sim.set(name, { mass: { kg } });
        sim.step();
      }
      for (const i of range(10)) busy.remove(`tie${i}`);
    }
    expect(names.map((name) => busy.body(name))).toEqual(names.map((name) => calm.body(name)));
  },
);

test.each([0.01, 0.1])(
  "under a drag of %d, a sleeper that a write to its joint wakes goes on as in a fork",
  (linear) => {
    const bob = dynamic("bob", box(0.2), wood, { y: -1, vx: 0.5, linearDamping: 4, spinDamping: 4 });
    const run = (world) => {
      if (world.tick === 600) world.columns(Hinge).lower[world.query(Hinge)[0]] = -1;
    };
    const plugins = [definePlugin({ name: "meddler", systems: [{ phase: "input", run }] })];
    const entities = [bob, { hinge: { a: "bob", at: [0, 0] } }];
    const live = createSimulation({ entities, settings: { drag: { linear } } }, { plugins });
    live.step(600);
    expect(live.asleep("bob")).toBe(true);
    const fork = live.fork();
    for (const sim of [live, fork]) sim.step();
    expect(live.body("bob")).toEqual(fork.body("bob"));
  },
);
