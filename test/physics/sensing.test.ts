// Sensors, layers, contact events and queries.
import { definePlugin } from "carom";
import { describe, expect, test } from "vitest";
import {
  ball,
  box,
  circle,
  dynamic,
  expectFields,
  expectNear,
  expectWithin,
  fixed,
  floor,
  G,
  material,
  onSlope,
  polygon,
  record,
  run,
  runUntilAsleep,
  SLEEPLESS,
  segment,
  simulate,
  TICK,
  track,
  wall,
  weightless,
} from "./kit.ts";
import { energy, sum } from "./mechanics.ts";
import { poolBreak, randomRoom } from "./scenes.ts";

const sensor = (collider, position = {}) => ({ name: "sensor", position, collider: { ...collider, sensor: true } });
const pairOf = ({ a, b }) => [a, b].sort().join(" ");

describe("a sensor", () => {
  describe.each([
    ["box", box(0.01, 1)],
    ["circle", circle(0.005)],
    ["segment", segment([0, -1], [0, 1])],
    [
      "chain",
      {
        shape: "chain",
        points: [
          [0, -1],
          [0, 0],
          [0, 1],
        ],
      },
    ],
    [
      "concave polygon",
      polygon([
        [0, -1],
        [0.02, -1],
        [0.01, 0],
        [0.02, 1],
        [0, 1],
      ]),
    ],
  ])("that is a 1 cm %s", (_, shape) => {
    test.each([
      ["ball", circle(0.02)],
      ["box", box(0.04)],
    ])("sees a %s at 50 m/s once, and leaves its path alone", (_, collider) => {
      const bullet = dynamic("bullet", collider, material(), { x: -2.1, vx: 50 });
      const sim = weightless([bullet, sensor(shape)]);
      const events = [record(sim, "enter"), record(sim, "exit")];
      expect(track(sim, "bullet", 0.5)).toEqual(track(weightless([bullet]), "bullet", 0.5));
      for (const list of events) expect(list).toMatchObject([{ sensor: "sensor", body: "bullet" }]);
    });
  });

  test.each([
    [0.9, 1],
    [1.5, 0],
  ])("at x %d, by a wall at 1, sees a ball that rebounds within one tick %d times", (x, count) => {
    const sim = weightless([wall(1, { e: 1 }), sensor(box(0.01, 1), { x }), ball({ vx: 120 }, { e: 1 })]);
    const enters = record(sim, "enter");
    sim.step(3);
    expect(enters).toHaveLength(count);
  });

  test("keeps a body that falls asleep in it", () => {
    const sim = simulate([floor(), sensor(box(1)), ball({ y: 1 })]);
    const [enters, exits] = [record(sim, "enter"), record(sim, "exit")];
    run(runUntilAsleep(sim, "ball"), 1);
    expect([enters.length, exits.length]).toEqual([1, 0]);
    sim.remove("sensor");
    sim.step();
    expect(exits).toMatchObject([{ sensor: "sensor", body: "ball" }]);
  });

  test("that moves fast sees a sleeper", () => {
    const sim = runUntilAsleep(simulate([floor(), ball({ y: 0.1 })]), "ball");
    const events = [record(sim, "enter"), record(sim, "exit")];
    sim.spawn({ ...sensor(box(0.05), { x: -3, y: 0.1 }), velocity: { x: 100 } });
    run(sim, 0.2);
    for (const list of events) expect(list).toMatchObject([{ sensor: "sensor", body: "ball" }]);
    expectFields(sim.body("ball"), { x: 0, vx: 0 });
  });

  test("obeys its mask", () => {
    const sim = weightless([sensor({ ...box(1), mask: 2 }), ball({ x: -2, vx: 4 })]);
    const enters = record(sim, "enter");
    run(sim, 1);
    expect(enters).toEqual([]);
  });
});

