import type { Pen } from "../../api/pen.ts";
import type { World } from "../../api/world.ts";
import { Appearance, Collider, Position } from "../../components/index.ts";
import { boundsOf } from "./outline.ts";
import { BACKGROUND, INK, type Looks, mix } from "./palette.ts";

const SIZE = 12;

const isBright = (color: number) => 0.3 * (color >> 16) + 0.59 * ((color >> 8) & 255) + 0.11 * (color & 255) > 130;

/** A label goes inside its shape if it fits. If not, it goes above what moves and below what stays. */
export function drawLabels(world: World, pen: Pen, { color, opacity, moves }: Looks): void {
  const { label } = world.read(Appearance);
  const { sensor } = world.read(Collider);
  const labelled = world.query(Appearance, Position);
  for (let i = 0; i < labelled.length; i++) {
    const e = labelled[i];
    if (label[e] === "") continue;
    const { left, right, bottom, top } = boundsOf(world, e);
    const x = (left + right) / 2;
    const ink = mix(color[e], INK, 0.5);
    const fits = right - left > (0.6 * label[e].length + 0.3) * SIZE * pen.pixel && top - bottom > SIZE * pen.pixel;
    if (!world.has(e, Collider)) pen.text(x, top, label[e], { color: ink, size: SIZE });
    else if (fits || opacity[e] === 0) {
      const onSolid = isBright(color[e]) ? BACKGROUND : 0xffffff;
      pen.text(x, (bottom + top) / 2, label[e], {
        color: moves[e] && !sensor[e] && opacity[e] > 0.5 ? onSolid : ink,
        size: SIZE,
      });
    } else {
      const y = moves[e] ? top + SIZE * pen.pixel : bottom - SIZE * pen.pixel;
      pen.text(x, y, label[e], { color: ink, size: SIZE });
    }
  }
}
