import { deflateSync, gzipSync } from "node:zlib";
import { CaromError, createSimulation } from "carom";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importScene } from "../../src/import/index.ts";
import {
  crate,
  FLIP,
  intGrid,
  layer,
  ldtk,
  ldtkLevel,
  objects,
  properties,
  rube,
  SPRITES,
  svg,
  tileset,
  tmx,
} from "./files.ts";
import { imported } from "./imported.ts";

const external = (source) => tmx(layer([[2]]), `<tileset firstgid="1" source="${source}"/>`);
const packed = (bytes, width, height = 1) =>
  tmx(
    `<layer width="${width}" height="${height}"><data encoding="base64" compression="zlib">${bytes.toString("base64")}</data></layer>`,
  );
const doubling = (count, leaf) =>
  `<defs><g id="n0">${leaf}</g>${Array.from({ length: count }, (_, i) => `<g id="n${i + 1}">${`<use href="#n${i}"/>`.repeat(10)}</g>`).join("")}</defs><use href="#n${count}"/>`;
const zigzag = `<path d="M0 0${"l1 1l1-1".repeat(5000)}"/>`;

test.each(
  [
    ["", "the file is empty"],
    ["GIF89a", "unknown format"],
    ["<html/>", "unknown format: XML that starts with <html>"],
    ['{ "entities": [] }', "a scene already"],
    [{ metaworld: {} }, "a .rube file"],
    [tileset(), "this is a Tiled tileset"],
    [tmx("").replace("orthogonal", "isometric"), 'the map is "isometric"'],
    [external("../sets/walls.tsx"), 'line 3, column 1, tileset.source: the tileset "../sets/walls.tsx" is missing'],
    [external("https://example.invalid/a.tsx"), "an import fetches nothing"],
    [external("broken.tsx"), "broken.tsx: line 2, column 1, tile.id: expected a finite number"],
    [external("drawing.svg"), '"drawing.svg" is not a tileset'],
    [tmx(layer([[2, 2]])).slice(0, -20), "line 6, column 1: this is not well-formed XML"],
    [tmx(layer([[2, "x"]])), "line 4, column 1, layer.data[1]: expected a whole number"],
    [tmx(layer([[2, 2], [2]])), "expected 4 cells, got 3"],
    [tmx(layer([[2]]), ""), "no tileset has the tile 2"],
    [tmx(objects('\n<object x="1,5"/>')), "line 5, column 1, object.x: expected a finite number"],
    [packed(deflateSync(Buffer.alloc(4000, 1)).subarray(0, 12), 1000), "the zlib data is damaged"],
    [svg('<path d="M0 0L1"/>'), "line 2, column 1, path.d: the path is damaged"],
    [svg('<g transform="spin(3)"/>'), "g.transform: expected a transform"],
    [
      JSON.stringify(rube([crate("a", 0, 0)], [{ type: "weld", bodyB: 4 }]), null, 1),
      /^line \d+, column \d+, joint\[0\].bodyB: expected an index below 1/,
    ],
    [
      ldtk([ldtkLevel("A", intGrid("Ground", [[1, -1]]))]),
      "levels[0].layerInstances[0].intGridCsv[1]: expected a whole number",
    ],
    ['{ "jsonVersion": "1",\n "levels": [', "line 2, column 13"],
    // Limits
    [packed(deflateSync(Buffer.alloc(20_000_000)), 2), "expected 2 cells, got more"],
    [packed(Buffer.alloc(4), 100_000, 100_000), "64 MB of unpacked layers"],
    [svg("<g>".repeat(40) + "</g>".repeat(40)), "32 levels"],
    [svg("<g>".repeat(100_000)), "32 levels"],
    [svg('<g id="a"><use href="#a"/></g>'), "32 levels"],
    [svg(doubling(9, "")), "250,000 entities"],
    [svg(doubling(4, zigzag)), "5 million corners"],
    [svg('<circle r="1" transform="scale(1e30)"/>'), "beyond the limit"],
    [`<!DOCTYPE svg [<!ENTITY secret SYSTEM "notes.txt">]>${svg("<text>&secret;</text>")}`, "not well-formed XML"],
  ].map((row, i) => [i, ...row]),
)("input %i is refused with its cause and place", (_, source, message) => {
  const files = { "broken.tsx": '<tileset>\n<tile id="one"/></tileset>', "drawing.svg": svg("") };
  expect(() => imported(source, { files })).toThrow(message);
});

