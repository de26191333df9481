import { createSimulation, defineComponent, definePlugin, Force, Mass, Material } from "carom";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Timeline } from "../../src/lab/timeline.ts";
import { ball, court, floor, repeat } from "./scenes.ts";

const push = (newtons) =>
  definePlugin({
    name: "push",
    systems: [
      {
        phase: "forces",
        run(world) {
          for (const e of world.query(Mass)) world.columns(Force).x[e] += newtons * world.random();
        },
      },
    ],
  });

function open(scene = court, options = {}) {
  const sim = createSimulation(scene);
  const timeline = new Timeline(sim, options);
  /** The hash of each tick, after its edits. */
  const hashes = [];
  const play = (ticks) => {
    repeat(ticks, () => {
      hashes[sim.tick] = sim.hash();
      expect(timeline.step()).toBe(true);
    });
    hashes[sim.tick] = sim.hash();
  };
  return { sim, timeline, hashes, play };
}

const ACTIONS = [
  (sim, n) => sim.input({ keys: [["KeyW", "KeyA", "KeyD"][n % 3]] }),
  (sim) => sim.input({ keys: [] }),
  (sim, n) => sim.input({ pointer: { x: n / 50, y: 0.1, down: n % 2 === 0 } }),
  (sim, n) => sim.set("player", { material: { restitution: n / 50 } }),
  (sim, n) => sim.configure("gravity", { y: -1 - n / 4 }),
  (sim, n) => sim.spawn(ball(undefined, 0.5, 3 + n / 4)),
  (sim) => sim.remove(sim.spawn(ball(undefined, 0, 9))),
  (sim, n) => sim.use(push(n / 10)),
];

