import { definePlugin } from "carom";
import { expect, test } from "vitest";
import {
  ball,
  boxRows,
  floor,
  gasInBox,
  material,
  pyramidRows,
  range,
  record,
  run,
  SLEEPLESS,
  simulate,
  TICK,
  weightless,
} from "./kit.ts";
import { bodiesOf } from "./mechanics.ts";
import { poolBreak, randomRoom, topplingStack } from "./scenes.ts";

function hashesOf(sim, ticks) {
  const hashes = [sim.hash()];
  run(sim, ticks * TICK, () => hashes.push(sim.hash()));
  return hashes;
}

const pool = () => weightless(poolBreak(), { drag: { linear: 0.5 } });
const stack = () => simulate(topplingStack());

test.each([
  ["a break", pool],
  ["a toppling stack", stack],
])("%s can be restored at every tick", (_, create) => {
  const ticks = 240;
  const unbroken = hashesOf(create(), ticks);
  expect(new Set(unbroken).size).toBeGreaterThan(60);
  const [source, used] = [create(), create()];
  used.spawn(ball({ x: 0.3, y: 0.3, vx: 2 }));
  used.step(77);
  for (const tick of range(ticks)) {
    const saved = source.snapshot();
    const ahead = tick % 20 ? Math.min(5, ticks - tick) : ticks - tick;
    for (const sim of [create(), used]) {
      sim.restore(saved);
      expect(hashesOf(sim, ahead), `from tick ${tick}`).toEqual(unbroken.slice(tick, tick + ahead + 1));
    }
    source.step();
  }
  expect(source.hash()).toBe(unbroken.at(-1));
});

test("a preview of a break is the break, and leaves the live world alone", () => {
  const live = pool();
  live.step(3);
  const before = live.hash();
  const preview = run(live.fork(), 5);
  expect(live.hash()).toBe(before);
  run(live, 5);
  expect(preview.hash()).toBe(live.hash());
  expect(bodiesOf(preview, poolBreak())).toEqual(bodiesOf(live, poolBreak()));
});

test("worlds give the same results alone and interleaved", () => {
  const gas = () => weightless(gasInBox({ count: 400, radius: 0.1, fill: 0.3, speed: 2, seed: 1 }));
  const heap = () => simulate([floor({ mu: 0.5 }), ...boxRows(pyramidRows(12), 0.3, material({ mu: 0.5 }))], SLEEPLESS);
  const makers = [pool, stack, () => simulate(randomRoom(1)), gas, heap];
  const alone = makers.map((create) => run(create(), 2).hash());
  const sims = [];
  // Each world starts while the earlier ones are under way, so any shared storage has to grow beneath them.
  for (const round of range(120 + 10 * makers.length)) {
    if (round % 10 === 0 && sims.length < makers.length) sims.push(makers[sims.length]());
    for (const sim of sims) if (sim.tick < 120) sim.step();
  }
  expect(sims.map((sim) => sim.hash())).toEqual(alone);
});

test("a world may be stepped from inside another's system", () => {
  const inner = simulate(randomRoom(2));
  const systems = ["forces", "motion", "contact"].map((phase) => ({
    name: `nested-${phase}`,
    phase,
    run: () => inner.step(),
  }));
  const outer = run(simulate(randomRoom(3), { plugins: [definePlugin({ name: "nested", systems })] }), 1);
  expect(bodiesOf(outer, randomRoom(3))).toEqual(bodiesOf(run(simulate(randomRoom(3)), 1), randomRoom(3)));
  expect(inner.hash()).toBe(run(simulate(randomRoom(2)), inner.time).hash());
});

test("looking at a world does not change it", () => {
  const watched = simulate(randomRoom(4));
  for (const type of ["impact", "contactStart", "contactEnd"]) record(watched, type);
  function look() {
    watched.contacts();
    watched.queryBox([0, 0], [2, 2]);
    watched.raycast([0.1, 0.1], [3, 2]);
    watched.toScene();
    watched.snapshot();
  }
  look();
  expect(run(watched, 2, look).hash()).toBe(run(simulate(randomRoom(4)), 2).hash());
});
