// Every case runs for each shape of foot, in metres with y up and in pixels with y down.
import { describe, expect, test } from "vitest";
import { Character } from "../../src/extras.ts";
import { createSimulation, defineComponent, definePlugin } from "../../src/index.ts";
import { record } from "./play.ts";

/** Each is 0.6 m wide, with its sole `sole` below its origin. */
const FEET = {
  box: { sole: 0.6, collider: (k) => ({ shape: "box", width: 0.6 * k, height: 1.2 * k }) },
  capsule: {
    sole: 0.6,
    collider: (k) => ({ shape: "segment", from: [0, -0.3 * k], to: [0, 0.3 * k], radius: 0.3 * k }),
  },
  ball: { sole: 0.3, collider: (k) => ({ radius: 0.3 * k }) },
};
const UNITS = { metres: [1, 1], "pixels, y down": [50, -1] };
const cases = Object.keys(FEET).flatMap((foot) => Object.keys(UNITS).map((units) => [foot, units]));

describe.each(cases)("a %s in %s", (foot, units) => {
  const [k, flip] = UNITS[units];
  const { sole, collider } = FEET[foot];
  const point = ([x, y]) => [k * x, flip * k * y];
  const chain = (...points) => ({ name: "ground", collider: { shape: "chain", points: points.map(point) } });
  /** By its left, right and top. */
  const block = (left, right, top, more = {}, height = 1) => ({
    position: point([(left + right) / 2, top - height / 2]),
    collider: { shape: "box", width: k * (right - left), height: k * height },
    ...more,
  });
  const floor = block(-30, 30, 0, { name: "floor" });
  const ledge = (left, right, top) => {
    const [x, y] = point([(left + right) / 2, top - 0.05]);
    const position = { x, y, angle: flip < 0 ? Math.PI : 0 };
    return block(left, right, top, { name: "ledge", position, "one-way": {} }, 0.1);
  };

  /** The hero starts with its sole at `at`, and has settled. All that it is told and tells is in metres with y up. */
  function start(entities, at = [0, 0], scene = {}) {
    const character = { jumpSpeed: 6 * k, stepHeight: 0.3 * k, snap: 0.3 * k };
    const position = point([at[0], at[1] + sole + 0.01]);
    const sim = createSimulation({
      settings: { gravity: { y: -9.8 * k * flip } },
      entities: [
        ...entities,
        { name: "hero", position, mass: { kg: 70 }, material: "rubber", collider: collider(k), character },
      ],
      ...scene,
    });
    const now = (name = "hero") => {
      const { x, y, vx, vy, angle } = sim.body(name);
      const place = { x: x / k, y: (flip * y) / k - sole, vx: vx / k, vy: (flip * vy) / k, angle };
      return { ...sim.get("hero", Character), ...place };
    };
    /** Gives the state after each tick. */
    const run = (seconds, { moveX = 0, jump = false, dropThrough = false } = {}) => {
      sim.set("hero", { character: { moveX: k * moveX, jump, dropThrough } });
      return Array.from({ length: Math.ceil(seconds / sim.dt) }, () => {
        sim.step();
        return now();
      });
    };
    run(0.5);
    return { sim, now, run };
  }
  const airborne = (path) => path.filter(({ grounded }) => !grounded).map(({ x }) => x);
  const highest = (path) => Math.max(...path.map(({ y }) => y));

  test("walks at the wanted speed over tiles, upright, then stops and sleeps", () => {
    const { sim, now, run } = start(Array.from({ length: 20 }, (_, i) => block(i / 2 - 1, i / 2 - 0.5, 0)));
    const path = run(2, { moveX: 3 });
    for (const { vx, y, angle } of path.slice(4))
      expect([vx, y, angle]).toEqual([expect.closeTo(3, 2), expect.closeTo(0, 2), 0]);
    expect(airborne(path)).toEqual([]);
    run(2);
    // It takes as long to stop as it took to start.
    expect(now().x).toBeCloseTo(6, 1);
    expect(sim.asleep("hero")).toBe(true);
  });

  test.each([15, 45])("stands on a slope of %i°, and crosses the hill without leaving it", (degrees) => {
    const rise = 2 * Math.tan((degrees * Math.PI) / 180);
    const hill = chain([-5, 0], [1, 0], [3, rise], [5, 0], [30, 0]);
    const { now, run } = start([hill]);
    run(0.6, { moveX: 3 });
    run(0.3);
    const { x, y } = now();
    expect(y).toBeGreaterThan(0.1);
    run(3);
    expect([now().x, now().y]).toEqual([expect.closeTo(x, 3), expect.closeTo(y, 3)]);
    expect(airborne(run(1.2, { moveX: 6 }))).toEqual([]);
    expect(now().x).toBeGreaterThan(6.5);
    expect(airborne(run(1.8, { moveX: -6 }))).toEqual([]);
    expect(now().x).toBeLessThan(0);
  });

  test("lands on a slope without sliding", () => {
    const { now, run } = start([chain([-5, -3], [5, 3])], [0, 2]);
    run(1);
    expect(now()).toMatchObject({ x: expect.closeTo(0, 2), ground: "ground" });
  });

  test("cannot walk or jump up a slope that is too steep", () => {
    const { now, run } = start([chain([-5, 0], [1, 0], [6, 9])]);
    const path = run(2, { moveX: 4 });
    expect(airborne(path)).toEqual([]);
    expect(highest(path)).toBeLessThan(0.01);
    expect(highest(run(4, { moveX: 4, jump: true }))).toBeLessThan(36 / 19.6 + 0.05);
    run(2, { moveX: 4 });
    expect(now()).toMatchObject({ y: expect.closeTo(0, 2), grounded: true });
  });

  test("can jump out from between two steep faces", () => {
    const { now, run } = start([chain([-1, 2], [0, 0], [1, 2])], [0, 0.7]);
    const { y } = now();
    expect(highest(run(0.6, { jump: true })) - y).toBeGreaterThan(1.7);
  });

  test.each([0.3, 2, 6])("walks up and down stairs at %f m/s", (moveX) => {
    const steps = [0, 1, 2].map((i) => block(1 + 0.4 * i, 30, 0.28 * (i + 1)));
    const { now, run } = start([floor, ...steps]);
    const up = run(3 / moveX, { moveX });
    expect(now()).toMatchObject({ x: expect.closeTo(2.85, 0), y: expect.closeTo(0.84, 2) });
    expect(highest(up)).toBeLessThan(0.85);
    run(0.3);
    expect(airborne([...up, ...run(3.2 / moveX, { moveX: -moveX })])).toEqual([]);
    expect(now().y).toBeCloseTo(0, 2);
  });

  test("is stopped by a higher step, and by one with no headroom", () => {
    for (const obstacles of [[block(1, 9, 0.34)], [block(1, 9, 0.25), block(0, 9, 2 * sole + 1.1)]]) {
      const { now, run } = start([floor, ...obstacles]);
      run(2, { moveX: 3 });
      expect(now().x).toBeLessThan(1);
      expect(now().y).toBeLessThan(0.11);
    }
  });

  test("runs off a cliff at full speed", () => {
    const { run } = start([block(-1, 1, 0)]);
    const falling = run(1, { moveX: 4 }).find(({ grounded }) => !grounded);
    expect(falling.vx).toBeGreaterThan(3.9);
    expect(falling.x).toBeLessThan(1.4);
  });

  test("jumps v² / 2g, as high while it presses on a wall of tiles, and does not bounce", () => {
    const wall = Array.from({ length: 12 }, (_, i) => block(1, 2, (i + 1) / 4, {}, 0.25));
    const { sim, now, run } = start([floor, ...wall]);
    run(0.5, { moveX: 3 });
    const impacts = record(sim, "impact");
    expect(highest(run(0.5, { moveX: 3 }))).toBeLessThan(1e-4);
    expect(now()).toMatchObject({ x: expect.closeTo(0.7, 2), vx: expect.closeTo(0, 2) });
    expect(impacts).toEqual([]);
    const path = [...run(sim.dt, { moveX: 3, jump: true }), ...run(2, { moveX: 3 })];
    expect(highest(path)).toBeCloseTo(36 / 19.6, 2);
    expect(Math.abs(airborne(path).length * sim.dt - 12 / 9.8)).toBeLessThan(2 * sim.dt);
  });

  test("an impulse throws it", () => {
    const { sim, run } = start([floor]);
    sim.applyImpulse("hero", point([0, 140]));
    expect(highest(run(0.5))).toBeCloseTo(4 / 19.6, 2);
  });

  test("rides a platform that turns back at once, and lands on the spot that it jumped from", () => {
    const { sim, now, run } = start([block(-1, 1, 0, { name: "lift", velocity: {} })]);
    for (const velocity of [
      [3, 0],
      [-3, 2],
      [1, -4],
      [0, 4],
      [2, 0],
    ]) {
      sim.set("lift", { velocity: point(velocity) });
      expect(airborne(run(0.5))).toEqual([]);
      expect(now().x).toBeCloseTo(now("lift").x, 2);
    }
    run(sim.dt, { jump: true });
    run(2);
    expect(now()).toMatchObject({ x: expect.closeTo(now("lift").x, 1), ground: "lift" });
  });

  test("rides a turning platform, and a belt", () => {
    const { sim, now, run } = start([block(-3, 3, 0, { name: "plank", velocity: {} }, 0.2)], [2, 0]);
    sim.set("plank", { velocity: { spin: -0.3 * flip } });
    expect(airborne(run(1))).toEqual([]);
    sim.set("plank", { velocity: { spin: 0.3 * flip } });
    expect(airborne(run(1))).toEqual([]);
    expect(now().x).toBeCloseTo(2, 1);
    sim.set("plank", { velocity: { spin: 0 }, conveyor: { speed: -k * flip } });
    run(1);
    expect(now()).toMatchObject({ x: expect.closeTo(1, 1), vx: expect.closeTo(-1, 2) });
  });

  test("weighs on a seesaw, and stays where it stands", () => {
    const plank = block(-2, 2, 0.6, { name: "plank", mass: { kg: 30 } }, 0.1);
    const { now, run } = start([floor, plank, { hinge: { a: "plank", at: point([0, 0.55]) } }], [1.2, 0.6]);
    expect(airborne(run(2))).toEqual([]);
    expect(flip * now("plank").angle).toBeLessThan(-0.24);
    expect(Math.abs(now().x - 1.2)).toBeLessThan(0.2);
  });

  test("jumps up through a one-way ledge, and drops through it on one tap", () => {
    const { sim, now, run } = start([floor, ledge(-2, 2, 1.5)]);
    run(sim.dt, { jump: true });
    run(1.5);
    expect(now()).toMatchObject({ y: expect.closeTo(1.5, 2), ground: "ledge" });
    run(2);
    run(sim.dt, { dropThrough: true });
    run(1);
    expect(now()).toMatchObject({ y: expect.closeTo(0, 2), ground: "floor" });
    expect(highest(run(1, { dropThrough: true }))).toBeLessThan(0.01);
  });

  test("walks onto a ledge that is level with the floor, and through one at waist height", () => {
    const level = start([block(-1, 1, 0), ledge(1, 9, 0)]);
    expect(airborne(level.run(1.5, { moveX: 2 }))).toEqual([]);
    expect(level.now()).toMatchObject({ y: expect.closeTo(0, 2), ground: "ledge" });
    const waist = start([floor, ledge(1, 3, 0.5)]);
    expect(highest(waist.run(2, { moveX: 2 }))).toBeLessThan(0.01);
    expect(waist.now().x).toBeGreaterThan(3.9);
  });

  test("pushes a crate, but not one that is beyond its traction", () => {
    const pushed = (kg) => {
      const { now, run } = start([floor, block(1, 1.8, 0.8, { name: "crate", mass: { kg }, material: "wood" }, 0.8)]);
      expect(airborne(run(3, { moveX: 2 }))).toEqual([]);
      return now("crate").x - 1.4;
    };
    expect(pushed(30)).toBeGreaterThan(4.8);
    expect(pushed(5000)).toBeLessThan(0.01);
  });

  test.each([30, 240])("crosses steps and a ramp at %i ticks a second", (tickRate) => {
    const ground = chain([-5, 0], [1, 0], [1, 0.25], [2, 0.25], [4, 1.5], [6, 0], [30, 0]);
    const { now, run } = start([ground], [0, 0], { tickRate });
    expect(airborne(run(3, { moveX: 3 }))).toEqual([]);
    expect(now().x).toBeGreaterThan(7.5);
  });

  test("passes what its filters pass", () => {
    const ghost = block(1, 2, 0.2);
    const { now, run } = start([floor, { ...ghost, collider: { ...ghost.collider, mask: 2 } }]);
    expect(highest(run(1.5, { moveX: 2 }))).toBeLessThan(0.01);
    expect(now().x).toBeGreaterThan(2.9);
  });

  test("goes on bit for bit from a fork, and falls when its ground is removed", () => {
    const { sim, now, run } = start([floor, block(1, 9, 0.2)]);
    run(0.3, { moveX: 2 });
    const fork = sim.fork();
    sim.step(40);
    fork.step(40);
    expect(fork.hash()).toBe(sim.hash());
    sim.remove(now().ground);
    run(0.5);
    expect(now()).toMatchObject({ y: expect.closeTo(0, 2), ground: "floor" });
  });
});

