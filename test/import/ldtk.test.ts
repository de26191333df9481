import { expect, test } from "vitest";
import { intGrid, ldtk, ldtkLevel } from "./files.ts";
import { imported } from "./imported.ts";
import { areaOf, boundsOf, named } from "./measure.ts";

const pond = ldtkLevel(
  "Pond",
  intGrid("Ground", [
    [0, 0, 3],
    [1, 2, 1],
  ]),
);
const cave = ldtkLevel(
  "Cave",
  intGrid("Ground", [[1]]),
  intGrid("Fine", [[0, 1]], { __gridSize: 4, __pxTotalOffsetX: 1, __pxTotalOffsetY: -2 }),
);

test("every value but 0 is solid, in the level's own pixels", () => {
  const scene = imported(ldtk([pond, cave]));
  expect(scene).toMatchObject({ name: "Pond", yDown: true, warnings: expect.stringMatching(/other levels.*"Cave"/) });
  expect([areaOf(scene, "Ground"), boundsOf(scene)]).toEqual([400, [0, 0, 30, 20]]);
  expect(named(scene, "water").part).toEqual({ of: "Ground" });
});

test.each([
  ["rock", 200],
  ["liquids", 100],
  ["3", 100],
  ["Ground", 400],
])("`solid` takes %s", (name, area) => {
  expect(areaOf(imported(ldtk([pond]), { solid: [name] }))).toBe(area);
});

test("layers have their own grids and offsets", () => {
  const scene = imported(ldtk([pond, cave]), { level: "cave", solid: ["Fine"] });
  expect(boundsOf(scene)).toEqual([5, -2, 9, 2]);
  expect(scene.warnings).toContain("Ground: rock");
  expect(() => imported(ldtk([pond, cave]), { level: "Attic" })).toThrow(
    'no level named "Attic". There are "Pond", "Cave".',
  );
});

test("levels may lie under worlds, or in files of their own", () => {
  const expected = imported(ldtk([cave]));
  const worlds = [
    { identifier: "Over", levels: [pond] },
    { identifier: "Under", levels: [cave] },
  ];
  expect(imported(ldtk([], { worlds }), { level: "Under/Cave" })).toEqual(expected);
  const project = ldtk([{ ...cave, layerInstances: null, externalRelPath: "game/Cave.ldtkl" }]);
  expect(imported(project, { files: { "game/Cave.ldtkl": cave } })).toEqual(expected);
  expect(() => imported(project)).toThrow('the level file "game/Cave.ldtkl" is missing');
  expect(areaOf(imported(cave))).toBe(116);
});

test("an entity's px is its pivot, and its fields may make it a body", () => {
  const entity = (name, fields) => ({
    ...{ __identifier: name, px: [20, 30], __pivot: [0.5, 1], width: 8, height: 8, defUid: 2 },
    fieldInstances: Object.entries(fields).map(([__identifier, __value]) => ({ __identifier, __value })),
  });
  const entityInstances = [
    entity("Start", {}),
    entity("Ball", { bodyType: "Dynamic", material: "Rubber", note: null }),
  ];
  const scene = imported(
    ldtk([ldtkLevel("A", { __identifier: "Things", __type: "Entities", __pxTotalOffsetX: 1, entityInstances })]),
  );
  expect(scene.entities).toEqual([
    { name: "Start", position: { x: 21, y: 26 } },
    {
      name: "Ball",
      position: { x: 21, y: 26 },
      mass: { density: 1 },
      material: "Rubber",
      collider: { shape: "circle", radius: 4 },
    },
  ]);
});
