// What holds for any scene, tried on seeded random ones. CAROM_SEEDS=500 makes a longer search.
import { createSimulation } from "carom";
import { describe, expect, test } from "vitest";
import { expectFields, G, random, range, record, run, simulate, speedOf, weightless } from "./kit.ts";
import { bodiesOf, energy, momentum, sum } from "./mechanics.ts";
import { ROOM, randomBodies, randomRoom } from "./scenes.ts";

const seeds = range(Number(process.env.CAROM_SEEDS ?? 12));
/** From a longer search. */
const HARD_SEEDS = [15, 18, 24, 37, 46, 49];

function expectInRoom(sim, entities) {
  for (const { name, x, y, angle, vx, vy, spin } of bodiesOf(sim, entities)) {
    const sound = Number.isFinite(angle + vx + vy + spin) && x > 0 && x < ROOM.width && y > 0 && y < ROOM.height;
    if (!sound) expect.fail(`${name} at tick ${sim.tick}: ${JSON.stringify(sim.body(name))}`);
  }
}

/** Energy never climbs more than 0.5% of its start above the lowest that it has been. */
function expectNoGain(entities, g, seconds = 5) {
  const sim = simulate(entities, { g });
  const start = energy(sim, entities, g);
  let [lowest, climb] = [start, 0];
  run(sim, seconds, () => {
    const now = energy(sim, entities, g);
    lowest = Math.min(lowest, now);
    climb = Math.max(climb, now - lowest);
    expectInRoom(sim, entities);
  });
  expect(climb / start).toBeLessThan(0.005);
}

describe.each([
  ["loose", false],
  ["jointed", true],
])("%s bodies of all shapes", (_, jointed) => {
  test.each(seeds)("stay in the room and gain no energy as they settle (seed %d)", (seed) => {
    expectNoGain(randomRoom(seed, { jointed }), G);
  });

  test.each(seeds)("stay in the room and gain no energy when perfectly elastic (seed %d)", (seed) => {
    expectNoGain(randomRoom(seed, { jointed, elastic: true }), seed % 3 ? 0 : G);
  });

  test.each([...new Set([...seeds, ...HARD_SEEDS])])(
    "stay in the room and gain no energy when thrown hard (seed %d)",
    (seed) => {
      for (const speed of [10, 60]) expectNoGain(randomRoom(seed, { jointed, speed }), G, 1.5);
    },
  );

  test.each(seeds)("keep their momentum with no outside force (seed %d)", (seed) => {
    const entities = randomBodies(seed, { jointed });
    // Aimed at the middle, so that they meet.
    for (const { position, velocity } of entities.filter(({ mass }) => mass)) {
      velocity.x += 2 * (ROOM.width / 2 - position.x);
      velocity.y += 2 * (ROOM.height / 2 - position.y);
    }
    const sim = weightless(entities);
    const impacts = record(sim, "impact");
    const start = momentum(sim, entities);
    const scale = sum(bodiesOf(sim, entities), (body) => body.kg * speedOf(body));
    const end = momentum(run(sim, 2), entities);
    expect(impacts.length).toBeGreaterThan(0);
    expectFields(end, { x: start.x, y: start.y }, 1e-9 * scale);
    // The lever is about a metre.
    expectFields(end, { angular: start.angular }, 0.005 * scale);
  });

  test.each(seeds)("go on the same after a restore or a fork (seed %d)", (seed) => {
    const entities = randomRoom(seed, { jointed });
    const sim = simulate(entities);
    sim.step(Math.floor(random(seed)(1, 150)));
    const [saved, fork, restored] = [sim.snapshot(), sim.fork(), run(simulate(entities), 0.3)];
    restored.restore(saved);
    const unbroken = run(simulate(entities), sim.time + 1).hash();
    expect([sim, fork, restored].map((each) => run(each, 1).hash())).toEqual([unbroken, unbroken, unbroken]);
  });
});

test.each(seeds)("a saved scene holds the same bodies and joints (seed %d)", (seed) => {
  const entities = randomRoom(seed);
  const sim = run(simulate(entities), 0.5);
  const loaded = createSimulation(JSON.parse(JSON.stringify(sim.toScene())));
  expect(loaded.toScene()).toEqual(sim.toScene());
  for (const { name } of entities.filter(({ mass }) => mass)) expectFields(loaded.body(name), sim.body(name), 0);
});
