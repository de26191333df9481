import { expect, test } from "vitest";
import { math } from "../../../api/math.ts";
import { random } from "../../../bench/scene.mjs";

test.each([
  ["sin", [-1000, 1000]],
  ["cos", [-1000, 1000]],
  ["atan2", [-5, 5], [-5, 5]],
  ["hypot", [-5, 5], [-5, 5]],
  ["exp", [-40, 40]],
  ["log", [1e-9, 1000]],
  ["pow", [0, 20], [-4, 4]],
])("math.%s agrees with Math to 13 digits", (name, ...ranges) => {
  const between = random(1);
  for (let i = 0; i < 2000; i++) {
    const values = ranges.map(([low, high]) => between(low, high));
    const expected = Math[name](...values);
    expect(Math.abs(math[name](...values) - expected)).toBeLessThan(1e-13 * Math.max(1, Math.abs(expected)));
  }
});

test("the special values are those of Math", () => {
  for (const x of [0, Infinity, -Infinity, Number.NaN]) {
    for (const name of ["sin", "cos", "exp", "log"]) expect(math[name](x), `${name}(${x})`).toBe(Math[name](x));
  }
  expect([math.atan2(0, -1), math.atan2(1, 0), math.atan2(0, 0)]).toEqual([Math.PI, Math.PI / 2, 0]);
  expect([math.pow(0, 2), math.pow(0, 0), math.log(-1)]).toEqual([0, 1, Number.NaN]);
});
