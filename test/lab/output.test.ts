import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { csvRow } from "../../src/lab/csv.ts";
import { fieldProbe, fieldsOf, Series } from "../../src/lab/series.ts";
import { Strobe } from "../../src/lab/strobe.ts";
import { SvgPen } from "../../src/lab/svg-pen.ts";
import { ball, floor, repeat } from "./scenes.ts";

test.each([
  [-1.5, "-1.5"],
  [Number.NaN, ""],
  ["ball-1", "ball-1"],
  ["=1+1", "'=1+1"],
  ["-2", "'-2"],
  ["  @SUM(A1)", "'  @SUM(A1)"],
  ["a;+1", `"a;'+1"`],
  ['say "hi",\nthen', '"say ""hi"",\nthen"'],
])("CSV writes %j as %j", (cell, text) => expect(csvRow([cell])).toBe(`${text}\r\n`));

test("a series keeps the latest samples, forgets a rewound future and outlives its entity", () => {
  const sim = createSimulation({ entities: [ball("=ball", 0, 0)] });
  const series = new Series(sim, [fieldProbe(sim, "=ball", "speed"), fieldProbe(sim, "=ball", "Position.Y")], 10);
  let saved = sim.snapshot();
  repeat(45, () => {
    sim.step();
    series.sample();
    if (sim.tick === 42) saved = sim.snapshot();
  });
  const ticks = () => Array.from(series.data()[0], (time) => Math.round(60 * time));
  expect(ticks()).toEqual([36, 37, 38, 39, 40, 41, 42, 43, 44, 45]);
  expect(series.data()[1][9]).toBeCloseTo(9.8 * 0.75, 9);
  sim.restore(saved);
  sim.remove("=ball");
  series.sample();
  expect(ticks().slice(-2)).toEqual([41, 42]);
  const lines = series.toCsv().trimEnd().split("\r\n");
  expect([lines[0], lines.at(-1)]).toEqual(["time (s),'=ball speed (m/s),'=ball position.y (m)", `${sim.time},,`]);
});

test("only the numbers that apply can be plotted", () => {
  const sim = createSimulation({ entities: [ball("ball", 0, 0)] });
  expect(fieldsOf(sim, "ball")).toEqual(expect.arrayContaining(["collider.radius", "material.restitution", "speed"]));
  expect(() => fieldProbe(sim, "ball", "collider.width")).toThrow(/no number "collider.width".*position.x/);
});

test("the SVG pen maps the world to pixels with y up, and skips what is not a number", () => {
  const pen = new SvgPen({ width: 400, height: 200, bounds: { left: 0, right: 2, bottom: 0, top: 2 } });
  pen.disc(1, 1.5, 0.25, 0x00ff00);
  pen.line(0, 0, Number.NaN, 1, {});
  expect(pen.bounds).toEqual({ left: -1, right: 3, bottom: 0, top: 2 });
  expect(`${pen}`).toContain('<circle cx="200" cy="50" r="25" fill="#00ff00"/>');
  expect(`${pen}`).not.toContain("<line");
});

test("text stays text in SVG, wherever it comes in", () => {
  const markup = '"><script>alert(1)</script>&\u0001';
  const sim = createSimulation({ entities: [floor, ball("ball", 0, 1, { appearance: { label: markup } })] });
  const pen = new SvgPen({ width: 9, height: 9, bounds: { left: 0, right: 1, bottom: 0, top: 1 } });
  pen.readout(markup, markup, markup);
  pen.line(0, 0, 1, 1, { stroke: markup, width: markup, opacity: markup });
  for (const svg of [new Strobe(0).picture(sim), `${pen}`]) {
    expect(svg).toContain("&#34;&#62;&#60;script&#62;alert(1)&#60;/script&#62;&#38;\ufffd");
    expect(svg).not.toContain("<script");
  }
});
