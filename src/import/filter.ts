import type { Bag } from "../scene/fault.ts";
import { numberReader } from "../scene/values.ts";
import type { Data } from "./data.ts";
import type { Warnings } from "./warnings.ts";

const readBits = numberReader({ min: -0x80000000, max: 0xffffffff, integer: true });

/** The collision filter of Box2D and Matter, as a collider's fields. `allBits` is the mask that leaves nothing out. */
export function filterOf(
  data: Data,
  [categoryKey, maskKey, groupKey]: [string, string, string],
  allBits: number,
  owner: string,
  warnings: Warnings,
): Bag {
  const layer = (data.read(categoryKey, readBits, 1) & allBits) >>> 0;
  const mask = (data.read(maskKey, readBits, allBits) & allBits) >>> 0;
  const group = data.read(groupKey, readBits, 0);
  if (group > 0) warnings.leaveOut("the positive group, which would collide whatever the masks say, of", owner);
  return { ...(layer !== 1 && { layer }), ...(mask !== allBits && { mask }), ...(group < 0 && { group: `${group}` }) };
}
