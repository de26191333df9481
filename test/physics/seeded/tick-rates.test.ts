// What comes to rest at 60 ticks a second does so at other rates.
import { createSimulation } from "carom";
import { expect, test } from "vitest";
import { dynamic, material, range, segment } from "../kit.ts";
import { dice, familyOf } from "./families.mjs";
import { namesOf } from "./properties.mjs";

function restless(entities, tickRate) {
  const sim = createSimulation({ tickRate, entities });
  const awake = () => namesOf(entities).filter((name) => !sim.asleep(name));
  while (sim.time < 40 && awake().length > 0) sim.step(tickRate);
  return awake();
}

test.each([90, 120, 144, 240])("a damped chain under a heavy load stops shaking at %d ticks a second", (tickRate) => {
  for (const seed of range(60)) {
    const { between, whole } = dice(seed);
    const [count, load, length] = [whole(4, 8), between(100, 300), between(0.3, 0.9)];
    const entities = range(count).flatMap((i) => {
      const state = i < count - 1 ? { vx: between(-1, 1), spin: between(-3, 3) } : { kg: load };
      const shape = segment([0, -length / 2], [0, length / 2], 0.05);
      const link = dynamic(`link${i}`, shape, material(), { y: -length * (i + 0.5), ...state });
      const hinge = { a: `link${i}`, ...(i > 0 && { b: `link${i - 1}` }), at: [0, -length * i] };
      return [{ ...link, mass: { ...link.mass, linearDamping: 1, spinDamping: 1 } }, { hinge }];
    });
    expect(restless(entities, tickRate), `seed ${seed}`).toEqual([]);
  }
});

test.each([1856, 4088])("a heavy body on a light one is not thrown whenever it leaves a heap (seed %d)", (seed) => {
  expect(restless(familyOf(seed).entities, 144)).toEqual([]);
});
