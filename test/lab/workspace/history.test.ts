// The run, the scene, undo, loops and plots all follow from one record.
import { createSimulation, Material, Rope, Trail } from "carom";
import { describe, expect, test } from "vitest";
import { inspect } from "../../../src/core/inspect.ts";
import { copyToTemplate, templateOf } from "../../../src/lab/authoring/templates.ts";
import { recordEnergy, recordField } from "../../../src/lab/recording.ts";
import { ball, court, floor } from "../scenes.ts";
import { open, play, preset, reload, sail } from "./drive.ts";

const bounce = (work, name = "player") => work.sim.get(name, Material).restitution;
const tune = (work, restitution, name = "player") => work.document.set(name, { material: { restitution } });
const hopper = { name: "hopper", position: { y: 2 }, emitter: { count: 3, rate: 30, entity: ball(undefined, 0) } };

describe("undo", () => {
  test.each([
    ["a move", (doc) => doc.set("marble", { position: { x: 0 } })],
    ["a launch", (doc) => doc.set("marble", { velocity: { x: 3 } })],
    ["a deletion", (doc) => doc.remove("marble")],
  ])("of %s gives the state from before it, with the future that it dropped", (_, edit) => {
    const work = open(preset("rube-goldberg"));
    const { sim, timeline, document } = work;
    play(work, 230);
    const end = sim.hash();
    timeline.seek(200);
    const before = sim.hash();
    edit(document);
    expect([sim.hash() === before, timeline.last]).toEqual([false, 200]);
    document.undo();
    expect([sim.hash(), timeline.last]).toEqual([before, 230]);
    play(work, 30);
    expect(sim.hash()).toBe(end);

    edit(document);
    play(work, 20);
    document.undo();
    expect([sim.tick, sim.hash()]).toEqual([230, end]);
  });

  test("of a move from before a reset starts the run again", () => {
    const work = open(court);
    work.document.set("player", { position: { y: 3 } });
    work.reset();
    play(work, 20);
    work.document.undo();
    expect(work.sim.hash()).toBe(createSimulation(court).hash());
  });

  test("of a reorder leaves the other phases alone", () => {
    const twice = (name) => ({ name, systems: ["forces", "react"].map((phase) => ({ phase, run() {} })) });
    const late = { name: "late", systems: [{ phase: "react", run() {} }] };
    const work = open({}, [late, twice("both")]);
    const before = work.sim.systems;
    play(work, 1);
    work.document.reorder(["drag", "gravity"]);
    play(work, 1);
    work.document.undo();
    expect(work.sim.systems).toEqual(before);
  });

  test("takes back an edit to what the run made, until a reset", () => {
    const work = open({ entities: [floor, hopper] });
    const { sim, document } = work;
    play(work, 10);
    const before = sim.hash();
    tune(work, 0.1, "entity-1");
    expect(document.scene).toBe(document.original);
    document.undo();
    expect(sim.hash()).toBe(before);
    document.redo();
    expect(bounce(work, "entity-1")).toBe(0.1);

    const template = templateOf(sim, "entity-1");
    document.set(template.entity, copyToTemplate(sim, "entity-1", ["material", "position"], template));
    work.reset();
    play(work, 10);
    expect([template.entity, bounce(work, "entity-2")]).toEqual(["hopper", 0.1]);
    document.undo();
    expect([document.scene, document.canUndo]).toEqual([document.original, false]);
  });
});

describe("an edit in the past", () => {
  test("keeps a tuning from the future that it drops, and not one that was undone", () => {
    const work = open(court);
    play(work, 30);
    tune(work, 0.2, "ball 1");
    play(work, 30);
    work.document.undo();
    tune(work, 0.5);
    work.timeline.seek(40);
    expect([bounce(work), bounce(work, "ball 1")]).toEqual([0.8, 0.2]);
    work.document.configure("gravity", { y: -3 });
    play(work, 40);
    expect([bounce(work), bounce(work, "ball 1")]).toEqual([0.5, 0.8]);
  });

  test("does not throw a body to where it was put later", () => {
    const work = open(court);
    play(work, 40);
    work.document.set("player", { position: { y: 5 } });
    work.timeline.seek(20);
    const before = work.sim.body("player");
    work.sim.input({ keys: ["KeyW"] });
    expect([work.timeline.last, work.sim.body("player")]).toEqual([20, before]);
    expect(work.document.load().body("player").y).toBe(5);
  });

  test("ends the plot and its CSV there", () => {
    const work = open(court);
    const plot = recordField(work, ["player"], "position.y");
    play(work, 60, () => plot.sample());
    work.timeline.seek(30);
    tune(work, 0.5);
    expect(plot.series.toCsv().trim().split("\r\n").at(-1)).toMatch(/^0\.5,/);
  });
});