test.each([
  [{ layer: 2, mask: 4 }, { layer: 4, mask: 2 }, true],
  [{ layer: 2, mask: 4 }, { layer: 4, mask: 1 }, false],
  [{ layer: 2, mask: 1 }, { layer: 4, mask: 2 }, false],
  [{ layer: 6, mask: 9 }, { layer: 24, mask: 5 }, true],
  [{ layer: 0x80000000 }, { mask: 0x80000000 }, true],
  [{ layer: 0 }, {}, false],
])("layers %o and %o collide: %s", (first, second, collide) => {
  for (const height of [0.1, 1]) {
    const sim = simulate([
      { collider: { shape: "plane", ...first } },
      dynamic("ball", { ...circle(0.1), ...second }, material(), { y: height }),
    ]);
    expect(run(sim, 1).body("ball").y > 0).toBe(collide);
  }
});

describe("contacts", () => {
  test("start and end once as a box slides over a table and off it", () => {
    const table = { name: "table", ...fixed(box(2, 0.2), material(), { y: -0.1 }) };
    const sim = simulate([table, dynamic("box", box(0.2), material(), { y: 0.1, vx: 2, fixedRotation: true })]);
    const [starts, ends] = [record(sim, "contactStart"), record(sim, "contactEnd")];
    run(sim, 1);
    expect([starts.map(pairOf), ends.map(pairOf)]).toEqual([["box table"], ["box table"]]);
    expectWithin(ends[0].time, 0.55, 2 * TICK);
  });

  test("outlast sleep, and end when a body is removed", () => {
    const sim = simulate([floor(), ball({ y: 0.1 })]);
    const ends = record(sim, "contactEnd");
    run(runUntilAsleep(sim, "ball"), 1);
    expect([ends, sim.contacts().map(pairOf)]).toEqual([[], ["ball floor"]]);
    sim.remove("ball");
    sim.step();
    expect([ends.map(pairOf), sim.contacts()]).toEqual([["ball floor"], []]);
  });

  test("give the place, the normal and the load", () => {
    const sim = run(simulate([floor({ mu: 0.4 }), ball({ x: 2, y: 0.1, kg: 3 }, { mu: 0.9 })], SLEEPLESS), 1);
    const [contact] = sim.contacts("ball");
    expect(contact).toMatchObject({ a: "ball", b: "floor" });
    expectFields(contact, { x: 2, y: 0, normalX: 0, normalY: -1, kineticFriction: 0.6 }, 0.001);
    expectNear(contact.normalForce, 3 * G);
    expectFields(sim.contacts("floor")[0], { normalY: 1 });
  });

  test.each([
    ["stuck", box(0.4, 0.2), 0.9],
    ["sliding", box(0.4, 0.2), 0.1],
    ["rolling", circle(0.1), 0.9],
    ["sliding", circle(0.1), 0.05],
  ])("tell %s on a slope", (state, collider, mu) => {
    const sim = run(simulate(onSlope(20, collider, 0.1, { mu })), 0.3);
    expect([...new Set(sim.contacts("body").map((contact) => contact.state))]).toEqual([state]);
  });

  test("are never ended twice or started twice in a busy scene", () => {
    const sim = simulate(randomRoom(5));
    const touching = new Set();
    sim.on("contactStart", (event) => {
      expect(touching).not.toContain(pairOf(event));
      touching.add(pairOf(event));
    });
    sim.on("contactEnd", (event) => expect(touching.delete(pairOf(event))).toBe(true));
    run(sim, 5);
    expect(touching.size).toBeGreaterThan(5);
    expect(touching).toEqual(new Set(sim.contacts().map(pairOf)));
  });

  test("impacts account for all the energy that loose bodies lose", () => {
    const entities = poolBreak();
    const sim = weightless(entities);
    const [start, impacts] = [energy(sim, entities), record(sim, "impact")];
    run(sim, 2);
    expectNear(
      sum(impacts, ({ energyLost }) => energyLost),
      start - energy(sim, entities),
    );
  });
});

