import { math } from "../../api/math.ts";
import type { Pen, Style } from "../../api/pen.ts";
import type { World } from "../../api/world.ts";
import { Appearance, Position, Slider } from "../../components/index.ts";
import { JOINTS } from "../../components/joints/index.ts";
import type { Component, Point } from "../../components/schema.ts";
import { type Pose, placer, poseOf } from "./outline.ts";
import { BACKGROUND, JOINT, type Looks } from "./palette.ts";

/** A joint as it stands: its two anchors in world coordinates. */
export interface JointEnds {
  e: number;
  kind: string;
  a: Point;
  b: Point;
  /** The pose of body b, or undefined when that end is the world. */
  base: Pose | undefined;
  /** NaN for the joints that have none. */
  length: number;
}

interface EndColumns {
  a: (string | null)[];
  b: (string | null)[];
  anchorA: Point[];
  anchorB: Point[];
  length?: Float64Array;
}

export function jointEnds(world: World): JointEnds[] {
  const poseNamed = (name: string | null) => {
    const e = name === null ? -1 : world.indexOf(name);
    return e >= 0 && world.has(e, Position) ? poseOf(world, e) : undefined;
  };
  const found: JointEnds[] = [];
  for (const joint of JOINTS as readonly Component[]) {
    const ends = world.read(joint) as unknown as EndColumns;
    for (const e of world.query(joint)) {
      const body = poseNamed(ends.a[e]);
      const base = poseNamed(ends.b[e]);
      if (!body) continue;
      const b = base ? placer(base)(ends.anchorB[e]) : ends.anchorB[e];
      const length = ends.length?.[e] ?? Number.NaN;
      found.push({ e, kind: joint.name, a: placer(body)(ends.anchorA[e]), b, base, length });
    }
  }
  return found;
}

const span = ({ a, b }: JointEnds) => math.hypot(b[0] - a[0], b[1] - a[1]);

/** The point `share` of the way from a to b, moved `aside` at a right angle. */
function between(joint: JointEnds, share: number, aside: number): Point {
  const { a, b } = joint;
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const across = aside / (span(joint) || 1);
  return [a[0] + dx * share - dy * across, a[1] + dy * share + dx * across];
}

function coil(joint: JointEnds, pixel: number): Point[] {
  const bends = 14;
  const width = Math.max(3 * pixel, Math.min(9 * pixel, 0.08 * (joint.length || span(joint))));
  const turns = Array.from({ length: bends }, (_, i) =>
    between(joint, 0.12 + (0.76 * (i + 0.5)) / bends, i % 2 ? width : -width),
  );
  return [joint.a, between(joint, 0.12, 0), ...turns, between(joint, 0.88, 0), joint.b];
}

/** A slack rope hangs in a parabola of about its own length. */
function sag(world: World, joint: JointEnds): Point[] {
  const down = -Math.sign(Number(world.settings("gravity")?.y ?? 0)) || 1;
  const drop = down * 0.45 * Math.sqrt(Math.max(0, joint.length * joint.length - span(joint) * span(joint)) || 0);
  return Array.from({ length: 17 }, (_, i): Point => {
    const [x, y] = between(joint, i / 16, 0);
    return [x, y - (drop * i * (16 - i)) / 64];
  });
}

function drawRail(world: World, pen: Pen, joint: JointEnds, style: Style): void {
  const { axis, lower, upper } = world.read(Slider);
  const { e, a, b } = joint;
  const angle = math.atan2(axis[e][1], axis[e][0]) + (joint.base?.angle ?? 0);
  const place = placer({ x: b[0], y: b[1], angle });
  const travel = (a[0] - b[0]) * math.cos(angle) + (a[1] - b[1]) * math.sin(angle);
  const from = Number.isNaN(lower[e]) ? Math.min(0, travel) - 24 * pen.pixel : lower[e];
  const to = Number.isNaN(upper[e]) ? Math.max(0, travel) + 24 * pen.pixel : upper[e];
  pen.line(...place([from, 0]), ...place([to, 0]), { ...style, width: 1, dashed: true });
  for (const stop of [lower[e], upper[e]]) {
    if (!Number.isNaN(stop)) pen.line(...place([stop, -4 * pen.pixel]), ...place([stop, 4 * pen.pixel]), style);
  }
}

function drawSquare(pen: Pen, [x, y]: Point, angle: number, style: Style): void {
  const half = 3 * pen.pixel;
  const corners: Point[] = [
    [-half, -half],
    [half, -half],
    [half, half],
    [-half, half],
  ];
  pen.polygon(corners.map(placer({ x, y, angle })), style);
}

/** Draws one joint in the given colour. */
export function drawJoint(world: World, pen: Pen, joint: JointEnds, color: number, opacity = 1): void {
  const { kind, a, b, base } = joint;
  const line = { stroke: color, width: 1.5, opacity };
  const pin = { ...line, fill: BACKGROUND };
  if (kind === "hinge") {
    pen.circle(...a, 4 * pen.pixel, pin);
    pen.disc(...a, 1.25 * pen.pixel, color, opacity);
  } else if (kind === "weld") drawSquare(pen, a, (base?.angle ?? 0) + Math.PI / 4, { ...line, fill: color });
  else if (kind === "slider") {
    drawRail(world, pen, joint, line);
    drawSquare(pen, a, base?.angle ?? 0, pin);
  } else {
    if (kind === "rod") pen.line(...a, ...b, line);
    else pen.path(kind === "rope" ? sag(world, joint) : coil(joint, pen.pixel), { ...line, width: 1.25 });
    pen.disc(...a, 2 * pen.pixel, color, opacity);
    if (base) pen.disc(...b, 2 * pen.pixel, color, opacity);
    else pen.circle(...b, 3 * pen.pixel, pin);
  }
}

export function drawJoints(world: World, pen: Pen, { opacity }: Looks): void {
  const { color } = world.read(Appearance);
  for (const joint of jointEnds(world)) {
    const { e } = joint;
    const tinted = world.has(e, Appearance) && !Number.isNaN(color[e]);
    if (opacity[e] > 0) drawJoint(world, pen, joint, tinted ? color[e] : JOINT, opacity[e]);
  }
}
