import { deflateSync, gzipSync } from "node:zlib";
import { createSimulation, defineComponent, definePlugin } from "carom";
import { describe, expect, test } from "vitest";
import { FLIP, layer, objects, properties, shaped, TILES, tileset, tmx } from "./files.ts";
import { imported } from "./imported.ts";
import { areaOf, boundsOf, collidersIn, isSolid, named } from "./measure.ts";

describe("cells", () => {
  test("only collision shapes count, until `solid` names the layer", () => {
    const map = tmx(layer([[1, 2, 0]], 'name="Ground" visible="0"'));
    const scene = imported(map, { name: "maps/cave.tmx" });
    expect(scene).toMatchObject({ name: "cave", yDown: true, view: { x: 20, y: 15, width: 40, height: 30 } });
    expect(scene.settings.gravity.y).toBeGreaterThan(100);
    expect(boundsOf(scene, "Ground")).toEqual([10, 0, 20, 10]);
    expect(scene.warnings).toMatch(/Left out some tiles.*"Ground"/);
    expect(boundsOf(imported(map, { solid: ["ground"] }))).toEqual([0, 0, 20, 10]);
    expect(() => imported(map, { solid: ["Grund"] })).toThrow('no layer named "Grund". Did you mean "Ground"?');
  });

  test("blocks and ramps merge into one outline, and lines into one chain", () => {
    const scene = imported(
      tmx(
        layer([
          [5, 5, 5, 0],
          [0, 0, 4, 2],
          [0, 4, 2, 2],
        ]),
      ),
    );
    const [ground, chain, ...rest] = collidersIn(scene);
    expect([ground.shape, chain.spine]).toEqual([
      "polygon",
      [
        [0, 0],
        [30, 0],
      ],
    ]);
    expect(ground.ring.toSorted()).toEqual([
      [10, 30],
      [30, 10],
      [40, 10],
      [40, 30],
    ]);
    expect([areaOf(scene), rest.length]).toEqual([400, 0]);
  });

  test("a box slides the length of a tiled floor without a bump", () => {
    const { warnings, ...scene } = imported(tmx(layer([Array(60).fill(2)])));
    const sim = createSimulation(scene);
    const collider = { shape: "box", width: 8, height: 8 };
    sim.spawn({ name: "box", position: [10, -4], velocity: [300, 0], mass: {}, material: { friction: 0 }, collider });
    sim.step(90);
    expect(sim.body("box").vx).toBeCloseTo(300, 1);
    expect(sim.body("box").angle).toBeCloseTo(0, 2);
  });

  test.each([
    [0, [0, 0, 2, 4]],
    [FLIP.x, [8, 0, 10, 4]],
    [FLIP.y, [0, 6, 2, 10]],
    [FLIP.diagonal, [0, 0, 4, 2]],
    [FLIP.diagonal + FLIP.x, [6, 0, 10, 2]],
    [FLIP.diagonal + FLIP.y, [0, 8, 4, 10]],
    [FLIP.diagonal + FLIP.x + FLIP.y, [6, 8, 10, 10]],
    [FLIP.hexagonal, [0, 0, 2, 4]],
  ])("the flags %i put the shape at %j", (flags, bounds) => {
    expect(boundsOf(imported(tmx(layer([[flags + 3]]))))).toEqual(bounds);
  });

  test("a large tile stands on its cell's bottom left, and offsets add up", () => {
    const tall = (more = "", inside = "") =>
      tileset(inside + shaped(0, '<object width="20" height="30"/>'), `tilewidth="20" tileheight="30" ${more}`);
    expect(boundsOf(imported(tmx(layer([[1]]), tall())))).toEqual([0, -20, 20, 10]);
    expect(boundsOf(imported(tmx(layer([[1 + FLIP.diagonal]]), tall())))).toEqual([0, -10, 30, 10]);
    expect(boundsOf(imported(tmx(layer([[1]]), tall('tilerendersize="grid"'))))).toEqual([0, 0, 10, 10]);
    const nested = `<group offsetx="100"><group offsety="200">${layer([[1]], 'offsetx="1" offsety="2"')}</group></group>`;
    expect(boundsOf(imported(tmx(nested, tall("", '<tileoffset x="10" y="20"/>'))))).toEqual([111, 202, 131, 232]);
  });

  test("an infinite map has chunks at negative places, which merge", () => {
    const chunk = (x) => `<chunk x="${x}" y="-1" width="2" height="1">2,2</chunk>`;
    const data = (inside) => `<layer width="9" height="9"><data encoding="csv">${inside}</data></layer>`;
    const scene = imported(tmx(data(chunk(-2) + chunk(0)) + data("\n"), undefined, 'infinite="1"'));
    expect([boundsOf(scene), scene.entities.length]).toEqual([[-20, -10, 20, 0], 1]);
  });

  const cells = Buffer.from(Uint32Array.of(0, 3 + FLIP.x).buffer);
  const zstd = Buffer.concat([Buffer.from("28b52ffd2008410000", "hex"), cells]);
  test.each([
    ['encoding="base64"', cells.toString("base64")],
    ['encoding="base64" compression="gzip"', gzipSync(cells).toString("base64")],
    ['encoding="base64" compression="zlib"', deflateSync(cells).toString("base64")],
    ['encoding="base64" compression="zstd"', zstd.toString("base64")],
    ["", `<tile/><tile gid="${3 + FLIP.x}"/>`],
  ])("data with %s", (attributes, text) => {
    const scene = imported(tmx(`<layer width="2" height="1"><data ${attributes}>\n  ${text}\n</data></layer>`));
    expect(boundsOf(scene)).toEqual([18, 0, 20, 4]);
  });

  test("tiles with other properties stay apart, and one that moves is a body of its own", () => {
    const full = '<object width="10" height="10"/>';
    const more = `${shaped(5, full, properties({ material: "ice" }))}<tile id="6" type="crate">${properties({ bodyType: "dynamic" })}</tile>`;
    const scene = imported(
      tmx(
        layer([
          [7, 7, 0],
          [2, 6, 6],
        ]),
        tileset(TILES + more),
      ),
    );
    const ice = scene.entities.find(({ material }) => material === "ice");
    expect(ice.part).toEqual({ of: "Ground" });
    expect(boundsOf({ entities: [named(scene, "Ground"), ice] })).toEqual([10, 10, 30, 20]);
    expect(named(scene, "crate-2")).toMatchObject({ position: { x: 15, y: 5 }, mass: {}, collider: { shape: "box" } });
  });
});

