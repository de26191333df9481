// Snapshots leave out what has stayed at rest. The checked kernel also fails any snapshot that would miss a write.
import * as carom from "carom";
import { expect, test } from "vitest";
import { box, circle, fixed, material, range, solid } from "../../../bench/scene.mjs";
import { snapshotBytes } from "../../../src/core/inspect.ts";
import { editAtRandom } from "./edits.mjs";
import { dice, FAMILY_NAMES, familyOf } from "./families.mjs";

const { createSimulation, decodeSnapshot, encodeSnapshot } = carom;

const SEEDS = Number(process.env.CAROM_SEEDS ?? FAMILY_NAMES.length);
const ROUNDS = 60;

const wood = material({ mu: 0.5 });
/** A floor of tiles beneath the room, with a crate on every tenth. */
const scenery = (tiles) =>
  range(tiles).flatMap((x) => [
    fixed(box(1), wood, { x, y: -10 }),
    ...(x % 10 ? [] : [solid(`crate${x}`, box(0.8), wood, { x, y: -9.1 })]),
  ]);

/** What a round does follows from its number and the world, so that a restored world can play it again. */
function play(sim, seed, round, madeBefore) {
  const [roll, made] = [dice(1000 * seed + round), structuredClone(madeBefore)];
  const crate = `crate${10 * roll.whole(0, 19)}`;
  const edit = () => editAtRandom(carom, sim, roll, made);
  roll.pick([
    edit,
    edit,
    edit,
    () => sim.step(30),
    () => sim.spawn(solid(undefined, circle(0.1), wood, { x: sim.body(crate).x - 1, y: -9, vx: roll.between(5, 40) })),
    () => sim.applyImpulse(crate, [0, 2]),
    () => sim.configure("friction", { enabled: roll.between() < 0.8 }),
    () => {},
  ])();
  sim.step(roll.whole(0, 6));
  return made;
}

const stateOf = (sim) => JSON.stringify([sim.hash(), sim.contacts(), [...sim.query(carom.Mass)].map(asleep(sim))]);
const asleep = (sim) => (e) => sim.asleep(sim.nameOf(e));

test.each([...new Set([...range(SEEDS), 15, 46, 49])])(
  "any snapshot goes on bit for bit, through edits, sleep and waking (seed %d)",
  (seed) => {
    const { entities } = familyOf(seed);
    // Bodies drop off almost at once, and so are woken often.
    const scene = { settings: { rest: { threshold: 2, delay: 0.1 } }, entities: [...entities, ...scenery(200)] };
    const made = [{ props: entities.map(({ name }) => name).filter((name) => name?.startsWith("prop")), extras: [] }];
    const unbroken = createSimulation(scene);
    const states = range(ROUNDS).map((round) => {
      made.push(play(unbroken, seed, round, made[round]));
      return stateOf(unbroken);
    });

    const [roll, sims] = [dice(seed), [createSimulation(scene), createSimulation(scene)]];
    const saved = [sims[0].snapshot()];
    while (saved.length <= ROUNDS) {
      const sim = sims[Number(roll.between() < 0.2)];
      const from = roll.whole(roll.between() < 0.8 ? Math.max(0, saved.length - 3) : 0, saved.length - 1);
      sim.restore(roll.between() < 0.2 ? decodeSnapshot(encodeSnapshot(saved[from])) : saved[from]);
      for (let round = from, end = Math.min(ROUNDS, from + roll.whole(1, 6)); round < end; round++) {
        play(sim, seed, round, made[round]);
        saved[round + 1] = sim.snapshot();
        expect(stateOf(sim), `round ${round}, from ${from}`).toBe(states[round]);
      }
    }
  },
);

test("ten times the scenery and sleepers add under a fifth to what a snapshot does not share with the last", () => {
  const fresh = (tiles) => {
    const balls = range(20).map((i) => solid(`ball${i}`, circle(0.2), wood, { x: -5 - i, vx: -1 }));
    const sim = createSimulation({ entities: [...balls, ...scenery(tiles)] });
    sim.step(120);
    const first = sim.snapshot();
    sim.step();
    return snapshotBytes([first, sim.snapshot()]) - snapshotBytes(first);
  };
  expect(fresh(5000) / fresh(500)).toBeLessThan(1.2);
});

test("pushes that a snapshot holds give the same events in the same order after a restore", () => {
  const crates = ["crate30", "crate10", "crate20"];
  const eventsAfter = (restores) => {
    const sim = createSimulation({ entities: scenery(40) });
    sim.applyImpulse("crate0", [0, 0.1]);
    sim.step(120);
    for (const name of crates) sim.applyImpulse(name, [0, 2]);
    if (restores) sim.restore(sim.snapshot());
    const events = [];
    for (const kind of ["contactEnd", "contactStart", "impact"]) sim.on(kind, ({ a, b }) => events.push([kind, a, b]));
    sim.step(60);
    return [events, sim.contacts()];
  };
  expect(eventsAfter(false)[0].length).toBeGreaterThan(8);
  expect(eventsAfter(true)).toEqual(eventsAfter(false));
});
