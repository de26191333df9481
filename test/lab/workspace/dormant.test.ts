// Data outlives code.
import { createSimulation, Mass, parseScene } from "carom";
import { expect, test } from "vitest";
import { inspect } from "../../../src/core/inspect.ts";
import { parseLeniently } from "../../../src/lab/scene-code.ts";
import { ball, floor } from "../scenes.ts";
import { open, play, reload, sail } from "./drive.ts";

function tuned() {
  const work = open({ entities: [floor, ball("boat", 0)] }, [sail()]);
  work.document.set("boat", { sail: { area: 5 } });
  work.document.configure("sail", { gust: 3 });
  play(work, 5);
  return work;
}

const valuesOf = ({ sim }) => [inspect(sim).entity("boat").sail, inspect(sim).world.settings("sail")?.gust];
const places = ({ document }) => document.dormant.map(({ entity, path }) => [entity, path].join(" ").trim());

test("an autosave opens without its plugin, is edited and saved, and has every value when the plugin returns", () => {
  const work = reload(tuned(), []);
  expect(places(work)).toEqual(["plugins.0", "settings.sail", "boat sail"]);
  expect(work.sim.get("boat", Mass)).toBeDefined();
  work.document.set("boat", { position: { y: 4 } });
  expect(() => parseScene(JSON.stringify(work.document.scene))).toThrow(/needs the plugin "sail"/);
  const later = reload(work, []);
  play(later, 5);
  later.use(sail());
  expect([valuesOf(later), places(later), later.sim.tick]).toEqual([[{ area: 5 }, 3], [], 5]);
});

test("a scene stops needing a plugin once nothing uses it", () => {
  const plugin = sail();
  const work = open({ entities: [ball("boat", 0)] }, [plugin]);
  work.document.set("boat", { sail: {} });
  work.document.remove("boat", plugin.components[0]);
  expect(places(reload(work, []))).toEqual([]);
});

test("a plugin that is taken out stays off after a reset, and undo still works", () => {
  const work = tuned();
  work.drop("sail");
  work.reset();
  expect(work.sim.systems.map(({ name }) => name)).not.toContain("sail");
  work.document.undo();
  work.use(sail());
  expect(valuesOf(work)).toEqual([{ area: 5 }, 1]);
});

test.each([
  ["a mistyped field", sail({ fields: { aera: { default: 1 } }, params: { gsut: { default: 1 } } })],
  ["no components", { name: "sail" }],
])("values return once code with %s is mended", (_, broken) => {
  const work = tuned();
  work.use(broken);
  expect(places(work)).toHaveLength(2);
  work.document.set("boat", { mass: { kg: 2 } });
  expect(valuesOf(reload(work, [sail()]))).toEqual([{ area: 5 }, 3]);
  work.use(sail());
  expect(valuesOf(work)).toEqual([{ area: 5 }, 3]);
});

test.each([
  [
    sail({ fields: { area: { default: 1 }, mast: { type: "entity", required: true } } }),
    /In "boat", sail\.mast: expected/,
  ],
  [sail({ fields: { area: { default: 1, max: 2 } } }), /In "boat", sail\.area: expected a number up to 2, got 5/],
  [
    sail({ check: ({ area }) => (area > 4 ? { field: "area", expected: "less" } : undefined) }),
    /In "boat", sail\.area/,
  ],
  [sail({ params: { gust: { default: 1, max: 2 } } }), /settings\.sail\.gust: expected/],
])("code that rejects a value is refused, and changes nothing: %#", (stricter, message) => {
  const work = tuned();
  const state = () => [work.sim.hash(), work.plugins, work.document.scene];
  const before = state();
  expect(() => work.use(stricter)).toThrow(message);
  expect(state()).toEqual(before);
  // It may have come while another scene was open.
  expect(places(reload(work, [stricter]))).toHaveLength(1);
});

test("a plugin that is renamed keeps its values, through undo too", () => {
  const work = tuned();
  work.document.set("boat", { sail: { area: 6 } });
  work.use(sail({ name: "kite" }), "sail");
  work.document.undo();
  expect([places(work), inspect(work.sim).entity("boat").sail]).toEqual([[], { area: 5 }]);
  expect(inspect(work.sim).world.settings("kite").gust).toBe(3);
});

test("whatever part of a scene needs the code is set aside, and comes back as it was written", () => {
  const scene = {
    plugins: ["sail"],
    presets: { sail: { big: { area: 9 } } },
    order: ["sail", "gravity"],
    controls: [{ label: "Gust", configure: { sail: { gust: 2 } } }],
    featured: [{ plugin: "sail", field: "gust" }],
    plot: { entities: ["boat"], component: "sail", field: "area" },
    entities: [
      ball("boat", 0, 1, { sail: "big" }),
      { ...ball("row", 1), repeat: { count: 3 }, sail: { area: { ramp: [1, 3] } } },
      { name: "dock", emitter: { rate: 0, entity: { mass: {}, sail: { area: 2 } } } },
    ],
  };
  const work = open(parseLeniently(JSON.stringify(scene), []));
  expect(work.document.scene).toEqual(scene);
  work.document.remove("row-1");
  work.document.set("dock", { position: { x: 3 } });
  work.use(sail());
  const { entities, ...rest } = work.sim.toScene();
  expect(entities.map((entity) => entity.sail ?? entity.emitter.entity.sail)).toEqual([
    "big",
    { area: 2 },
    { area: 3 },
    { area: 2 },
  ]);
  expect({ ...rest, entities: scene.entities }).toMatchObject(scene);
});

test("dormant values can be deleted, and a new value takes the place of one", () => {
  const work = reload(tuned(), [sail({ fields: { area: { default: 1, max: 2 } }, params: {} })]);
  work.document.set("boat", { sail: { area: 1 } });
  expect(places(work)).toEqual(["settings.sail.gust"]);
  work.document.discard(work.document.dormant);
  expect(() => createSimulation(work.document.scene, { plugins: work.plugins })).not.toThrow();
  work.document.undo();
  expect(places(work)).toEqual(["settings.sail.gust"]);
});

test("a slip in a file that names no code is refused with its place, and an unknown component is kept", () => {
  const read = (entity) => parseLeniently(JSON.stringify({ entities: [entity] }), []);
  expect(() => read({ colider: {} })).toThrow(/line 1.*Did you mean "collider"/);
  expect(() => read({ collider: { radius: -1 } })).toThrow(/line 1.*radius/);
  expect(() => open({ entities: [{ collider: { radius: -1 } }] })).toThrow(/radius/);
  expect(read({ buoyant: { lift: 2 } }).entities).toEqual([{ buoyant: { lift: 2 } }]);
  expect(() => parseLeniently('{ "plugins": ["x"], "entities": [{ "name": 1 }] }', [])).toThrow(/name/);
});
