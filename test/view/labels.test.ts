import fc from "fast-check";
import { expect, test } from "vitest";
import { inspect } from "../../src/core/inspect.ts";
import { SvgPen } from "../../src/lab/svg-pen.ts";
import { Camera } from "../../src/view/camera.ts";
import { framing } from "../../src/view/framing.ts";
import { ScreenPen } from "../../src/view/screen-pen.ts";
import { LabelLayout } from "../../systems/render/label-layout.ts";
import { draw, open } from "../systems/play.ts";

/** Pairs that would overprint in a font whose letters are half as wide as they are high. */
function overprints(labels) {
  const boxes = labels.map(({ x, y, text, size = 12, align = "center" }) => {
    const width = 0.5 * size * text.length;
    return { text, y, size, width, middle: x + { left: 0.5, center: 0, right: -0.5 }[align] * width };
  });
  const meet = (a, b) =>
    2 * Math.abs(a.middle - b.middle) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.size + b.size;
  return boxes.flatMap((a, i) => boxes.slice(0, i).flatMap((b) => (meet(a, b) ? [[a.text, b.text]] : [])));
}

test("labels anywhere never overprint, and the first stays where it is", () => {
  const label = fc.record({
    x: fc.integer({ min: 80, max: 220 }),
    y: fc.integer({ min: 0, max: 100 }),
    size: fc.integer({ min: 8, max: 24 }),
    align: fc.constantFrom("left", "center", "right"),
  });
  fc.assert(
    fc.property(fc.array(label, { minLength: 1, maxLength: 40 }), (asked) => {
      const layout = new LabelLayout(300);
      const placed = asked.flatMap((style, i) => {
        const place = layout.place(style.x, style.y, `no${i}`, style);
        return place ? [{ ...style, ...place, text: `no${i}` }] : [];
      });
      expect(placed[0]).toMatchObject({ x: expect.closeTo(asked[0].x, 9), y: asked[0].y });
      expect(overprints(placed)).toEqual([]);
    }),
    { seed: 1 },
  );
});

test("a shadow may overlap its text, and a label at the edge moves into the picture", () => {
  const layout = new LabelLayout(300);
  expect([layout.place(101, 51, "Score", {}).y, layout.place(100, 50, "Score", {}).y]).toEqual([51, 50]);
  expect(layout.place(299, 0, "Score", { align: "left" }).x).toBeLessThan(270);
});

test.each([
  ["three-balls", 900],
  ["friction-racing", 300],
  ["material-tester", 150],
  ["arena", 150],
])("%s keeps every label, apart, on a phone", (name, ticks) => {
  const sim = open(name);
  sim.step(ticks);
  const pen = new ScreenPen(new Proxy({}, { get: () => () => {} }));
  const camera = new Camera();
  camera.fit(framing(sim), { x: 0, y: 0, width: 380, height: 420 });
  pen.begin(camera, 380, 420);
  inspect(sim).draw(pen);
  expect(pen.labels).toHaveLength(draw(sim).calls.filter(([method]) => method === "text").length);
  expect(overprints(pen.labels)).toEqual([]);
});

test("an SVG's labels give way too", () => {
  const pen = new SvgPen({ width: 100, height: 100, bounds: { left: -1, right: 1, bottom: -1, top: 1 } });
  for (const text of ["one", "two"]) pen.text(0, 0, text);
  expect(Array.from(String(pen).matchAll(/<text x="50" y="(\d+)"/g), ([, y]) => y)).toEqual(["50", "36"]);
});
