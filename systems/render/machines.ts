// Wheels, pulleys and targets.
import { math } from "../../api/math.ts";
import { Collider, Pulley, Wheel } from "../../components/index.ts";
import type { Point } from "../../components/schema.ts";
import { between, coil, type DrawJoint, distance, drawEnds, drawPin, polar } from "./joint-shapes.ts";
import { placer } from "./outline.ts";
import { BACKGROUND } from "./palette.ts";

/** In pixels. */
const SHEAVE = 7;

/** A strut from the hub to a mount on the chassis, beyond the end of the wheel's travel. */
export const drawWheel: DrawJoint = (world, pen, { e, a, b, base }, line) => {
  const { axis, lower, upper, a: wheel } = world.read(Wheel);
  const angle = math.atan2(axis[e][1], axis[e][0]) + (base?.angle ?? 0);
  const inward = base && (base.x - b[0]) * math.cos(angle) + (base.y - b[1]) * math.sin(angle) < 0 ? -1 : 1;
  const radius = world.read(Collider).radius[world.indexOf(String(wheel[e]))] || 20 * pen.pixel;
  const length = Math.max(1.3 * radius, 0.5 * radius + (inward > 0 ? upper[e] || 0 : -lower[e] || 0));
  const mount = polar(b, inward * length, angle);
  const spring = coil(a, mount, length, pen.pixel, 8);
  // A dark edge keeps it clear against a light wheel.
  pen.path(spring, { ...line, stroke: BACKGROUND, width: 3.5, opacity: 0.6 * line.opacity });
  pen.path(spring, line);
  const across = (side: number) => polar(mount, side * 6 * pen.pixel, angle + Math.PI / 2);
  pen.line(...across(-1), ...across(1), { ...line, width: 2.5 });
  drawPin(pen, a, line);
};

/** The rope goes over the top of each sheave, whose spoke turns as it is paid out. It is dashed while slack. */
export const drawPulley: DrawJoint = (world, pen, joint, line) => {
  const { groundA, groundB, ratio } = world.read(Pulley);
  const { e, a, b, length } = joint;
  const [overA, overB] = [groundA[e], groundB[e]];
  const radius = SHEAVE * pen.pixel;
  const side = overB[0] < overA[0] ? -1 : 1;
  const up = a[1] > overA[1] ? -1 : 1;
  const centres = [side, -side].map((inward, i): Point => {
    const [x, y] = i ? overB : overA;
    return [x + inward * radius, y];
  });
  const slack = length - distance(a, overA) - ratio[e] * distance(b, overB) > 2 * pen.pixel;
  const rope = { ...line, width: 1.25, dashed: slack };
  pen.line(...a, ...overA, rope);
  pen.line(centres[0][0], centres[0][1] + up * radius, centres[1][0], centres[1][1] + up * radius, rope);
  pen.line(...overB, ...b, rope);
  for (const centre of centres) {
    pen.circle(...centre, radius, { ...line, fill: BACKGROUND });
    const spoke = (side * up * distance(a, overA)) / radius;
    pen.line(...polar(centre, -radius, spoke), ...polar(centre, radius, spoke), { ...line, width: 1 });
  }
  drawEnds(pen, joint, line);
};

/** Cross hairs on the goal, and a dashed line from the body to them. */
export const drawTarget: DrawJoint = (_world, pen, { a, b, base }, line) => {
  const radius = 7 * pen.pixel;
  const span = distance(a, b);
  if (span > radius) pen.line(...a, ...between(a, b, 1 - radius / span), { ...line, width: 1, dashed: true });
  pen.circle(...b, radius, line);
  for (let quarter = 0; quarter < 4; quarter++) {
    const place = placer({ x: b[0], y: b[1], angle: (base?.angle ?? 0) + (quarter * Math.PI) / 2 });
    pen.line(...place([0.5 * radius, 0]), ...place([1.6 * radius, 0]), line);
  }
  pen.disc(...a, 2 * pen.pixel, line.stroke, line.opacity);
};
