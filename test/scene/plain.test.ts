import fc from "fast-check";
import { expect, test } from "vitest";
import { create } from "../core/toy.ts";

const odd = fc.constantFrom(undefined, null, -1, 0, Number.NaN, "1", "box", true, [1, 2], { random: [1, 2] });
const mostly = (usual) => fc.oneof({ arbitrary: usual, weight: 12 }, { arbitrary: odd, weight: 1 });
const number = mostly(fc.double({ min: 0.1, max: 1, noNaN: true }));
const some = (fields) => fc.record(fields, { requiredKeys: [] });

const entity = some({
  name: mostly(fc.constantFrom("a", " a ", "")),
  position: some({ x: number, y: number }),
  mass: some({ kg: number, density: number, fixedRotation: mostly(fc.boolean()) }),
  material: some({ restitution: number, staticFriction: number, color: mostly(fc.constant("red")) }),
  collider: some({ shape: mostly(fc.constantFrom("circle", "Box")), radius: number, width: number }),
});

function outcome(input) {
  const sim = create();
  try {
    return [sim.spawn(input), sim.hash(), sim.toScene()];
  } catch (error) {
    return error.message.toLowerCase();
  }
}

test("spawn's short cut gives what the full reader does", () => {
  // A component's name in capitals means the same, and is more than the short cut takes.
  const shouted = (input) => Object.fromEntries(Object.entries(input).map(([key, part]) => [key.toUpperCase(), part]));
  const same = (input) => expect(outcome(input)).toEqual(outcome(shouted(input)));
  fc.assert(
    fc.property(entity, (input) => void same(input)),
    { seed: 1, numRuns: 500 },
  );
});
