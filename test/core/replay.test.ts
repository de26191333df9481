// Snapshots on the real engine, under random edits from outside and from a system.
import fc from "fast-check";
import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { Collider, createSimulation, definePlugin, Mass, Trail } from "../../src/index.ts";

const between = (low, high) => ({ random: [low, high] });

const BODY = {
  position: { x: between(-1, 1), y: between(0.3, 1.5) },
  velocity: { x: between(-2, 2) },
  mass: { density: between(5, 50) },
  material: { pick: ["rubber", "wood", "putty"] },
  collider: { pick: [{ radius: 0.1 }, { radius: 0.15 }, { shape: "box", width: 0.3, height: 0.2 }] },
};

const churn = definePlugin({
  name: "churn",
  state: () => ({ hits: 0 }),
  systems: [
    {
      phase: "react",
      run(world, { state }) {
        state.hits += world.events("impact").length + world.events("contactEnd").length;
        for (const { body } of world.events("enter")) if (world.indexOf(body) >= 0) world.remove(body);
        if (world.input.keys.length > world.previousInput.keys.length) world.spawn(BODY);
      },
    },
  ],
});

const options = { plugins: [churn] };
const wall = (side) => ({ position: { x: 1.5 * side, angle: (side * Math.PI) / 2 }, collider: { shape: "plane" } });
const scenery = [
  { collider: { shape: "plane" } },
  wall(1),
  wall(-1),
  { position: { x: 1.4 }, collider: { radius: 0.2, sensor: true } },
];
const create = (seed) => createSimulation({ seed, entities: [...scenery, { repeat: 8, ...BODY }] }, options);

const ACTIONS = {
  step: (sim, n) => sim.step(1 + (n % 12)),
  spawn: (sim) => sim.spawn({ ...BODY, trail: {} }),
  press: (sim, n) => sim.input({ keys: n % 2 ? ["KeyW"] : [], pointer: { x: 0, y: 0.1, down: n % 3 === 0 } }),
  gravity: (sim, n) => sim.configure("gravity", { y: -(n % 20) }),
  toggle: (sim, n) => sim.configure(["friction", "rest", "wind"][n % 3], { enabled: n % 2 === 0 }),
  remove: (sim, _, body) => body && sim.remove(body),
  material: (sim, _, body) => body && sim.set(body, { material: "ice" }),
  kick: (sim, _, body) => body && sim.set(body, { velocity: { y: 3 } }),
  freeze: (sim, _, body) => body && sim.remove(body, Mass),
  tie: (sim, n, body) => body && sim.spawn({ [["rod", "rope", "spring"][n % 3]]: { a: body, anchorB: [0, 2] } }),
};

/** Returns all that can be seen of the outcome. */
function perform(sim, [verb, n]) {
  const { world } = inspect(sim);
  const bodies = world.query(Mass);
  const heard = [];
  const offs = ["impact", "contactStart", "contactEnd", "enter", "exit"].map((type) =>
    sim.on(type, (event) => heard.push(event)),
  );
  ACTIONS[verb](sim, n, bodies.length > 0 ? world.nameOf(bodies[n % bodies.length]) : undefined);
  for (const off of offs) off();
  return { hash: sim.hash(), heard, indices: [...world.query(Collider)] };
}

const verb = fc.oneof(fc.constant("step"), fc.constantFrom(...Object.keys(ACTIONS)));
const script = fc.array(fc.tuple(verb, fc.noBias(fc.nat())), { minLength: 20, maxLength: 30 });
const numRuns = Number(process.env.FUZZ_RUNS ?? 8);

test("from any point, a fork and a restore into a fresh or a used world all match the unbroken run", () => {
  fc.assert(
    fc.property(fc.nat(), script, (seed, actions) => {
      const unbroken = create(seed);
      const wanted = actions.map((action) => perform(unbroken, action));
      const live = create(seed);
      actions.forEach((action, done) => {
        const saved = live.snapshot();
        const fresh = createSimulation({}, options);
        fresh.restore(structuredClone(saved));
        unbroken.restore(saved);
        const ahead = done % 10 ? done + 3 : actions.length;
        for (const copy of [live.fork(), fresh, unbroken]) {
          expect(actions.slice(done, ahead).map((next) => perform(copy, next))).toEqual(wanted.slice(done, ahead));
        }
        // Neither the copies nor a look may disturb the live world.
        live.contacts();
        live.queryBox([-2, 0], [2, 2]);
        inspect(live).previews();
        expect(perform(live, action)).toEqual(wanted[done]);
      });
    }),
    { seed: 1, numRuns, endOnFailure: true },
  );
});

test("a new entity inherits nothing from the one whose slot it takes", () => {
  const floor = { name: "floor", collider: { shape: "plane" } };
  const old = {
    name: "old",
    position: { y: 0.1 },
    mass: { kg: 9 },
    material: "putty",
    collider: { radius: 0.1 },
    trail: {},
  };
  const surface = fc.constantFrom("rubber", "ice", undefined);
  fc.assert(
    fc.property(fc.nat(90), fc.constantFrom("old", "new"), surface, fc.boolean(), (ticks, name, material, onFloor) => {
      const used = createSimulation({ entities: [floor, old, { rope: { a: "old", anchorB: [0, 1] } }] });
      used.step(ticks);
      used.remove("old");
      const paths = [used, createSimulation({ entities: [floor] })].map((sim) => {
        sim.spawn({
          name,
          position: { y: onFloor ? 0.1 : 0.5 },
          velocity: { x: 1 },
          mass: {},
          material,
          collider: { radius: 0.1 },
        });
        expect([inspect(sim).world.indexOf(name), sim.asleep(name), sim.get(name, Trail)]).toEqual([
          2,
          false,
          undefined,
        ]);
        return Array.from({ length: 40 }, () => {
          sim.step();
          return [sim.body(name), sim.toScene().entities];
        });
      });
      expect(paths[0]).toEqual(paths[1]);
    }),
    { seed: 2, numRuns: 2 * numRuns },
  );
});
