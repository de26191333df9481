import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { svg } from "./files.ts";
import { imported } from "./imported.ts";
import { areaOf, boundsOf, collidersIn, isSolid, named } from "./measure.ts";

const drawn = (inside, options) => imported(svg(inside), options);
const BLOCK = 'width="10" height="20"';

test.each([
  [`<rect x="1" y="2" ${BLOCK}/>`, "box", 200, [1, 2, 11, 22]],
  ['<rect width="1in" height="10%"/>', "box", 960, [0, 0, 96, 10]],
  [`<rect ${BLOCK} ry="2"/>`, "polygon", 184 + 4 * Math.PI, [0, 0, 10, 20]],
  [`<rect ${BLOCK} rx="5"/>`, "segment", 100 + 25 * Math.PI, [0, 0, 10, 20]],
  ['<circle cx="5" r="3"/>', "circle", 9 * Math.PI, [2, -3, 8, 3]],
  ['<circle r="3" transform="scale(2 1)"/>', "polygon", 18 * Math.PI, [-6, -3, 6, 3]],
  ['<ellipse rx="4" ry="2"/>', "polygon", 8 * Math.PI, [-4, -2, 4, 2]],
  ['<polygon points="0,0 10,0 10-10"/>', "polygon", 50, [0, -10, 10, 0]],
  ['<path d="M0 0a5 5 0 0010 0z"/>', "polygon", 12.5 * Math.PI, [0, 0, 10, 5]],
  ['<path d="M0 0Q6 12 12 0"/>', "polygon", 48, [0, 0, 12, 6]],
])("%s", (element, shape, area, bounds) => {
  const scene = drawn(element);
  expect(scene.entities.map(({ collider }) => collider.shape)).toEqual([shape]);
  expect(Math.abs(areaOf(scene) / area - 1)).toBeLessThan(0.002);
  for (const [i, side] of boundsOf(scene).entries()) expect(side).toBeCloseTo(bounds[i], 1);
});

test("transforms nest, in the root's user units", () => {
  const inner = `<g transform="translate(50-10)scale(2)"><rect ${BLOCK} transform="rotate(90, 0, 10)"/></g>`;
  const scene = imported(svg(inner, 'width="200mm" height="200mm" viewBox="-10 -10 120 120"'));
  expect(boundsOf(scene)).toEqual([30, 10, 70, 30]);
  expect(scene).toMatchObject({ yDown: true, view: { x: 50, y: 50, width: 120, height: 120 } });
  expect(boundsOf(drawn(`<rect ${BLOCK} transform="matrix(1 0 0-1 .5.5) skewX(45)"/>`))).toEqual([
    0.5, -19.5, 30.5, 0.5,
  ]);
  expect(
    boundsOf(drawn(`<svg x="10" width="40" height="20" viewBox="0 0 10 10"><rect width="100%" height="5"/></svg>`)),
  ).toEqual([20, 0, 40, 10]);
});

test.each([
  [`<rect ${BLOCK}/>`, true],
  [`<g fill="none"><rect ${BLOCK}/></g>`, false],
  [`<g fill="none"><rect ${BLOCK} style="stroke: red; FILL: #fff"/></g>`, true],
  [`<rect ${BLOCK} fill="red" class="a b"/><style><![CDATA[ /* x */ .c, .b { fill: none } ]]></style>`, false],
  [`<style>#r { fill: red } g > .a { fill: none }</style><g><rect id="r" class="a" ${BLOCK}/></g>`, true],
  [`<style>svg rect { fill: none !important }</style><g><rect ${BLOCK} style="fill: red"/></g>`, false],
  [`<rect ${BLOCK} fill="url(#sky)"/>`, true],
  [`<rect ${BLOCK} fill-opacity="0" stroke="red"/>`, false],
])("%s is filled: %s", (inside, isFilled) => {
  expect(drawn(inside).entities[0].collider).toMatchObject(
    isFilled ? { shape: "box" } : { shape: "chain", loop: true },
  );
});

test("what encloses nothing is a chain, though its fill is black", () => {
  const scene = drawn('<line x2="9"/><path d="M0 5h9"/><polyline fill="none" points="0 0 1 1 2 0"/>');
  expect(collidersIn(scene).map(({ shape, loop, spine }) => [shape, loop, spine.length])).toEqual(
    [2, 2, 3].map((count) => ["chain", undefined, count]),
  );
});

test("both fill rules make holes", () => {
  const frame = (inner, rule) => drawn(`<path fill-rule="${rule}" d="M0 0h30v30h-30z M10 10${inner}z"/>`);
  const areas = ["h10v10h-10", "v10h10v-10"].flatMap((inner) =>
    ["nonzero", "evenodd"].map((rule) => areaOf(frame(inner, rule))),
  );
  expect(areas).toEqual([900, 800, 800, 800]);
  expect(isSolid(frame("h10v10h-10", "evenodd"), [15, 15])).toBe(false);
});

test("definitions and hidden shapes are skipped, and `use` is expanded", () => {
  const scene = drawn(`<defs><rect id="brick" ${BLOCK}/></defs>
    <pattern><rect ${BLOCK}/></pattern><clipPath><rect ${BLOCK}/></clipPath><mask><rect ${BLOCK}/></mask>
    <symbol id="dot" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol>
    <g style="display:none"><rect id="draft" ${BLOCK}/></g><text>Exit</text><image id="sky" href="sky.png"/>
    <use id="first" xlink:href="#brick" x="30" transform="scale(2)"/><use href="#brick" fill="none"/>
    <use href="#dot" width="8" height="8"/><use href="other.svg#far"/>`);
  expect(scene.entities.map(({ name, collider }) => `${name} ${collider.shape}`)).toEqual([
    "first box",
    "brick chain",
    "dot circle",
  ]);
  expect([boundsOf(scene, "first"), boundsOf(scene, "dot")]).toEqual([
    [60, 0, 80, 40],
    [0, 0, 8, 8],
  ]);
  for (const name of ["draft", "Exit", "sky", "other.svg#far"]) expect(scene.warnings).toContain(name);
});

test("`solid` takes groups and ids, hidden ones too, and attributes carry over", () => {
  const inside = `<rect id="sky" ${BLOCK}/><circle id="ball" r="2" data-body-type="dynamic" data-material="rubber"/>
    <g inkscape:label="Walls" style="display:none" data-friction="0.1"><rect ${BLOCK}/></g>`;
  const scene = drawn(inside, { solid: ["Walls", "ball"] });
  expect(scene.entities).toMatchObject([
    { name: "ball", mass: {}, material: "rubber" },
    { name: "Walls", material: { friction: 0.1 } },
  ]);
  expect(scene.warnings).toContain('"sky"');
});

test("Illustrator's entities and switch, a prefix, and a gzipped file", () => {
  const text = `<!DOCTYPE svg [<!ENTITY st0 "fill:#ff8800;">]><svg:svg><svg:switch><foreignObject requiredExtensions="x"/>
    <svg:g><svg:rect id="a" style="&st0;" ${BLOCK}/></svg:g></svg:switch></svg:svg>`;
  expect(named(imported(text), "a").appearance).toEqual({ color: "#ff8800" });
  expect(imported(gzipSync(text))).toEqual(imported(text));
});
