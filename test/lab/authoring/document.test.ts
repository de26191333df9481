import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inspect } from "../../../src/core/inspect.ts";
import { CaromError, Collider, Mass, Material, Rod, Trail } from "../../../src/index.ts";
import { ball, floor } from "../scenes.ts";
import { contents, rig } from "./rig.ts";

const pendulum = {
  version: 1,
  entities: [floor, ball("a", 0), ball("b", 1), { name: "rod", rod: { a: "a", b: "b" } }],
};

describe("the authored scene", () => {
  test("takes an edit made during the run, and none of the run's motion", () => {
    const { sim, doc, reset } = rig(pendulum);
    sim.step(20);
    doc.set("a", { material: { restitution: 0.3 } });
    doc.configure("gravity", { y: -1.62 });
    expect(sim.get("a", Material).restitution).toBe(0.3);
    expect(sim.body("a").y).toBeLessThan(1);
    expect(reset().get("a", Material)).toMatchObject({ restitution: 0.3, staticFriction: 0.9 });
    expect(reset().body("a")).toMatchObject({ y: 1, vy: 0 });
    expect(doc.scene.settings).toEqual({ gravity: { y: -1.62 } });
    expect(doc.original).toBe(pendulum);
  });

  test("leaves what was not edited as it was written", () => {
    const crowd = { ...ball("ball", { random: [0, 9] }), repeat: 50 };
    const { doc } = rig({ entities: [{ collider: { shape: "plane" } }, crowd, ball("odd", 20)] });
    doc.set("entity-1", { material: "ice" });
    doc.remove("odd");
    expect(doc.scene.entities).toEqual([expect.objectContaining({ name: "entity-1", material: "ice" }), crowd]);
  });

  test("writes a pattern out when one copy is edited, and moves no other entity", () => {
    const crowd = (name) => ({ ...ball(name, { random: [0, 9] }), repeat: 3 });
    const { sim, doc, reset } = rig({ entities: [crowd("red"), crowd(undefined), crowd("blue")] });
    doc.remove("red-2");
    doc.remove("entity-1");
    expect(contents(reset())).toEqual(contents(sim));
    expect(inspect(sim).names()).toHaveLength(7);
  });

  test("is unchanged by an edit that is refused, alone or in a group", () => {
    const { sim, doc } = rig(pendulum);
    const before = contents(sim);
    expect(() => doc.set("a", { mass: { kg: -1 } })).toThrow(/mass\.kg/);
    const edits = () => {
      doc.remove("b");
      doc.set("nobody", {});
    };
    expect(() => doc.group(edits)).toThrow(/nobody/);
    expect(contents(sim)).toEqual(before);
    expect(doc.scene).toBe(pendulum);
    expect(doc.canUndo).toBe(false);
  });

  test("keeps out what the run made, and will not name it", () => {
    const { sim, doc } = rig(pendulum);
    sim.spawn(ball("spark", 5));
    doc.set("spark", { mass: { kg: 2 } });
    expect(() => doc.spawn({ rope: { a: "spark" } })).toThrow(/"spark" was made during the run/);
    expect(() => doc.spawn(ball("spark", 6))).toThrow(/duplicate name/);
    expect(sim.get("spark", Mass).kg).toBe(2);
    expect(doc.scene).toBe(pendulum);
  });
});

describe("undo", () => {
  test("takes a whole drag back in one step", () => {
    const { sim, doc } = rig(pendulum);
    doc.begin();
    for (let x = 1; x <= 10; x++) doc.set("b", { position: { x } });
    doc.end();
    doc.undo();
    expect([sim.body("b").x, doc.canUndo]).toEqual([1, false]);
    doc.redo();
    expect([sim.body("b").x, doc.canRedo]).toEqual([10, false]);
  });

  test("changes only the edited field of a body in flight", () => {
    const { sim, doc } = rig(pendulum);
    doc.set("a", { material: { restitution: 0.1 } });
    sim.step(10);
    const flying = sim.body("a");
    doc.undo();
    expect(sim.get("a", Material).restitution).toBe(0.8);
    expect(sim.body("a")).toEqual(flying);
  });

  test("brings a body back with its joints", () => {
    const { sim, doc } = rig(pendulum);
    doc.remove("a");
    expect(doc.scene.entities.map(({ name }) => name)).toEqual(["floor", "b"]);
    doc.undo();
    expect(sim.get("rod", Rod)).toMatchObject({ a: "a", b: "b", length: 1 });
    expect(doc.scene).toBe(pendulum);
  });

  test("works when the run has lost the entity", () => {
    const { sim, doc } = rig(pendulum);
    doc.set("b", { mass: { kg: 5 } });
    sim.remove("b");
    doc.undo();
    expect(doc.scene).toBe(pendulum);
  });

  test("leaves the scene's code and name alone", () => {
    const { doc } = rig(pendulum);
    doc.remove("b");
    doc.annotate({ name: "Mine", code: { "a.ts": "// text" } });
    doc.undo();
    expect(doc.scene).toEqual({ ...pendulum, name: "Mine", code: { "a.ts": "// text" } });
  });
});

