import { expect, test } from "vitest";
import { dynamic, floor, material, path, polygon, range, record, run, simulate } from "../kit.ts";
import { dice } from "./families.mjs";

const NOTCHED = polygon(path([-0.3, -0.2, 0.3, -0.2, 0.3, 0.2, 0, 0, -0.3, 0.2]));

test.each([0, 0.5])("a concave body's hit is one impact, at a restitution of %d", (e) => {
  for (const seed of range(60)) {
    const { between } = dice(seed);
    const thrown = { y: 1, angle: between(0, 6), vx: between(-3, 3), vy: between(-6, 0), spin: between(-5, 5) };
    const sim = simulate([floor({ e, mu: 0.5 }), dynamic("body", NOTCHED, material({ e, mu: 0.5 }), thrown)]);
    const impacts = record(sim, "impact");
    run(sim, 2);
    const hard = impacts.filter(({ speed }) => speed > 1);
    expect(hard.length).toBeGreaterThan(0);
    expect(new Set(hard.map(({ time, x }) => `${time} ${x}`)).size, `seed ${seed}`).toBe(hard.length);
    for (const { impulse } of hard) expect(impulse, `seed ${seed}`).toBeGreaterThan(0);
  }
});

test("a concave body that lands flat reports all its momentum in one impact", () => {
  const sim = simulate([floor({ e: 0.5 }), dynamic("body", NOTCHED, material({ e: 0.5 }), { y: 0.3, vy: -4 })], {
    g: 0,
  });
  const impacts = record(sim, "impact");
  run(sim, 0.2);
  expect(impacts).toMatchObject([{ speed: expect.closeTo(4, 6), impulse: expect.closeTo(6, 6) }]);
});
