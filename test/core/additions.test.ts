// What is added after a release yields to a user's own thing of that name.
import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { createSimulation, defineComponent, Part, parseScene, Wheel } from "../../src/index.ts";
import { engine } from "../../systems/index.ts";
import { create, idle } from "./toy.ts";

const RELEASED_COMPONENTS = "position velocity force mass material collider rod rope spring hinge slider weld".split(
  " ",
);
const RELEASED_PLUGINS = "input gravity drag integrate collision impulse contacts friction rest trail render".split(
  " ",
);

const { components, plugins } = inspect(createSimulation());
const bundled = [
  ...components().map(({ component }) => component.name),
  ...plugins().flatMap(({ name, plugin }) => [name, ...(plugin.systems ?? []).map((system) => system.name ?? name)]),
];
const newer = [...new Set([...bundled, "character", "classic"])].filter(
  (name) => !RELEASED_COMPONENTS.includes(name) && !RELEASED_PLUGINS.includes(name),
);

/** A game whose component, plugin, system and event all have one name, which its scene file spells as `typed`. */
function play(name: string, typed: string) {
  const Own = defineComponent(name, { of: { default: 1 }, a: { default: "" } });
  const run = (world, { params }) => {
    for (const e of world.query(Own)) {
      world.columns(Own).of[e] += params.by;
      world.emit(name, { total: world.read(Own).of[e] });
    }
  };
  const options = {
    plugins: [
      { name, components: [Own], params: { by: { default: 1 } }, systems: [{ phase: "react", run }] },
      idle("follower", "react", { after: name }),
    ],
  };
  const file = {
    plugins: [typed],
    settings: { [typed]: { by: 2 } },
    order: [typed, "follower"],
    presets: { [typed]: { big: { of: 5 } } },
    entities: [
      { collider: { shape: "plane" } },
      { name: "ball", position: [0, 0.5], mass: {}, collider: { radius: 0.1 }, [typed]: "big" },
      { rope: { a: "ball", anchorB: [1, 1] } },
    ],
  };
  const first = createSimulation(parseScene(JSON.stringify(file), options), options);
  const sim = createSimulation(first.toScene(), options).fork();
  const heard = [];
  sim.on(name, (event) => heard.push(event));
  sim.step(20);
  const systems = sim.systems.map((system) => (system.name === name ? "own" : system.name));
  return { heard, systems, body: sim.body("ball"), own: sim.get("ball", Own) };
}

test.each(newer)("a game that has its own %s runs as under any other name, in any letter case", (name) => {
  const wanted = play("sail", "sail");
  expect(wanted.own.of).toBe(45);
  expect(play(name, name.toUpperCase())).toEqual(wanted);
  expect(play(name.toUpperCase(), name)).toEqual(wanted);
});

test("a built-in that has yielded can still be read, and no entity has it", () => {
  const own = ["Part", "wheel"].map((name) => defineComponent(name, { size: { default: 1 } }));
  const sim = createSimulation({ entities: [{ name: "a", mass: {} }] });
  sim.use({ name: "game", components: own });
  sim.set("a", { part: { size: 2 }, wheel: {} });
  sim.step();
  const { world } = inspect(sim);
  const e = world.indexOf("a");
  expect([world.has(e, Part), world.has(e, Wheel), world.query(Part).length]).toEqual([false, false, 0]);
  expect([world.read(Part).x[e], sim.get("a", Part), sim.get("a", own[0])]).toEqual([0, undefined, { size: 2 }]);
});

test("an extra still runs beside a user's system of its name, which keeps the name", () => {
  const sim = create({ entities: [{ magnet: {} }] }, [idle("game", "react", { name: "Magnet" })]);
  expect(sim.systems.map(({ name }) => name)).toEqual(expect.arrayContaining(["carom/magnet", "Magnet"]));
});

test("the engine makes no event that the release did not, which a game's listener could take for its own", () => {
  const released = ["contactStart", "impact", "contactEnd", "enter", "exit", "jointBreak"];
  expect(released).toEqual(expect.arrayContaining([...engine.eventTypes]));
});
