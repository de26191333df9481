import fc from "fast-check";
import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { CaromError, createSimulation, Mass, Material, Trail, Velocity } from "../../src/index.ts";
import { changesAsJson, changesAsTypeScript } from "../../src/lab/authoring/changes.ts";
import { Tunings } from "../../src/panel/tunings.ts";

const ball = (name, x, material) => ({ name, position: [x, 1], mass: {}, collider: { radius: 0.2 }, material });
const scene = {
  entities: [
    { name: "floor", collider: { shape: "plane" } },
    ball("plain", 0, "rubber"),
    ball("adjusted", 1, { preset: "rubber", restitution: 0.3 }),
    ball("other", 2, "steel"),
    { name: "spring", spring: { a: "plain", b: "other" } },
  ],
};

test("a tuned preset reaches its entities and later ones, and leaves what they have adjusted", () => {
  const sim = createSimulation(scene);
  const before = sim.snapshot();
  inspect(sim).setPreset("material", "rubber", { restitution: 0.1, kineticFriction: 0.2 });
  sim.spawn(ball("later", 3, "rubber"));
  const values = (name) => [sim.get(name, Material).restitution, sim.get(name, Material).kineticFriction];
  expect(["plain", "later", "adjusted", "other"].map(values)).toEqual([
    [0.1, 0.2],
    [0.1, 0.2],
    [0.3, 0.2],
    [0.6, 0.3],
  ]);
  expect(sim.toScene().entities[1].material).toBe("rubber");
  expect(createSimulation(sim.toScene()).get("later", Material)).toEqual(sim.get("later", Material));
  sim.restore(before);
  expect(sim.get(sim.spawn(ball("again", 3, "rubber")), Material).restitution).toBe(0.8);
});

test("a preset that is refused changes nothing", () => {
  const sim = createSimulation(scene);
  const before = sim.toScene();
  expect(() => inspect(sim).setPreset("material", "rubber", { restitution: -1 })).toThrow(/rubber.*restitution/);
  expect(() => inspect(sim).setPreset("material", "rubbre", {})).toThrow(/rubbre/);
  expect(sim.toScene()).toEqual(before);
});

test("the changes hold what was tuned, and neither what the game did nor what was put back", () => {
  const sim = createSimulation(scene);
  const tunings = new Tunings(sim);
  sim.step(20);
  sim.set("other", { mass: { kg: 9 } });
  for (const restitution of [0.1, 0.2]) tunings.set("other", { material: { restitution } });
  for (const y of [-1, -9.8]) tunings.configure("gravity", { y });
  tunings.set("plain", { trail: {} });
  tunings.remove("plain", Trail);
  tunings.setPreset("material", "rubber", { restitution: 0.5 });
  const { presets, ...rest } = JSON.parse(changesAsJson(tunings.changes()));
  expect(rest).toEqual({ entities: [{ name: "other", material: { restitution: 0.2 } }] });
  expect(createSimulation({ ...scene, presets }).get("plain", Material)).toEqual(sim.get("plain", Material));
  expect(changesAsTypeScript(tunings.changes(), () => true)).toMatch(
    /presets = \{ material: \{ rubber: \{ restitution: 0.5/,
  );
});

const EDITS = [
  (t, name, value) => t.set(name, { material: { restitution: value } }),
  (t, name, value) => t.set(name, { material: value < 1 ? "ice" : "rubber" }),
  (t, name, value) => t.set(name, { mass: { kg: value } }),
  (t, name, value) => t.set(name, { mass: { density: value } }),
  (t, name, value) => t.set(name, { collider: { radius: value } }),
  (t, name, value) => t.set(name, { collider: { width: value } }),
  (t, name) => t.set(name, { collider: { shape: "box" } }),
  (t, name) => t.set(name, { collider: { shape: "circle", radius: 0.2 } }),
  (t, name) => t.set(name, { collider: { mask: "~2" } }),
  (t, name) => t.set(name, { trail: {} }),
  ...[Material, Mass, Velocity, Trail].map((component) => (t, name) => t.remove(name, component)),
  (t, _, value) => t.set("spring", { spring: { stiffness: value } }),
  (t, _, value) => t.set("spring", { spring: { frequency: value } }),
  (t, _, value) => t.configure("gravity", { x: value - 1 }),
  (t, _, value) => t.configure("wind", { enabled: value < 1 }),
];

test("whatever is tuned, the changes make an untouched simulation the same", () => {
  const edit = fc.tuple(fc.nat(EDITS.length - 1), fc.constantFrom("plain", "other"), fc.constantFrom(0.2, 0.8, 1, 3));
  const property = fc.property(fc.array(edit, { maxLength: 25, size: "max" }), (edits) => {
    const sim = createSimulation(scene);
    const tunings = new Tunings(sim);
    for (const [kind, name, value] of edits) {
      try {
        EDITS[kind](tunings, name, value);
      } catch (error) {
        if (!(error instanceof CaromError)) throw error;
      }
    }
    const fresh = createSimulation(scene);
    for (const change of tunings.changes()) inspect(fresh).apply(change);
    expect(fresh.toScene()).toEqual(sim.toScene());
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