test("a character that is all parts climbs a step on its lowest, and its sensor stops nothing", () => {
  const sim = createSimulation({
    entities: [
      { collider: { shape: "plane" } },
      { name: "step", position: [6, 0], collider: { shape: "box", width: 10, height: 0.5 } },
      { name: "hero", position: [0, 1], character: { moveX: 2 } },
      { part: { of: "hero" }, collider: { shape: "box", width: 0.5 } },
      { part: { of: "hero", y: -0.75 }, collider: { radius: 0.25 } },
      { part: { of: "hero", y: -1 }, collider: { radius: 1, sensor: true } },
    ],
  });
  sim.step(90);
  expect(sim.body("hero")).toMatchObject({ x: expect.closeTo(2.95, 1), y: expect.closeTo(1.25, 2), angle: 0 });
  expect(sim.get("hero", Character).ground).toBe("step");
});

test("keys move a character, and come on with it", () => {
  const hero = { name: "hero", position: [0, 0.3], collider: { radius: 0.3 }, "character-keys": { speed: 2 } };
  const sim = createSimulation({ entities: [{ collider: { shape: "plane" } }, hero] });
  sim.input({ keys: ["ArrowLeft", "Space"] });
  sim.step(20);
  expect(sim.body("hero").vx).toBeCloseTo(-2, 6);
  expect(sim.body("hero").y).toBeGreaterThan(1.5);
});