test("after any edits the run and the scene agree, at every step of undo and redo", () => {
  const scene = {
    entities: [
      { collider: { shape: "plane" } },
      ...pendulum.entities.slice(1),
      { ...ball("c", { random: [2, 3] }), repeat: 2 },
      { ...ball(undefined, { random: [4, 5] }), repeat: 2 },
      { rope: { a: "c-1", anchorB: [2, 3] } },
    ],
  };
  const actions = [
    (doc, name, _, n) => doc.set(name, { position: { x: n, angle: n } }),
    (doc, name, _, n) => doc.set(name, { material: { friction: n } }),
    (doc, name, _, n) => doc.set(name, { material: n > 1 ? "ice" : { preset: "steel", restitution: n } }),
    (doc, name, _, n) => doc.set(name, { mass: n > 1 ? { density: n } : { kg: n, inertiaFactor: n < 1 ? n : null } }),
    (doc, name, _, n) => doc.set(name, { collider: { shape: "box", width: n } }),
    (doc, name, _, n) => doc.set(name, { collider: { shape: "circle", radius: n }, trail: {} }),
    (doc, name, _, n) => doc.remove(name, [Mass, Material, Trail, Collider][2 * n - 1]),
    (doc, name) => doc.remove(name),
    (doc, _a, _b, n) => doc.spawn(ball(undefined, { random: [0, n] })),
    (doc, a, b) => doc.spawn({ spring: { a, b } }),
    (doc, _a, b) => doc.set("rod", { rod: { b } }),
    (doc, _a, _b, n) => doc.configure("gravity", n > 1 ? { enabled: n > 1.5 } : { x: n }),
    (doc, _a, _b, n) => doc.configure("wind", { enabled: n > 1 }),
    (doc, _a, _b, n) => doc.reorder(n > 1 ? ["drag", "gravity"] : ["gravity", "drag"]),
  ];
  const step = fc.tuple(fc.nat(actions.length - 1), fc.nat(20), fc.nat(20), fc.constantFrom(0.5, 1, 1.5, 2));
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 8 }), (steps) => {
    const { sim, doc, reset } = rig(scene);
    const seen = new Map([[JSON.stringify(doc.scene), contents(sim)]]);
    for (const [action, first, second, n] of steps) {
      const names = inspect(sim).names();
      try {
        actions[action](doc, names[first % names.length], names[second % names.length], n);
      } catch (error) {
        if (!(error instanceof CaromError)) throw error;
      }
      expect(contents(reset())).toEqual(contents(sim));
      seen.set(JSON.stringify(doc.scene), contents(sim));
    }
    const last = doc.scene;
    const check = () => expect(contents(sim)).toEqual(seen.get(JSON.stringify(doc.scene)));
    for (; doc.canUndo; check()) doc.undo();
    expect(doc.scene).toEqual(scene);
    for (; doc.canRedo; check()) doc.redo();
    expect(doc.scene).toEqual(last);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test.each([
  { settings: { Gravity: { y: -1 } }, entities: [ball("a", 0)] },
  { Settings: { gravity: { y: -1 } }, Entities: [ball("a", 0)] },
  { settings: { wind: {} }, order: ["Wind", "Gravity"], entities: [ball("a", 0)] },
  { entities: [{ ...ball("row", 1), Repeat: { count: 3, step: [1, 0] } }, ball("a", 0)] },
])("an edit loses nothing of a scene given as an object in another letter case: %#", (scene) => {
  const { doc, sim, reset } = rig(scene);
  doc.set("a", { position: { y: 5 } });
  expect(contents(reset())).toEqual(contents(sim));
});
