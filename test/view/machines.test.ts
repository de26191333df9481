// How parts, wheels, pulleys, gears and targets are drawn.
import { expect, test } from "vitest";
import { createSimulation } from "../../src/index.ts";
import { draw } from "../systems/play.ts";

const disc = (name, x, radius, more = {}) => ({ name, position: [x, 0], mass: {}, collider: { radius }, ...more });
const calls = (method, ...entities) => draw(createSimulation({ entities })).calls.filter((call) => call[0] === method);

test("a part has its body's colour and opacity, unless it has its own", () => {
  const part = (x, more = {}) => ({ part: { of: "body", x }, collider: { radius: 0.1 }, ...more });
  const body = { name: "body", mass: {}, appearance: { color: "#ff0000", opacity: 0.5 } };
  const discs = calls(
    "disc",
    body,
    part(1),
    part(2, { material: "ice" }),
    part(3, { appearance: { color: "#00ff00" } }),
  );
  expect(discs.map(([, x, , , color, opacity]) => [x, color, opacity])).toEqual([
    [1, 0xff0000, 0.5],
    [2, 0xc8e6ff, 0.5],
    [3, 0x00ff00, 1],
  ]);
});

test.each([1, -1])("a wheel's spring runs from its hub towards the chassis, with the axis [0, %i]", (y) => {
  const chassis = { name: "car", position: [0, 0.5], mass: {} };
  const [, points] = calls("path", chassis, disc("tyre", 0, 0.3), {
    wheel: { a: "tyre", b: "car", at: [0, 0], axis: [0, y] },
  })[0];
  expect([points[0], points.at(-1)]).toEqual([
    [0, 0],
    [expect.closeTo(0, 9), expect.closeTo(0.39, 9)],
  ]);
});

test.each([4, 5])("a pulley's rope of %i m goes up to both ground points, dashed if slack", (length) => {
  const pulley = { a: "a", b: "b", groundA: [0, 2], groundB: [1, 2], length };
  const lines = calls("line", disc("a", 0, 0.1), disc("b", 1, 0.1), { pulley });
  const style = expect.objectContaining({ dashed: length > 4 });
  expect(lines).toEqual(
    expect.arrayContaining([
      ["line", 0, 0, 0, 2, style],
      ["line", 1, 2, 1, 0, style],
    ]),
  );
});

test.each([0, 0.1, 2])("a train of gears has teeth in its ratios, which never meet tip to tip, at %f rad", (angle) => {
  const train = [disc("a", 0, 0.5, { position: { angle } }), disc("b", 1.5, 1), disc("c", 3.25, 0.75)];
  const joints = [{ gear: { a: "a", b: "b", ratio: 2 } }, { gear: { a: "c", b: "b", ratio: 4 / 3 } }];
  const middles = calls("polygon", ...train, ...joints).map(([, corners]) =>
    [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis] / 4, 0)),
  );
  expect(middles).toHaveLength(12 + 24 + 18);
  const gaps = middles.flatMap((a, i) => middles.slice(0, i).map((b) => Math.hypot(a[0] - b[0], a[1] - b[1])));
  expect(Math.min(...gaps)).toBeGreaterThan(0.45 * (Math.PI / 12));
});

test("a target marks its goal", () => {
  const [ring] = calls("circle", disc("a", 0, 0.1), { target: { a: "a", anchorB: [2, 3] } });
  expect(ring.slice(1, 3)).toEqual([2, 3]);
});

test("joints with all their points in one place draw nothing that is not a number", () => {
  const joints = ["wheel", "pulley", "gear", "target"].flatMap((kind) => [
    { [kind]: { a: "a" } },
    { [kind]: { a: "a", b: "b" } },
  ]);
  const frame = draw(createSimulation({ entities: [disc("a", 0, 0.1), { name: "b", mass: {} }, ...joints] }));
  expect(JSON.stringify(frame.calls, (_, value) => (typeof value === "number" ? `${value}` : value))).not.toMatch(
    /NaN|Inf/,
  );
});