describe("queries", () => {
  const shapes = () =>
    weightless([
      floor(),
      { name: "disc", position: { x: 0, y: 2 }, collider: { ...circle(0.5), layer: 2 }, mass: {} },
      { name: "diamond", position: { x: 2, y: 2, angle: Math.PI / 4 }, collider: box(Math.SQRT1_2) },
      { name: "capsule", position: { x: 4, y: 2 }, collider: segment([0, -0.5], [0, 0.5], 0.2) },
      {
        name: "notch",
        position: { x: 6, y: 2 },
        collider: polygon([
          [-1, -1],
          [1, -1],
          [1, 1],
          [0, 0],
          [-1, 1],
        ]),
      },
      {
        name: "chain",
        collider: {
          shape: "chain",
          points: [
            [8, 1],
            [9, 2],
            [10, 1],
          ],
        },
      },
      sensor(box(1), { x: -2, y: 2 }),
    ]);

  test.each([
    [[50, -3], ["floor"]],
    [[0.3, 2.3], ["disc"]],
    [[0.4, 2.4], []],
    [[2.45, 2], ["diamond"]],
    [[2.3, 2.3], []],
    [[4.1, 2.6], ["capsule"]],
    [[4.18, 2.68], []],
    [[6.8, 2.5], ["notch"]],
    [[6, 2.5], []],
    [[-2, 2], []],
  ])("the point %j is in %j", (point, names) => expect(shapes().queryPoint(point)).toEqual(names));

  test.each([
    [
      [-9, 1.9],
      [7.5, 2.1],
      ["capsule", "diamond", "disc", "notch"],
    ],
    [[1.7, 2.3], [0.4, 2.4], ["disc"]],
    [[0.4, 2.4], [1.7, 3], []],
    [[5.9, 2.3], [6.1, 2.9], []],
    [[8.9, 1.9], [9.1, 2.1], ["chain"]],
    [[20, -1], [21, 1], ["floor"]],
    [[1.99, 1.99], [2.01, 2.01], ["diamond"]],
  ])("the box from %j to %j meets %j", (corner, opposite, names) => {
    expect(shapes().queryBox(corner, opposite).sort()).toEqual(names);
  });

  const s = Math.SQRT1_2;
  test.each([
    ["disc", 0.3, 2.4, [0.6, 0.8]],
    ["diamond", 2.2, 2.3, [s, s]],
    ["capsule", 4, 2.7, [0, 1]],
    ["notch", 6.5, 2.5, [-s, s]],
    ["chain", 8.5, 1.5, [-s, s]],
    ["floor", -2, 0, [0, 1]],
  ])("a ray from above finds the %s", (name, x, y, [normalX, normalY]) => {
    const hit = shapes().raycast([x, 5], [x, -5]);
    expect(hit.name).toBe(name);
    expectFields(hit, { x, y, normalX, normalY, distance: 5 - y });
  });

  test("a ray stops at its end, and passes over the collider that it starts in", () => {
    const sim = shapes();
    expect(sim.raycast([0, 5], [0, 2.6])).toBeUndefined();
    expect(sim.raycast([0, 5], [0, 5])).toBeUndefined();
    expect(sim.raycast([0, 2], [9, 2]).name).toBe("diamond");
    expect(sim.raycast([5.2, 2.5], [9, 2.5])).toBeUndefined();
  });

  test("filters pick layers and sensors", () => {
    const sim = shapes();
    expect(sim.queryBox([-9, -9], [20, 9], { mask: 2 })).toEqual(["disc"]);
    expect(sim.queryPoint([-2, 2], { sensors: true })).toEqual(["sensor"]);
    expect(sim.raycast([-5, 2], [9, 2], { mask: 1 }).name).toBe("diamond");
    expect(sim.raycast([-5, 2], [9, 2], { sensors: true }).name).toBe("sensor");
  });

  test("see edits and motion at once, and work inside a system", () => {
    const sim = shapes();
    sim.set("disc", { position: { y: 20 }, velocity: { x: 120 } });
    expect([sim.queryPoint([0, 2]), sim.queryPoint([0, 20])]).toEqual([[], ["disc"]]);
    const seen = [];
    sim.use(
      definePlugin({
        name: "eye",
        systems: [{ phase: "react", run: (world) => seen.push(world.queryPoint([4, 20])) }],
      }),
    );
    sim.step(3);
    expect(seen).toEqual([[], ["disc"], []]);
  });
});
