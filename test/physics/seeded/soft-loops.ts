// Narrow loops are exact. This makes the same ones soft, as they are in a wide mesh, at a fraction of the cost of one.
import { range } from "../kit.ts";

const KNOTS = 12;

/** Knots that are all tied to each other, and one to the named body. Their ropes stay slack, so they do nothing else. */
export const wideMeshOn = (name) =>
  range(KNOTS).flatMap((i) => [
    { name: `knot${i}`, position: { x: i, y: 100 }, mass: { kg: 1, gravityScale: 0 } },
    ...(i > 0 ? range(i).map((j) => `knot${j}`) : [name]).map((b) => ({ rope: { a: `knot${i}`, b, length: 1e4 } })),
  ]);

/** For `describe.each`: what to add to a scene, given one of its jointed bodies. */
export const LOOPS = [
  ["exact", () => []],
  ["soft", wideMeshOn],
];
