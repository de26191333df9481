import type { Pen } from "../../../api/pen.ts";
import type { World } from "../../../api/world.ts";
import { Collider, Position } from "../../../components/index.ts";
import { partsOf } from "../../../physics/parts.ts";
import { CIRCLE } from "../../../physics/shapes.ts";
import { drawJoint, jointEnds } from "../../../systems/render/joints.ts";
import { drawOutline } from "../../../systems/render/outline.ts";
import { ACCENT } from "../../../systems/render/palette.ts";

export function drawSelection(world: World, pen: Pen, names: readonly string[]): void {
  if (names.length === 0) return;
  const { x, y } = world.read(Position);
  const { shape, radius } = world.read(Collider);
  const style = { stroke: ACCENT, width: 1.5 };
  const placeless = new Set<number>();
  for (const name of names) {
    const e = world.indexOf(name);
    if (e < 0) continue;
    for (const part of partsOf(world, e)) {
      if (world.has(part, Collider)) drawOutline(world, pen, part, { ...style, dashed: true });
    }
    if (!world.has(e, Position)) placeless.add(e);
    else if (!world.has(e, Collider)) pen.circle(x[e], y[e], 8 * pen.pixel, { ...style, dashed: true });
    else if (shape[e] === CIRCLE) pen.circle(x[e], y[e], radius[e] + 3.5 * pen.pixel, style);
    else drawOutline(world, pen, e, { ...style, width: 2 });
  }
  if (placeless.size === 0) return;
  for (const joint of jointEnds(world)) if (placeless.has(joint.e)) drawJoint(world, pen, joint, ACCENT);
}
