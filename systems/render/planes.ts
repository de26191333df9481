// Floors and walls, hatched as in a textbook. An edge is drawn only where no other plane buries it.

import type { Pen } from "../../api/pen.ts";
import type { World } from "../../api/world.ts";
import type { Point } from "../../components/schema.ts";
import { placer, poseOf, reachOf } from "./outline.ts";
import { BACKGROUND, INK, type Looks, mix } from "./palette.ts";

const HATCH_PIXELS = 9;

interface Frame {
  e: number;
  x: number;
  y: number;
  /** Along the edge. The solid is to its right. */
  alongX: number;
  alongY: number;
}

const heightOver = (plane: Frame, x: number, y: number) => (y - plane.y) * plane.alongX - (x - plane.x) * plane.alongY;

const at = ({ x, y, alongX, alongY }: Frame, along: number, up: number): Point => [
  x + alongX * along - alongY * up,
  y + alongY * along + alongX * up,
];

/** The part of the view that lies in the solid. */
function solidOnShow(plane: Frame, { left, right, bottom, top }: Pen["bounds"]): Point[] {
  const corners: Point[] = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  return corners.flatMap((corner, i) => {
    const next = corners[(i + 1) % 4];
    const here = heightOver(plane, ...corner);
    const there = heightOver(plane, ...next);
    const share = here / (here - there);
    const crossing: Point = [corner[0] + (next[0] - corner[0]) * share, corner[1] + (next[1] - corner[1]) * share];
    return [...(here < 0 ? [corner] : []), ...(here < 0 !== there < 0 ? [crossing] : [])];
  });
}

/** The stretch of the edge that is near the view and in the open, as distances from the plane's origin. */
function openStretch(plane: Frame, planes: readonly Frame[], pen: Pen): [number, number] {
  const { left, right, bottom, top } = pen.bounds;
  const x = (left + right) / 2;
  const y = (bottom + top) / 2;
  const middle = (x - plane.x) * plane.alongX + (y - plane.y) * plane.alongY;
  const reach = reachOf(pen.bounds, x, y);
  let from = middle - reach;
  let to = middle + reach;
  for (const other of planes) {
    const height = heightOver(other, plane.x, plane.y);
    const rise = plane.alongY * other.alongX - plane.alongX * other.alongY;
    if (rise > 1e-9) from = Math.max(from, -height / rise);
    else if (rise < -1e-9) to = Math.min(to, -height / rise);
    else if (height < -pen.pixel) return [0, 0];
  }
  return [from, to];
}

export function drawPlanes(world: World, pen: Pen, entities: readonly number[], { color, opacity }: Looks): void {
  const planes = entities.map((e): Frame => {
    const { x, y, angle } = poseOf(world, e);
    const [alongX, alongY] = placer({ x: 0, y: 0, angle })([1, 0]);
    return { e, x, y, alongX, alongY };
  });
  for (const plane of planes) {
    const solid = solidOnShow(plane, pen.bounds);
    if (solid.length > 2) pen.polygon(solid, { fill: mix(BACKGROUND, INK, 0.022), opacity: opacity[plane.e] });
  }
  const gap = HATCH_PIXELS * pen.pixel;
  for (const plane of planes) {
    const [from, to] = openStretch(plane, planes, pen);
    if (!(from < to)) continue;
    const hatch = { stroke: color[plane.e], width: 1, opacity: 0.3 * opacity[plane.e] };
    const first = Math.ceil(from / gap);
    for (let n = 0; n < (to - from) / gap - 0.5; n++) {
      const along = (first + n) * gap;
      pen.line(...at(plane, along, 0), ...at(plane, along - 0.8 * gap, -0.8 * gap), hatch);
    }
    const edge = { stroke: color[plane.e], width: 1.5, opacity: opacity[plane.e] };
    pen.line(...at(plane, from, 0), ...at(plane, to, 0), edge);
  }
}
