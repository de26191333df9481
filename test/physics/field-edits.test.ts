// Faults that users of physics engines report about sleep and about editing a running world.
import { Collider, definePlugin, Mass, Material, Position, Trail, Velocity } from "carom";
import { describe, expect, test } from "vitest";
import {
  acceleration,
  ball,
  box,
  circle,
  dynamic,
  expectFields,
  expectNear,
  fixed,
  floor,
  G,
  kinematic,
  material,
  onSlope,
  pushing,
  record,
  run,
  runUntilAsleep,
  simulate,
  TICK,
  weightless,
} from "./kit.ts";

const sleepingBall = (options = {}) => runUntilAsleep(simulate([floor(), ball({ y: 0.1 })], options), "ball");

test("sleepers fall from the tick after their support is removed", () => {
  const surface = material({ mu: 0.5 });
  const names = ["low", "middle", "top"];
  const boxes = names.map((name, i) => dynamic(name, box(0.2), surface, { y: 0.1 + 0.2 * i }));
  const sim = simulate([{ name: "shelf", ...fixed(box(2, 0.1), surface, { y: -0.05 }) }, ...boxes]);
  runUntilAsleep(sim, ...names).remove("shelf");
  sim.step();
  for (const name of names) expectNear(sim.body(name).vy, -G * TICK);
});

test("a sleeper notices new gravity", () => {
  const sim = runUntilAsleep(weightless([ball()]), "ball");
  sim.configure("gravity", { y: -G });
  sim.step();
  expectNear(sim.body("ball").vy, -0.1635);
});

test.each([
  ["box", box(0.4, 0.2)],
  ["ball that cannot turn", circle(0.1)],
])("a sleeping %s notices new friction", (_, collider) => {
  const sim = simulate(onSlope(20, collider, 0.1, { mu: 0.6 }));
  sim.set("body", { mass: { fixedRotation: collider.shape === "circle" } });
  runUntilAsleep(sim, "body");
  for (const name of ["slope", "body"]) sim.set(name, { material: { friction: 0.1 } });
  expectNear(acceleration(sim, "body"), 2.433);
});

test("a plugin's force wakes a sleeper", () => {
  const sim = sleepingBall();
  sim.use(pushing("ball", { y: 20 }));
  expectNear(acceleration(sim, "ball"), 10.19);
});

test("a kinematic paddle pushes a sleeper", () => {
  const sim = sleepingBall();
  sim.spawn(kinematic("paddle", box(0.1, 0.4), material(), { x: -0.53, y: 0.21, vx: 1 }));
  expectFields(run(sim, 2).body("ball"), { vx: 1, x: 1.62 }, 0.005);
});

describe("a sleeper wakes", () => {
  test.each([
    ["its position is set", "ball", { position: { y: 5 } }, { vy: -G / 2 }],
    ["its velocity is set", "ball", { velocity: { x: 1 } }, { x: 0.5 }],
    ["its shape shrinks", "ball", { collider: { radius: 0.05 } }, { y: 0.05 }],
    ["its shape grows", "ball", { collider: { radius: 0.11 } }, { y: 0.11 }],
    ["its support is moved", "floor", { position: { y: -5 } }, { vy: -G / 2 }],
    ["its support becomes a sensor", "floor", { collider: { sensor: true } }, { vy: -G / 2 }],
    ["its mask leaves its support out", "ball", { collider: { mask: 2 } }, { vy: -G / 2 }],
  ])("when %s", (_, name, patch, expected) => {
    const sim = sleepingBall();
    sim.set(name, patch);
    expectFields(run(sim, 0.5).body("ball"), expected, 0.002);
  });

  test.each([
    ["velocity", Velocity, "x", "ball", 1, { x: 0.5 }],
    ["position", Position, "y", "ball", 5, { vy: -G / 2 }],
    ["radius", Collider, "radius", "ball", 0.05, { y: 0.05 }],
    ["support's position", Position, "y", "floor", -5, { vy: -G / 2 }],
  ])("when a plugin writes its %s", (_, component, field, name, value, expected) => {
    let armed = false;
    function write(world) {
      if (armed) world.columns(component)[field][world.indexOf(name)] = value;
      armed = false;
    }
    const sim = sleepingBall({
      plugins: [definePlugin({ name: "writer", systems: [{ phase: "react", run: write }] })],
    });
    armed = true;
    sim.step();
    expectFields(run(sim, 0.5).body("ball"), expected, 0.002);
  });

  test("when another body hits it", () => {
    const sim = runUntilAsleep(weightless([ball({}, { e: 1 })]), "ball");
    sim.spawn(dynamic("cue", circle(0.1), material({ e: 1 }), { x: -1.03, vx: 2 }));
    expectFields(run(sim, 1).body("ball"), { vx: 2, x: 2 - 0.83 });
  });

  test("when the joint that it hangs from is removed", () => {
    const sim = runUntilAsleep(simulate([ball(), { name: "rod", rod: { a: "ball", anchorB: [0, 1] } }]), "ball");
    sim.remove("rod");
    expectNear(acceleration(sim, "ball"), G);
  });
});