describe("objects", () => {
  const one = (attributes, inside = "", tiles) =>
    imported(tmx(objects(`<object ${attributes}>${inside}</object>`), tiles));

  test("each kind of shape, turned clockwise about its position", () => {
    const sized = 'x="5" y="5" width="20" height="10"';
    expect(boundsOf(one(`${sized} rotation="90"`))).toEqual([-5, 5, 5, 25]);
    expect(one('width="8" height="8"', "<ellipse/>").entities[0]).toMatchObject({
      position: { x: 4, y: 4 },
      collider: { radius: 4 },
    });
    expect(areaOf(one(sized, "<ellipse/>")) / (50 * Math.PI)).toBeCloseTo(1, 2);
    expect(one(sized, "<capsule/>").entities[0].collider).toEqual({
      shape: "segment",
      from: [-5, 0],
      to: [5, 0],
      radius: 5,
    });
    expect(boundsOf(one('x="5" y="5" rotation="180"', '<polyline points="0,0 4,1 6,0"/>'))).toEqual([-1, 4, 5, 5]);
    expect(areaOf(one("", '<polygon points="0,0 10,10 10,0 0,10"/>'))).toBe(50);
    expect(one('name="start" x="1" y="2"', "<point/>").entities).toEqual([{ name: "start", position: { x: 1, y: 2 } }]);
    expect(one(`name="sign" ${sized}`, "<text>Hi</text>").warnings).toContain('Left out text: "sign"');
  });

  test("a tile object anchors at its bottom left, and its shapes scale, flip and turn with it", () => {
    const at = 'x="100" y="100" width="20" height="30"';
    expect(boundsOf(one(`gid="3" ${at}`))).toEqual([100, 70, 104, 82]);
    expect(boundsOf(one(`gid="${3 + FLIP.x}" ${at}`))).toEqual([116, 70, 120, 82]);
    expect(boundsOf(one(`gid="3" ${at} rotation="90"`))).toEqual([118, 100, 130, 104]);
    const aligned = (where) => tileset(TILES, `tilewidth="10" tileheight="10" objectalignment="${where}"`);
    expect(boundsOf(one(`gid="2" ${at}`, "", aligned("center")))).toEqual([90, 85, 110, 115]);
    expect(boundsOf(one(`gid="2" ${at}`, "", aligned("topright")))).toEqual([80, 100, 100, 130]);
  });

  test("a tile object with no shape gets its rectangle only if it asks for a body", () => {
    expect(boundsOf(one('gid="1" x="0" y="10"', properties({ bodyType: "static" })))).toEqual([0, 0, 10, 10]);
    expect(one('gid="1" name="bush"')).toMatchObject({
      entities: [{ name: "bush" }],
      warnings: expect.stringContaining("bush"),
    });
    expect(one('gid="1"').entities).toEqual([]);
  });

  test("a template's GID is in its own tileset and folder, and the object's values win", () => {
    const files = {
      "kit/barrel.tx": `<template><tileset firstgid="1" source="../sets/other.tsj"/>
        <object name="barrel" gid="1" width="10" height="10">${properties({ bodyType: "dynamic", friction: 0.3 })}</object></template>`,
      "sets/other.tsj": {
        type: "tileset",
        tilewidth: 10,
        tileheight: 10,
        tiles: [{ id: 0, objectgroup: { objects: [{ ellipse: true, width: 10, height: 10 }] } }],
      },
    };
    const use = (more) =>
      `<object template="kit/barrel.tx" x="0" y="10" ${more}>${properties({ friction: 0.9 })}</object>`;
    const scene = imported(tmx(objects(use("") + use('gid="2"'))), { files });
    expect(scene.entities).toMatchObject([
      { name: "barrel", mass: {}, material: { friction: 0.9 }, collider: { shape: "circle", radius: 5 } },
      { name: "barrel-2", collider: { shape: "box" } },
    ]);
  });
});

