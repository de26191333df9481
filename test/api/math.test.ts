import { expect, test } from "vitest";
import { math } from "../../src/index.ts";

test("math.pow stands in for ** with a whole exponent, whatever the sign of the base", () => {
  expect([math.pow(-3, 2), math.pow(-2, 3), math.pow(2, -2), math.pow(10, 3)]).toEqual([9, -8, 0.25, 1000]);
  expect([math.pow(-1, 1e300), math.pow(2, 5000), math.pow(2, -5000), math.pow(0, -1)]).toEqual([
    1,
    Infinity,
    0,
    Infinity,
  ]);
  expect(math.pow(-0.1, 2)).toBe(0.1 * 0.1);
  expect(math.pow(-8, 0.5)).toBeNaN();
});