test.each(["listener", "system"])("a ball that enters two sensors at once may be deleted for each, by a %s", (by) => {
  const sensors = ["first", "second"].map((name) => ({
    name,
    position: { x: 1 },
    collider: { ...box(0.5), sensor: true },
  }));
  function drain(world) {
    for (const { body } of world.events("enter")) world.remove(body);
  }
  const sim = weightless([...sensors, ball({ vx: 2 }), dynamic("other", circle(0.1), material(), { y: 5 })]);
  if (by === "listener") sim.on("enter", ({ body }) => sim.remove(body));
  else sim.use(definePlugin({ name: "drain", systems: [{ phase: "react", run: drain }] }));
  const [enters, exits] = [record(sim, "enter"), record(sim, "exit")];
  run(sim, 1);
  for (const events of [enters, exits]) {
    expect(events.map(({ sensor, body }) => `${body} ${sensor}`).sort()).toEqual(["ball first", "ball second"]);
  }
  expect(sim.toScene().entities.map(({ name }) => name)).toEqual(["first", "second", "other"]);
});

test("a new entity inherits nothing from a deleted one", () => {
  const old = { ...ball({ y: 0.1, kg: 7, fixedRotation: true }, { e: 0.9, mu: 1 }), trail: { length: 9 } };
  const sim = simulate([floor(), old, { name: "rod", rod: { a: "ball", anchorB: [0, 1.1] } }]);
  sim.input({ pointer: { x: 0, y: 0.1, down: true } });
  run(sim, 1).remove("ball");
  const name = sim.spawn({ position: { x: 3, y: 9 }, velocity: { spin: 1 }, mass: {}, collider: circle(0.2) });
  expect(name).not.toBe("ball");
  expect([sim.get(name, Trail), sim.get(name, Material)]).toEqual([undefined, undefined]);
  expect(sim.get(name, Mass)).toMatchObject({ kg: 1, fixedRotation: false });
  expectFields(run(sim, 1).body(name), { x: 3, y: 9 - G / 2, vx: 0, spin: 1 });
  expect(sim.contacts()).toEqual([]);
  expect(sim.toScene().entities).toHaveLength(2);
});

describe.each([0, 0.3])("with a drag of %s, the forces after an edit are those of a fresh copy", (linear) => {
  const edits = {
    "a sleeper's gravity scale": (sim) => sim.set("ball", { mass: { gravityScale: -1 } }),
    "a push that lasts one tick": (sim) => sim.set("ball", { force: { y: 500 } }),
    "a push on what has no mass": (sim) => sim.set("floor", { force: { y: 500 } }),
    "a new body": (sim) => sim.spawn(dynamic("new", circle(0.1), material({}), { x: 9, y: 3 })),
    "a new part": (sim) => sim.spawn({ part: { of: "flier", x: 0.2, density: 7 }, collider: circle(0.1) }),
    "a lost part": (sim) => sim.remove("wing"),
  };
  const wing = { name: "wing", part: { of: "flier", y: 0.2, density: 3 }, collider: circle(0.1) };
  const entities = [floor(), ball({ y: 0.1 }), dynamic("flier", circle(0.1), material({}), { x: 5, y: 900 }), wing];

  test.each(Object.keys(edits).flatMap((edit) => ["outside", "input", "react"].map((from) => [edit, from])))(
    "%s, from %s",
    (edit, phase) => {
      const editor = { phase, run: (world) => world.tick === 100 && edits[edit](world) };
      const plugins = phase === "outside" ? [] : [definePlugin({ name: "editor", systems: [editor] })];
      const sim = simulate(entities, { drag: { linear }, plugins });
      sim.step(100);
      expect(sim.asleep("ball")).toBe(true);
      if (phase === "outside") edits[edit](sim);
      let copy = sim;
      for (let tick = 0; tick < 5; tick++) {
        copy = copy.fork();
        for (const world of [sim, copy]) world.step();
        expect(sim.hash()).toBe(copy.hash());
      }
    },
  );
});
