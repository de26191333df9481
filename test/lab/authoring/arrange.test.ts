import fc from "fast-check";
import { expect, test } from "vitest";
import { Collider, Hinge, Rod, Rope } from "../../../src/index.ts";
import { Arrangement } from "../../../src/lab/authoring/arrange.ts";
import { duplicate } from "../../../src/lab/authoring/duplicate.ts";
import { jointBetween } from "../../../src/lab/authoring/joints.ts";
import { bodyOf, figureThrough } from "../../../src/lab/authoring/shapes.ts";
import { ball } from "../scenes.ts";
import { rig } from "./rig.ts";

const KINDS = ["rod", "rope", "spring", "hinge", "slider", "weld"];

test("a drawn shape covers the points that it was drawn through", () => {
  const { sim, doc } = rig({});
  const draw = (shape, points) =>
    doc.spawn({ name: shape, ...bodyOf(figureThrough(shape, points, 0.1), "fixed", "wood") });
  draw("box", [
    [0.3, 0.2],
    [0.1, 0.9],
  ]);
  draw("segment", [
    [2, 0],
    [5, 4],
  ]);
  draw("polygon", [
    [10, 0],
    [12, 0],
    [10, 3],
  ]);
  draw("plane", [
    [-5, 1],
    [-5, 0],
  ]);
  expect(sim.get("box", Collider)).toMatchObject({ width: 0.2, height: 0.7 });
  expect(
    [
      [0.29, 0.89],
      [5, 4.05],
      [10.1, 2.8],
      [-6, 0],
    ].map((point) => sim.queryPoint(point)),
  ).toEqual([["box"], ["segment"], ["polygon"], ["plane"]]);
  expect(
    [
      [0.31, 0.5],
      [5.1, 4.1],
      [11.5, 2],
      [-4, 0],
    ].flatMap((point) => sim.queryPoint(point)),
  ).toEqual([]);
});

test("a pin moves with its body, and a rod or rope changes length", () => {
  const joints = [
    { name: "pin", hinge: { a: "a", anchorB: [0, 1] } },
    { name: "rod", rod: { a: "b", anchorB: [1, 3] } },
    { name: "rope", rope: { a: "b", anchorB: [1, 3], length: 2.5 } },
  ];
  const { sim, doc } = rig({ entities: [ball("a", 0), ball("b", 1), ...joints] });
  new Arrangement(doc, sim, ["a", "b"]).move({ shift: [0, -1] });
  expect(sim.get("pin", Hinge).anchorB).toEqual([0, 0]);
  expect(sim.get("rod", Rod)).toMatchObject({ anchorB: [1, 3], length: 3 });
  expect(sim.get("rope", Rope).length).toBe(3.5);
});

test("whatever is moved, turned or resized, no joint pulls when the run starts", () => {
  const number = (from, to) => fc.integer({ min: from * 10, max: to * 10 }).map((n) => n / 10);
  const motion = fc.record({
    shift: fc.tuple(number(-1, 1), number(-1, 1)),
    turn: number(-3, 3),
    scale: number(0.5, 2),
  });
  const chosen = fc.subarray(["a", "b", "joint"], { minLength: 1 });
  const property = fc.property(
    fc.constantFrom(...KINDS),
    fc.boolean(),
    chosen,
    motion,
    (kind, toWorld, names, moved) => {
      const { sim, doc, reset } = rig({ settings: { gravity: { y: 0 } }, entities: [ball("a", 0), ball("b", 9)] });
      const ends = [
        { body: "a", at: [0.05, 1] },
        { body: toWorld ? null : "b", at: [9, 1.05] },
      ];
      doc.spawn({ name: "joint", ...jointBetween(sim, kind, ...ends) });
      new Arrangement(doc, sim, names).move({ ...moved, pivot: [0, 1] });
      const run = reset();
      run.step(5);
      for (const name of ["a", "b"]) {
        for (const [key, value] of Object.entries(sim.body(name))) expect(run.body(name)[key]).toBeCloseTo(value, 6);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a copy brings its own joints, tied to the copies, as one step", () => {
  const joints = [
    { name: "string", rod: { a: "ball 1", anchorB: [0, 3] } },
    { name: "link", rod: { a: "ball 1", b: "ball 2" } },
    { name: "outside", rod: { a: "ball 2", b: "other" } },
  ];
  const scene = { entities: [ball("ball 1", 0), ball("ball 2", 1), ball("other", 2), ...joints] };
  const { sim, doc } = rig(scene);
  expect(duplicate(doc, sim, ["ball 1", "ball 2"], [5, 0])).toEqual(["ball 3", "ball 4"]);
  expect(sim.body("ball 4").x).toBe(6);
  expect(sim.get("string 2", Rod)).toMatchObject({ a: "ball 3", anchorB: [5, 3], length: 2 });
  expect(sim.get("link 2", Rod)).toMatchObject({ a: "ball 3", b: "ball 4" });
  expect(doc.has("outside 2")).toBe(false);
  doc.undo();
  expect(doc.scene).toBe(scene);
});

test("bodies that carry their own joints, or each other's, are copied, and the copying is undone and redone", () => {
  const entities = [
    { ...ball("seesaw", 0), hinge: { a: "seesaw", at: [0, 1] }, drive: {} },
    { ...ball("left", 1), rod: { a: "right", b: "left" } },
    { ...ball("right", 2), rope: { a: "left", anchorB: [1, 3] } },
  ];
  const { sim, doc } = rig({ entities });
  duplicate(doc, sim, ["seesaw", "left", "right"], [5, 0]);
  doc.undo();
  doc.redo();
  const copies = Object.fromEntries(sim.toScene().entities.map((entity) => [entity.name, entity]));
  expect(copies).toMatchObject({
    "seesaw 2": { hinge: { a: "seesaw 2", anchorB: [5, 1] }, drive: {} },
    "left 2": { rod: { a: "right 2", b: "left 2", length: 1 } },
    "right 2": { rope: { a: "left 2", anchorB: [6, 3], length: 2 } },
  });
});