test("after any inputs, edits, swaps and rewinds, every tick comes back exact, by seeking and by playing", () => {
  const move = fc.record({ action: fc.nat(ACTIONS.length - 1), n: fc.nat(45), back: fc.constantFrom(0, 0, 0, 7, 40) });
  const property = fc.property(fc.array(move, { minLength: 3, maxLength: 8 }), (moves) => {
    const { sim, timeline, hashes, play } = open();
    for (const { action, n, back } of moves) {
      timeline.seek(sim.tick - back);
      ACTIONS[action](sim, n);
      play(n);
    }
    play(timeline.last - sim.tick);
    for (let tick = timeline.last; tick >= 0; tick -= 7) {
      timeline.seek(tick);
      expect([sim.tick, sim.hash()]).toEqual([tick, hashes[tick]]);
    }
    while (sim.tick < timeline.last) {
      timeline.step();
      expect(sim.hash()).toBe(hashes[sim.tick]);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 25 });
});

test("scrubbing back and playing on past the end matches a run that never looked back", () => {
  const { sim, timeline, play } = open();
  const unbroken = createSimulation(court);
  for (const keys of [["KeyW"], ["KeyD"]]) {
    sim.input({ keys });
    play(50);
    unbroken.input({ keys });
    unbroken.step(50);
  }
  timeline.seek(13);
  play(187);
  unbroken.step(100);
  expect(sim.hash()).toBe(unbroken.hash());
});

test("in the past, a hovering pointer keeps the future, and a press or an edit drops it", () => {
  const { sim, timeline, hashes, play } = open();
  sim.input({ pointer: { x: 0, y: 0.5, down: true } });
  play(40);
  sim.input({ pointer: { down: false } });
  play(60);
  timeline.seek(10);
  sim.input({ pointer: { x: 5, y: 5, down: false } });
  repeat(50, () => timeline.step());
  expect([timeline.last, sim.hash()]).toEqual([100, hashes[60]]);
  sim.input({ keys: ["KeyW"] });
  expect(timeline.last).toBe(60);
  timeline.seek(20);
  sim.remove("ball 1");
  expect(timeline.last).toBe(20);
  expect(timeline.marks.every(({ tick }) => tick <= 20)).toBe(true);
});

test("a listener's edits are replayed once, and seeking is not news to it", () => {
  const { sim, timeline, hashes, play } = open({ entities: [floor, ball("ball", 0, 1)] });
  let heard = 0;
  sim.on("impact", () => sim.set("ball", { velocity: { x: ++heard } }));
  play(150);
  const before = heard;
  timeline.seek(3);
  timeline.seek(100);
  expect(sim.hash()).toBe(hashes[100]);
  timeline.seek(0);
  repeat(150, () => timeline.step());
  expect(before).toBeGreaterThan(1);
  expect([heard, sim.hash()]).toEqual([before, hashes[150]]);
});

test("steps and restores from outside become part of the record", () => {
  const { sim, timeline, hashes, play } = open();
  play(20);
  const saved = sim.snapshot();
  sim.step(45);
  play(10);
  timeline.seek(5);
  timeline.seek(70);
  expect(sim.hash()).toBe(hashes[70]);
  sim.restore(saved);
  play(5);
  expect(timeline.last).toBe(25);
  timeline.seek(22);
  expect(sim.hash()).toBe(hashes[22]);
});

test("impacts are marked at their ticks, and the last one follows the playhead", () => {
  const { timeline, play } = open({ entities: [floor, ball("ball", 0, 2.1)] });
  play(110);
  const fall = Math.sqrt(4 / 9.8);
  expect(timeline.marks.map(({ tick }) => tick)).toEqual([fall, fall * 2.6].map((time) => Math.ceil(60 * time)));
  expect(timeline.marks[0].energyLost).toBeCloseTo(19.6 * (1 - 0.64), 6);
  timeline.seek(50);
  expect(timeline.lastImpact("ball")).toMatchObject({ other: "floor", tick: 39, restitution: 0.8 });
  timeline.seek(38);
  expect(timeline.lastImpact("ball")).toBeUndefined();
});

test("memory stays within its bound, and what is left is exact", () => {
  const mostBytes = 200_000;
  const { sim, timeline, hashes, play } = open(court, { mostBytes });
  repeat(300, (i) => {
    sim.input({ pointer: { x: i } });
    play(10);
    expect(timeline.bytes).toBeLessThanOrEqual(mostBytes);
  });
  expect(timeline.first).toBeGreaterThan(0);
  expect(timeline.last - timeline.first).toBeGreaterThan(60);
  timeline.seek(0);
  expect([sim.tick, sim.hash()]).toEqual([timeline.first, hashes[timeline.first]]);
  timeline.seek(timeline.first + 47);
  expect(sim.hash()).toBe(hashes[sim.tick]);
});

test("a loop repeats the recorded input, with what was tuned holding from its start", () => {
  const { sim, timeline, hashes, play } = open();
  const drive = (target, run, tuning) => {
    run(20);
    tuning?.();
    run(10);
    target.input({ keys: ["KeyD"] });
    run(20);
    target.input({ keys: [] });
    run(40);
  };
  const pass = () => {
    do timeline.step();
    while (sim.tick < 90);
  };
  drive(sim, play);
  timeline.loop = { from: 20, to: 90 };
  pass();
  expect(sim.hash()).toBe(hashes[90]);

  repeat(20, () => timeline.step());
  for (const restitution of [0.5, 0.3]) sim.set("player", { material: { restitution } });
  sim.input({ pointer: { x: 3 } });
  pass();
  const fresh = createSimulation(court);
  drive(
    fresh,
    (ticks) => fresh.step(ticks),
    () => fresh.set("player", { material: { restitution: 0.3 } }),
  );
  repeat(2, () => {
    pass();
    expect(sim.get("player", Material).restitution).toBe(0.3);
    expect(sim.body("player")).toEqual(fresh.body("player"));
    expect(sim.body("ball 3")).toEqual(fresh.body("ball 3"));
  });
});

test("the past can be visited after a swap changes a plugin's fields and state, and branches take the new code", () => {
  const version = (fields, step) => {
    const Odometer = defineComponent("odometer", fields);
    const run = (world, { state }) => {
      state.ticks += step;
      for (const e of world.query(Odometer)) world.columns(Odometer).count[e] += step;
    };
    const plugin = { name: "odometer", components: [Odometer], state: () => ({ ticks: 0 }) };
    return { Odometer, plugin: definePlugin({ ...plugin, systems: [{ phase: "react", run }] }) };
  };
  const [first, second] = [
    version({ count: { default: 0 } }, 1),
    version({ count: { default: 0 }, more: { default: 1 } }, 100),
  ];
  const { sim, timeline, play } = open();
  const count = () => sim.get("player", second.Odometer).count;
  play(5);
  sim.use(first.plugin);
  sim.set("player", { odometer: {} });
  play(20);
  sim.use(second.plugin);
  play(5);
  timeline.seek(12);
  expect(count()).toBe(7);
  play(18);
  expect(count()).toBe(520);
  timeline.seek(12);
  sim.configure("gravity", { y: -5 });
  play(2);
  timeline.seek(13);
  expect(count()).toBe(107);
  timeline.seek(2);
  sim.configure("gravity", { y: -1 });
  expect(sim.systems.map(({ name }) => name)).toContain("odometer");
});

test("in a crowded world, hits are listed from the moment that one is asked for", () => {
  const rain = { ...ball("drop", 0, 0.6), repeat: { count: 100, step: [0.3, 0] } };
  const { timeline, play } = open({ entities: [floor, rain] });
  play(25);
  expect(timeline.marks.map(({ count }) => count)).toEqual([100]);
  expect(timeline.lastImpact("drop-7")).toBeUndefined();
  play(30);
  expect(timeline.lastImpact("drop-7")).toMatchObject({ other: "floor", tick: timeline.marks[1].tick });
});