describe("a loop", () => {
  test("has a value from before it was set, and a reorder and a removal, in every pass", () => {
    const work = open({ entities: [floor, ball("player", 0, 1, { trail: {} })] });
    const { sim, timeline, document } = work;
    play(work, 50);
    tune(work, 0.3);
    timeline.loop = { from: 10, to: 50 };
    play(work, 5);
    expect([sim.tick, bounce(work)]).toEqual([14, 0.3]);
    document.reorder(["drag", "gravity"]);
    document.remove("player", Trail);
    const { systems } = sim;
    play(work, 100, () => expect([sim.systems, sim.get("player", Trail)]).toEqual([systems, undefined]));
  });

  test("from the start runs as the scene does after a reset", () => {
    const work = open(court);
    play(work, 20);
    work.timeline.loop = { from: 0, to: 30 };
    work.document.remove("ball 1");
    work.document.spawn(ball("new", 0.5));
    play(work, 41);
    const fresh = work.document.load();
    fresh.step(30);
    expect(work.sim.hash()).toBe(fresh.hash());
  });
});

test("rewinding after an edit, and playing, is a replay", () => {
  const work = open(court);
  play(work, 20);
  tune(work, 0.3);
  play(work, 40);
  const end = work.sim.hash();
  work.timeline.seek(0);
  play(work, 1);
  expect(work.timeline.last).toBe(60);
  play(work, 59);
  expect(work.sim.hash()).toBe(end);
});

test.each([20, 100])("the energy lines are the same after a rewind to tick %i as in a run without one", (tick) => {
  const linesOf = (detour) => {
    const work = open(court);
    play(work, 60);
    const plot = recordEnergy(work);
    play(work, 80, () => plot.sample());
    if (detour) work.timeline.seek(tick);
    plot.sample();
    play(work, 180 - work.sim.tick, () => plot.sample());
    return plot.series.toCsv();
  };
  expect(linesOf(true)).toBe(linesOf(false));
});

test("a body that is sent back goes to its new start", () => {
  const work = open({ entities: [floor, ball("player", 0, 1, { respawn: {} })] });
  play(work, 10);
  work.document.set("player", { position: { y: 3 } });
  play(work, 50);
  work.sim.input({ keys: ["KeyR"] });
  play(work, 1);
  expect(work.sim.body("player").y).toBeCloseTo(3, 1);
  expect(work.document.scene.entities[1].respawn).toEqual({});
});

test("a scene's button acts on the run, is replayed, and leaves the start alone", () => {
  const work = open({ entities: [floor, hopper] });
  const count = () => inspect(work.sim).names().length - 2;
  play(work, 20);
  work.press({ label: "More", set: { hopper: { emitter: { count: 2 } } } });
  play(work, 20);
  work.timeline.seek(0);
  play(work, 40);
  expect([count(), work.document.canUndo]).toEqual([5, false]);
  expect(reload(work).document.scene.entities[1].emitter.count).toBe(3);
});

test("a new name is followed by everything that had the old one, and can be undone", () => {
  const scene = {
    controls: [{ label: "Lift", set: { a: { position: { y: 2 } } } }],
    featured: [{ entity: "a", component: "mass", field: "kg" }],
    plot: { entities: ["a", "b"], component: "position", field: "y" },
    plugins: ["sail"],
    settings: { sail: { towards: "a" } },
    entities: [
      { collider: { shape: "plane" } },
      ball("a", 0),
      ball("b", 1, 1, { appearance: { label: "a" }, leash: { owner: "a" } }),
      { name: "rope", repeat: 2, rope: { a: { cycle: ["a", "b"] }, anchorB: [0, 3] } },
      { checkpoint: { body: "b", target: "entity-1" } },
    ],
  };
  const work = open(scene, [sail({ params: { towards: { type: "entity" } } })]);
  const { sim, document } = work;
  play(work, 10);
  document.rename("a", "hero");
  document.rename("entity-1", "ground");
  expect(JSON.stringify(document.scene).match(/:"a"|\["a"|"a":{|entity-1/g)).toEqual([':"a"']);
  expect(inspect(sim).names()).toEqual(["ground", "hero", "b", "rope-1", "rope-2", "entity-2"]);
  expect([sim.get("rope-1", Rope).a, inspect(sim).notes.featured[0].entity]).toEqual(["hero", "hero"]);
  expect(() => document.rename("hero", "b")).toThrow(/"b" is taken/);
  expect(() => document.rename("hero", "")).toThrow(/needs a name/);
  document.undo();
  document.undo();
  expect([document.scene, sim.exists("a")]).toEqual([scene, true]);
});