describe("properties", () => {
  const withProperties = (values, options) =>
    imported(tmx(objects(`<object name="it" width="2" height="2">${properties(values)}</object>`)), options);

  test("the usual ones carry over, and others set the component of their name", () => {
    const values = {
      bodyType: "Dynamic",
      density: 3,
      restitution: 0.2,
      material: "ice",
      isSensor: true,
      "velocity.x": 7,
      trail: '{ "length": 9 }',
      oneWay: true,
    };
    expect(withProperties(values).entities[0]).toMatchObject({
      mass: { density: 3 },
      material: { preset: "ice", restitution: 0.2 },
      collider: { sensor: true },
      velocity: { x: 7 },
      trail: { length: 9 },
    });
    expect(withProperties(values).warnings).toBe("");
    expect(withProperties({ mass: 4 }).entities[0].mass).toEqual({ kg: 4 });
    expect(withProperties({ bodyType: "kinematic" }).entities[0].velocity).toEqual({});
  });

  test("a game's own are named in a warning, even if they look like ours", () => {
    const { entities, warnings } = withProperties({ hitPoints: 3, material: "lava", target: "door", friction: "0,5" });
    expect(Object.keys(entities[0])).toEqual(["name", "position", "collider"]);
    for (const word of ["hitPoints", '"lava"', "target", "decimal point"]) expect(warnings).toContain(word);
  });

  test("they may name other objects, and a plugin's components", () => {
    const plugins = [definePlugin({ name: "loot", components: [defineComponent("gold", { coins: { default: 0 } })] })];
    expect(withProperties({ "gold.coins": 5 }, { plugins }).entities[0].gold).toEqual({ coins: 5 });
    const hinge = '<properties><property name="hinge.a" type="object" value="8"/></properties>';
    const door = `<object id="8" name="door" width="2" height="9">${properties({ bodyType: "dynamic" })}</object>`;
    expect(named(imported(tmx(objects(`<object name="pin">${hinge}<point/></object>${door}`))), "pin").hinge).toEqual({
      a: "door",
    });
  });

  test("a reference leads to its own object, even if that shares its name or has none", () => {
    const link = (id, name) =>
      `<object id="${id}" name="${name}" width="2" height="9">${properties({ bodyType: "dynamic" })}</object>`;
    const to = (field, id) => `<property name="hinge.${field}" type="object" value="${id}"/>`;
    const pin = (name, ends) => `<object name="${name}"><properties>${ends}</properties><point/></object>`;
    const pins = pin("pin", to("a", 2) + to("b", 3)) + pin("loose", to("a", 1) + to("b", 9));
    const scene = imported(tmx(objects(pins + link(1, "link") + link(2, "link") + link(3, ""))));
    expect(named(scene, "pin").hinge).toEqual({ a: "link-2", b: "Things" });
    expect(named(scene, "loose").hinge).toBeUndefined();
    expect(scene.warnings).toMatch(/hinge.*#9.*"loose"/);
  });
});

test("a map in XML and in JSON gives one scene, and JSON can use an XML tileset", () => {
  const files = { "tiles.tsx": tileset() };
  const ramp = `<object name="ramp" x="3" y="4" rotation="30">${properties({ friction: 0.1 })}<polygon points="0,0 9,0 9,-5"/></object>`;
  const xml = tmx(layer([[2, 4 + FLIP.x]]) + objects(ramp), '<tileset firstgid="1" source="tiles.tsx"/>');
  const polygon = [
    { x: 0, y: 0 },
    { x: 9, y: 0 },
    { x: 9, y: -5 },
  ];
  const json = {
    ...{ type: "map", orientation: "orthogonal", width: 4, height: 3, tilewidth: 10, tileheight: 10 },
    tilesets: [{ firstgid: 1, source: "tiles.tsx" }],
    layers: [
      { type: "tilelayer", name: "Ground", width: 2, height: 1, data: [2, 4 + FLIP.x] },
      {
        type: "objectgroup",
        objects: [
          {
            name: "ramp",
            x: 3,
            y: 4,
            rotation: 30,
            polygon,
            properties: [{ name: "friction", type: "float", value: 0.1 }],
          },
        ],
      },
    ],
  };
  expect(imported(json, { files })).toEqual(imported(xml, { files }));
  expect(isSolid(imported(json, { files }), [12, 8])).toBe(true);
});