describe.each(["character", "Character", "CHARACTER"])("a user's own %s", (name) => {
  const entities = (more) => [
    { collider: { shape: "plane" } },
    { name: "hero", position: [0, 1], velocity: { x: 1, spin: 2 }, mass: {}, collider: { radius: 0.3 }, ...more },
  ];
  const played = (more, plugins) => {
    const sim = createSimulation({ entities: entities(more) }, { plugins });
    sim.step(90);
    return sim;
  };

  test("component keeps its values, and the controller leaves the body alone", () => {
    const Own = defineComponent(name, { moveX: { default: 0 }, lives: { default: 3 } });
    const sim = played({ character: { moveX: 5 } }, [definePlugin({ name: "game", components: [Own] })]);
    expect(sim.get("hero", Own)).toEqual({ moveX: 5, lives: 3 });
    expect(sim.body("hero")).toEqual(played({}, []).body("hero"));
  });

  test("plugin runs in place of the controller", () => {
    let runs = 0;
    const sim = played({}, [definePlugin({ name, systems: [{ phase: "react", run: () => void runs++ }] })]);
    expect(runs).toBe(90);
    expect(sim.systems.map((system) => system.name).filter((own) => /character/i.test(own))).toEqual([name]);
    expect(sim.body("hero")).toEqual(played({}, []).body("hero"));
  });
});
