// How parts, joints, filters and the tick rate are read. Their physics is tested in test/physics.
import fc from "fast-check";
import { expect, test } from "vitest";
import { CaromError, Collider, createSimulation, Hinge, Pulley, parseScene, Spring, Target } from "../../src/index.ts";
import { system, thrown } from "../core/toy.ts";

const body = (name, rest = {}) => ({ name, mass: {}, collider: { radius: 0.1 }, ...rest });
const part = (name, of, rest = {}) => ({ name, part: { of }, collider: { radius: 0.1 }, ...rest });
const near = (point) => point.map((value) => expect.closeTo(value, 9));
const ENTITIES = [
  body("a"),
  body("b"),
  part("foot", "a"),
  { name: "wall" },
  part("floor", "wall", { collider: { shape: "plane" } }),
];

test.each([
  [part("x", "nobody"), "part.of", 'no entity is named "nobody"'],
  [{ name: "x", part: {} }, "part.of", "an entity's name"],
  [part("x", "foot"), "part.of", "a body, not a part"],
  [part("x", "x"), "part.of", "a body, not a part"],
  [part("x", "a", { mass: {} }), "mass", "no mass on a part"],
  [part("x", "a", { velocity: {} }), "velocity", "no velocity on a part"],
  [part("x", "a", { collider: { shape: "plane" } }), "part.of", "a plane is endless"],
  [{ part: { of: "a", density: 2 }, collider: { shape: "segment" } }, "part.density", "no area"],
  [{ hinge: { a: "b", b: "foot" } }, "hinge.b", "a body, not a part"],
  [{ hinge: { a: "a", at: [0, Infinity] } }, "hinge.at[1]", "a finite number"],
  [{ rod: { a: "a", at: [0, 0] } }, "rod.at", "unknown field"],
  [{ gear: { a: "a", b: "b", ratio: 0 } }, "gear.ratio", "other than 0"],
  [{ gear: { a: "a", b: "b", carrier: "b" } }, "gear.carrier", "other than a and b"],
  [{ pulley: { a: "a", b: "b", ratio: 0 } }, "pulley.ratio", "above 0"],
  [{ wheel: { a: "a", axis: [0, 0] } }, "wheel.axis", "a direction"],
  [{ wheel: { a: "a", lower: 1, upper: 0 } }, "wheel.upper", "at least lower"],
  [{ target: { a: "a", frequency: -1 } }, "target.frequency", "at least 0"],
  [{ target: { a: "a" }, wheel: { a: "a" } }, "target", "one joint on an entity"],
  [{ collider: { radius: 1, mask: 2 ** 32 } }, "collider.mask", "a whole number"],
])("refuses %j in a scene and in a spawn", (entity, path, message) => {
  const sim = createSimulation({ entities: ENTITIES });
  const before = sim.hash();
  const errors = [thrown(() => createSimulation({ entities: [entity, ...ENTITIES] })), thrown(() => sim.spawn(entity))];
  expect(errors.map((error) => error instanceof CaromError && error.path)).toEqual([`entities[0].${path}`, path]);
  for (const error of errors) expect(error.message).toContain(message);
  expect(sim.hash()).toBe(before);
});

test.each([
  ["wall", { part: { of: "a" } }, 'wall.part: part.of of "floor" expected a body, not a part'],
  ["wall", { mass: {} }, 'wall.mass: part.of of "floor" expected a body with no mass'],
  ["foot", { collider: { shape: "plane" } }, "foot.part.of: expected a body with no mass"],
  ["foot", { velocity: [1, 0] }, "foot.velocity: expected no velocity on a part"],
])("refuses to give %s %j", (name, patch, message) => {
  const sim = createSimulation({ entities: ENTITIES });
  const before = sim.hash();
  expect(() => sim.set(name, patch)).toThrow(message);
  expect(sim.hash()).toBe(before);
});

test("a part starts where its body holds it, and goes when the body goes", () => {
  const foot = { name: "foot", part: { of: "a", x: 1, angle: 0.5 } };
  const sim = createSimulation({ entities: [foot, body("a", { position: { x: 2, angle: Math.PI / 2 } }), body("b")] });
  const { x, y, angle } = sim.body("foot");
  expect([x, y, angle]).toEqual(near([2, 1, Math.PI / 2 + 0.5]));
  sim.remove("a");
  expect(sim.toScene().entities.map(({ name }) => name)).toEqual(["b"]);
});

