// Scenery is drawn hollow and what moves is drawn solid, so that the eye tells them apart at once.

import type { Pen } from "../../api/pen.ts";
import type { World } from "../../api/world.ts";
import { Collider, Mass, Position, Velocity } from "../../components/index.ts";
import { CIRCLE } from "../../physics/shapes.ts";
import { drawOutline, PLANE } from "./outline.ts";
import { BACKGROUND, type Looks, mix } from "./palette.ts";
import { drawPlanes } from "./planes.ts";

function drawSensor(world: World, pen: Pen, e: number, color: number, opacity: number): void {
  drawOutline(world, pen, e, { fill: color, opacity: 0.09 * opacity });
  drawOutline(world, pen, e, { stroke: color, width: 1, dashed: true, opacity: 0.75 * opacity });
}

export function drawScenery(world: World, pen: Pen, looks: Looks): void {
  const { shape, sensor } = world.read(Collider);
  const { color, opacity, moves } = looks;
  const colliders = world.query(Collider);
  const planes: number[] = [];
  const others: number[] = [];
  for (let i = 0; i < colliders.length; i++) {
    const e = colliders[i];
    if (!moves[e] && opacity[e] > 0) (shape[e] === PLANE && !sensor[e] ? planes : others).push(e);
  }
  drawPlanes(world, pen, planes, looks);
  for (const e of others) {
    const stroke = color[e];
    if (sensor[e]) drawSensor(world, pen, e, stroke, opacity[e]);
    else drawOutline(world, pen, e, { fill: mix(BACKGROUND, stroke, 0.3), stroke, width: 1.5, opacity: opacity[e] });
  }
}

export function drawMovers(world: World, pen: Pen, looks: Looks): void {
  const { color, opacity, moves } = looks;
  const { shape, sensor, radius } = world.read(Collider);
  const { x, y, angle } = world.read(Position);
  const { fixedRotation } = world.read(Mass);
  const { spin } = world.read(Velocity);
  const colliders = world.query(Collider);
  for (let i = 0; i < colliders.length; i++) {
    const e = colliders[i];
    if (!moves[e] || opacity[e] === 0) continue;
    if (sensor[e]) drawSensor(world, pen, e, color[e], opacity[e]);
    else if (shape[e] === CIRCLE) {
      // A body that cannot turn needs no spin mark.
      const still = fixedRotation[e] === 1 && spin[e] === 0 && world.has(e, Mass);
      if (still) pen.disc(x[e], y[e], radius[e], color[e], opacity[e]);
      else pen.disc(x[e], y[e], radius[e], color[e], opacity[e], angle[e]);
    } else if (shape[e] === PLANE) drawPlanes(world, pen, [e], looks);
    else drawSolid(world, pen, e, color[e], opacity[e]);
  }
}

function drawSolid(world: World, pen: Pen, e: number, color: number, opacity: number): void {
  const fill = mix(BACKGROUND, color, 0.85);
  drawOutline(world, pen, e, { fill, stroke: mix(color, 0xffffff, 0.3), width: 1, opacity });
}
