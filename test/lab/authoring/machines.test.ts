// Building with parts, wheels, pulleys, gears and targets.
import { createSimulation, Gear, Mass, Part, Pulley, Target, Wheel } from "carom";
import { expect, test } from "vitest";
import { Arrangement } from "../../../src/lab/authoring/arrange.ts";
import { drivePatch } from "../../../src/lab/authoring/drive.ts";
import { duplicate } from "../../../src/lab/authoring/duplicate.ts";
import { jointBetween } from "../../../src/lab/authoring/joints.ts";
import { attach } from "../../../src/lab/authoring/parts.ts";
import { warningsOf } from "../../../src/lab/warnings.ts";
import { ball, floor } from "../scenes.ts";
import { contents, rig } from "./rig.ts";

const disc = (name, x, y, radius) => ball(name, x, y, { collider: { radius } });
const crate = (name, x, y, width = 2) =>
  ball(name, x, y, { collider: { shape: "box", width, height: 0.3 }, mass: { kg: 8 } });

function join({ sim, doc }, name, kind, a, b, at) {
  const end = (body) => ({ body, at: at ?? (body ? [sim.body(body).x, sim.body(body).y] : [0, 5]) });
  doc.spawn({ name, ...jointBetween(sim, kind, end(a), end(b)) });
}

function machine() {
  const built = rig({
    entities: [crate("car", 0, 1), disc("tyre", 1, 0.5, 0.3), disc("cog", 3, 1, 0.6), disc("lamp", -1, 1.5, 0.1)],
  });
  attach(built.doc, built.sim, "lamp", "car");
  join(built, "axle", "wheel", "tyre", "car");
  join(built, "mesh", "gear", "tyre", "cog");
  join(built, "line", "pulley", "car", "cog");
  join(built, "goal", "target", "cog", null);
  return built;
}

test("each kind is made where its bodies stand", () => {
  const { sim, reset } = machine();
  expect([sim.get("lamp", Part), sim.get("car", Mass).kg]).toEqual([
    expect.objectContaining({ of: "car", x: -1, y: 0.5 }),
    9,
  ]);
  expect(sim.get("axle", Wheel)).toMatchObject({ anchorA: [0, 0], anchorB: [1, -0.5], axis: [0, 1] });
  expect(sim.get("mesh", Gear).ratio).toBe(2);
  expect(sim.get("line", Pulley)).toMatchObject({ groundA: [0, 2.5], groundB: [3, 2.5], length: 3 });
  expect([contents(reset()), warningsOf(sim)]).toEqual([contents(sim), []]);
});

test("a body takes its parts along, a part moves on its body, and the joints are refitted", () => {
  const { sim, doc, reset } = machine();
  new Arrangement(doc, sim, ["car", "tyre"]).move({ shift: [0, -1] });
  expect(sim.body("lamp")).toMatchObject({ x: -1, y: 0.5 });
  expect(sim.get("line", Pulley)).toMatchObject({ groundA: [0, 2.5], length: 4 });
  new Arrangement(doc, sim, ["lamp"]).move({ shift: [0.5, 0] });
  new Arrangement(doc, sim, ["car", "tyre"]).move({ scale: 2 });
  expect(sim.get("lamp", Part)).toMatchObject({ x: -1, y: 1 });
  new Arrangement(doc, sim, ["line"]).anchor("line", 3, [3, 4]);
  expect(sim.get("line", Pulley)).toMatchObject({ groundB: [3, 4], length: 5.5 });
  new Arrangement(doc, sim, ["cog"]).move({ shift: [1, 0] });
  expect(sim.get("goal", Target).anchorB).toEqual([0, 5]);
  expect([contents(reset()), warningsOf(sim)]).toEqual([contents(sim), []]);
});

test("they are duplicated, renamed and deleted with their bodies, and all of it is undone and redone", () => {
  const { sim, doc, reset } = machine();
  const before = contents(sim);
  duplicate(doc, sim, ["car", "tyre", "cog"], [10, 0]);
  expect(sim.get("lamp 2", Part)).toMatchObject({ of: "car 2", x: -1 });
  expect(sim.get("line 2", Pulley)).toMatchObject({ a: "car 2", groundB: [13, 2.5], length: 3 });
  expect([sim.get("goal 2", Target).anchorB, sim.get("mesh 2", Gear).b]).toEqual([[10, 5], "cog 2"]);
  duplicate(doc, sim, ["lamp"], [2, 0]);
  expect(sim.get("lamp 3", Part)).toMatchObject({ of: "car", x: 1 });
  doc.rename("car", "truck");
  expect([sim.get("lamp", Part).of, sim.get("axle", Wheel).b]).toEqual(["truck", "truck"]);
  doc.remove("truck");
  expect(["lamp", "axle", "line"].filter((name) => sim.exists(name))).toEqual([]);
  const after = contents(sim);
  expect(contents(reset())).toEqual(after);
  for (let i = 0; i < 4; i++) doc.undo();
  expect(contents(sim)).toEqual(before);
  for (let i = 0; i < 4; i++) doc.redo();
  expect(contents(sim)).toEqual(after);
});

test.each([
  ["the wheel first", 1, false],
  ["the body first", 1, true],
  ["y down", -1, false],
])(
  "with drive added to its hinges, a car goes right on the right arrow and back on the left: %s",
  (_, up, isSwapped) => {
    const ground = { ...floor, position: { angle: up > 0 ? 0 : Math.PI } };
    const entities = [ground, crate("car", 0, 0.4 * up), disc("-1", -1, 0.3 * up, 0.3), disc("1", 1, 0.3 * up, 0.3)];
    const built = rig({ settings: { gravity: { y: -9.8 * up } }, entities });
    for (const wheel of ["-1", "1"]) {
      join(built, `axle ${wheel}`, "hinge", ...(isSwapped ? ["car", wheel] : [wheel, "car"]), [
        Number(wheel),
        0.3 * up,
      ]);
      built.doc.set(`axle ${wheel}`, drivePatch(built.sim, `axle ${wheel}`));
    }
    const sim = built.reset();
    for (const [key, speed] of [
      ["ArrowRight", 3],
      ["ArrowLeft", -3],
    ]) {
      sim.input({ keys: [key] });
      sim.step(120);
      expect(sim.body("car").vx).toBeCloseTo(speed, 1);
    }
  },
);

test("the view grows to take in what is built outside it, until that is undone", () => {
  const view = { x: 0, y: 0, width: 10, height: 10 };
  const { doc } = rig({ view });
  doc.spawn(disc("near", 1, 1, 1));
  expect(doc.scene.view).toEqual(view);
  doc.spawn(disc("far", 20, 0, 1));
  expect(doc.scene.view.x + doc.scene.view.width / 2).toBeGreaterThan(21);
  expect(createSimulation(doc.scene).toScene().view.height).toBe(10);
  doc.undo();
  expect(doc.scene.view).toEqual(view);
});
