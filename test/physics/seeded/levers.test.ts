// Planks that are clamped between a post and a fixed block, with crates dropped on the overhang. The lever multiplies
// the load on the clamp, and the clamp's give at the tip.
import { expect, test } from "vitest";
import { box, dynamic, fixed, material, plane, range, run, simulate } from "../kit.ts";
import { dice } from "./families.mjs";

function springboard(seed) {
  const { between, whole, magnitude } = dice(seed);
  const wood = material({ mu: 0.6, e: 0.2 });
  let top = 0;
  const planks = range(whole(1, 5)).map((i) => {
    const thickness = between(0.02, 0.06);
    top += thickness;
    const collider = box(between(3, 5), thickness);
    return dynamic(`plank${i}`, collider, wood, {
      x: between(-1, -0.3),
      y: top - thickness / 2,
      kg: magnitude(0.3, 5),
    });
  });
  const block = fixed(box(0.3, 0.4), wood, { x: between(0.2, 0.45), y: top + 0.2 + between(0, 0.02) });
  const crates = range(3).map((i) =>
    dynamic(`crate${i}`, box(0.3), wood, { x: -0.6 - 0.4 * i, y: top + between(0.2, 0.8), kg: between(1, 4) }),
  );
  return simulate([fixed(box(0.2, 1), wood, { y: -0.5 }), ...planks, block, ...crates, plane(wood, { y: -1 })], {
    g: 9.8,
  });
}

test("a clamped stack of planks does not keep bouncing", () => {
  for (const seed of [...range(20), 112, 165, 222, 237, 370, 426]) {
    expect(run(springboard(seed), 15).asleep("plank0"), `seed ${seed}`).toBe(true);
  }
});