test("a gzipped file may not unpack to more than a scene's size", () => {
  expect(() => imported(gzipSync(Buffer.alloc(65 * 2 ** 20, " "), { level: 1 }))).toThrow("64 MB");
});

describe("each format", () => {
  const thing = `<object name="a" x="1" y="2" rotation="30">${properties({ bodyType: "dynamic", "velocity.x": 1 })}<polygon points="0,0 9,0 9,5"/></object>`;
  const files = { "a.tx": '<template><object width="4" height="4"><ellipse/></object></template>' };
  const cells = deflateSync(Buffer.from(Uint32Array.of(2, 4).buffer)).toString("base64");
  const SAMPLES = {
    tmx: tmx(
      layer([
        [2, 4 + FLIP.x],
        [5, 3],
      ]) + objects(`${thing}<object gid="4" width="5" height="8"/><object template="a.tx"/>`),
    ),
    tmj: {
      ...{ tilewidth: 8, tileheight: 8, infinite: true },
      tilesets: [
        {
          firstgid: 1,
          tilewidth: 8,
          tileheight: 8,
          tiles: [{ id: 1, objectgroup: { objects: [{ width: 8, height: 3 }] } }],
        },
      ],
      layers: [
        {
          type: "tilelayer",
          encoding: "base64",
          compression: "zlib",
          chunks: [{ x: -2, y: 0, width: 2, height: 1, data: cells }],
        },
        {
          type: "objectgroup",
          objects: [{ width: 2, height: 5, capsule: true, properties: [{ name: "mass", value: { kg: 2 } }] }],
        },
      ],
    },
    ldtk: ldtk([
      ldtkLevel("Café", intGrid("Ground", [[1, 2]]), {
        entityInstances: [{ __identifier: "B", px: [1, 2], width: 3, height: 3 }],
      }),
    ]),
    svg: svg(`<style>.a { fill: none }</style><g transform="rotate(10 1 2)"><path id="p" d="M0 0c5 9 9 9 9 0a4 4 0 1 0-5 2z"/>
      <rect class="a" width="9" height="5" rx="1"/></g><use href="#p" x="20" data-body-type="dynamic"/><circle r="2"/>`),
    rube: rube(
      [
        crate("a", 0, 0),
        crate("b", 1, 0, {
          fixture: [
            { density: 1, circle: { center: { x: 1, y: 0 }, radius: 1 } },
            { chain: { vertices: { x: [0, 1], y: [0, 1] } } },
          ],
        }),
      ],
      [
        { type: "revolute", bodyB: 1, enableLimit: true, upperLimit: 1 },
        { type: "wheel", bodyB: 1, localAxisA: { x: 0, y: 1 }, springFrequency: 2 },
      ],
    ),
    sprites: SPRITES,
  };
  const texts = Object.entries(SAMPLES).map(([name, sample]) => [
    name,
    typeof sample === "string" ? sample : JSON.stringify(sample, null, 1),
  ]);

  test.each(texts)("%s reads the same however it was saved", (_, text) => {
    const saved = [
      `\ufeff${text}`,
      text.replaceAll("\n", "\r\n"),
      `\n${text}\n\n`,
      Buffer.from(`\ufeff${text}`, "utf16le"),
      Buffer.from(text),
    ];
    for (const source of saved) expect(imported(source, { files })).toEqual(imported(text, { files }));
  });

  const WORDS = [
    "0",
    "-1",
    "1e9",
    "1e-9",
    "1e400",
    "4294967295",
    "0.5",
    "null",
    "true",
    "[]",
    "{}",
    '""',
    '"a"',
    "__proto__",
    "constructor",
    "{n}",
    "NaN",
    "",
  ];
  test.each(texts)("%s, mutated, loads or gets our own error", (_, text) => {
    const tokens = text.split(/(-?[\w.]+)/);
    const change = fc.tuple(
      fc.nat(tokens.length - 1),
      fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(...tokens)),
      fc.nat(9),
    );
    const property = fc.property(fc.array(change, { minLength: 1, maxLength: 3 }), (changes) => {
      const mutated = [...tokens];
      // Mostly a word or a number, which leaves the syntax whole.
      for (const [at, word, luck] of changes) mutated[luck > 0 ? Math.min(at | 1, tokens.length - 2) : at] = word;
      let scene = {};
      try {
        scene = importScene(mutated.join(""), { read: (path) => files[path] }).scene;
      } catch (error) {
        if (error instanceof CaromError) return;
        throw error;
      }
      createSimulation(scene);
    });
    fc.assert(property, { seed: 17, numRuns: Number(process.env.CAROM_SEEDS ?? 200) });
  });
});