test("`at` puts both anchors on one world point, however the joint arrives, and is not stored", () => {
  const number = fc.double({ min: -9, max: 9, noNaN: true });
  const pose = fc.record({ x: number, y: number, angle: number });
  const kind = fc.constantFrom("hinge", "slider", "weld", "wheel", "target");
  const placed = ({ x, y, angle }, [u, v] = [0, 0]) => [
    x + u * Math.cos(angle) - v * Math.sin(angle),
    y + u * Math.sin(angle) + v * Math.cos(angle),
  ];
  fc.assert(
    fc.property(pose, pose, fc.tuple(number, number), kind, (a, b, at, kind) => {
      const bodies = [
        { name: "a", position: a },
        { name: "b", position: b },
      ];
      const joint = { name: "j", [kind]: { a: "a", b: "b", at } };
      const loaded = createSimulation(parseScene(JSON.stringify({ entities: [joint, ...bodies] })));
      const patched = createSimulation({ entities: [...bodies, { name: "j", [kind]: { a: "a", b: "b" } }] });
      patched.set("j", { [kind]: { at } });
      const spawner = system("spawner", "react", (world) => [...bodies, joint].map((entity) => world.spawn(entity)));
      const spawned = createSimulation({}, { plugins: [spawner] });
      spawned.step();
      for (const sim of [loaded, patched, spawned]) {
        const stored = sim.toScene().entities.find(({ name }) => name === "j")[kind];
        expect([placed(a, stored.anchorA), placed(b, stored.anchorB), stored.at]).toEqual([
          near(at),
          near(at),
          undefined,
        ]);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("`at` steps with a pattern, gives way to a named anchor, and has no place in a preset", () => {
  const repeat = { count: 2, step: [1, 0] };
  const sim = createSimulation({
    entities: [
      body("link", { repeat, position: [1, 0] }),
      { name: "pin", repeat, hinge: { a: "link-{n}", at: [0.5, 0] } },
      { name: "pull", target: { a: "link-1", at: [3, 3], anchorA: [0, 0.1] } },
    ],
  });
  expect(sim.get("pin-2", Hinge)).toMatchObject({ anchorA: [-0.5, 0], anchorB: [1.5, 0] });
  expect(sim.get("pull", Target)).toMatchObject({ anchorA: [0, 0.1], anchorB: [3, 3] });
  expect(() => createSimulation({ presets: { hinge: { knee: { at: [0, 0] } } } })).toThrow("presets.hinge.knee.at");
});

test("a pulley starts taut", () => {
  const pulley = { a: "a", b: "b", groundA: [3, 4], groundB: [0, 2], ratio: 3 };
  expect(createSimulation({ entities: [...ENTITIES, { name: "j", pulley }] }).get("j", Pulley).length).toBe(11);
});

test("a spring follows whichever of stiffness and frequency, or damping and its ratio, was given last", () => {
  const sim = createSimulation({ entities: [body("a"), { name: "j", spring: { a: "a", stiffness: 9, damping: 2 } }] });
  sim.set("j", { spring: { frequency: 2, dampingRatio: 0.5 } });
  sim.set("j", { spring: sim.get("j", Spring) });
  expect(sim.toScene().entities[1].spring).toEqual({ a: "a", length: 0, frequency: 2, dampingRatio: 0.5 });
  sim.set("j", { spring: { damping: 3 } });
  expect(sim.get("j", Spring)).toMatchObject({ frequency: 2, damping: 3, dampingRatio: undefined });
});

test.each([~2, "~2", "~0b10", 0xfffffffd])("the mask %j is every layer but the second", (mask) => {
  const sim = createSimulation({ entities: [{ name: "a", collider: { radius: 1, mask } }] });
  expect(sim.get("a", Collider).mask).toBe(0xfffffffd);
});

test("the tick rate sets dt and time, and is kept by forks, snapshots and files", () => {
  const seen = [];
  const options = { plugins: [system("clock", "react", (world, { dt }) => seen.push([world.dt, dt]))] };
  const sim = createSimulation({ tickRate: 240, yDown: true }, options);
  const restored = createSimulation({}, options);
  expect([restored.dt, restored.hash() === sim.hash()]).toEqual([1 / 60, false]);
  restored.restore(sim.snapshot());
  for (const same of [sim.fork(), restored, createSimulation(sim.toScene(), options)]) {
    same.step(6);
    expect([same.dt, same.time, seen.pop(), same.toScene().yDown]).toEqual([1 / 240, 0.025, [1 / 240, 1 / 240], true]);
  }
  for (const tickRate of [19, 481])
    expect(() => createSimulation({ tickRate })).toThrow("tickRate: expected a number from 20 to 480");
});
