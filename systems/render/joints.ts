import { math } from "../../api/math.ts";
import type { Pen, Style } from "../../api/pen.ts";
import type { World } from "../../api/world.ts";
import { Appearance, Position, Slider } from "../../components/index.ts";
import type { Component, Point } from "../../components/schema.ts";
import { drawGear, drawTeeth } from "./gears.ts";
import { between, coil, type DrawJoint, distance, drawEnds, drawPin, type JointEnds } from "./joint-shapes.ts";
import { drawPulley, drawTarget, drawWheel } from "./machines.ts";
import { placer, poseOf } from "./outline.ts";
import { BACKGROUND, JOINT, type Looks } from "./palette.ts";

interface EndColumns {
  a: (string | null)[];
  b: (string | null)[];
  anchorA: Point[];
  anchorB: Point[];
  length?: Float64Array;
}

/** The built-in kinds and the users' own, which have the same ends. */
const jointKindsOf = (world: World): Component[] =>
  (world as World & { components: readonly Component[] }).components.filter(
    ({ fields }) => fields.anchorA === Slider.fields.anchorA,
  );

export function jointEnds(world: World): JointEnds[] {
  const poseNamed = (name: string | null) => {
    const e = name === null ? -1 : world.indexOf(name);
    return e >= 0 && world.has(e, Position) ? poseOf(world, e) : undefined;
  };
  const found: JointEnds[] = [];
  for (const joint of jointKindsOf(world)) {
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

/** A slack rope hangs in a parabola of about its own length. */
function sag(world: World, joint: JointEnds): Point[] {
  const down = -Math.sign(Number(world.settings("gravity")?.y ?? 0)) || 1;
  const span = distance(joint.a, joint.b);
  const drop = down * 0.45 * Math.sqrt(Math.max(0, joint.length * joint.length - span * span) || 0);
  return Array.from({ length: 17 }, (_, i): Point => {
    const [x, y] = between(joint.a, joint.b, i / 16);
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

/** A kind that is not listed, such as a user's own, is a dashed line. */
const KINDS: Readonly<Record<string, DrawJoint>> = {
  rod(_world, pen, joint, line) {
    pen.line(...joint.a, ...joint.b, line);
    drawEnds(pen, joint, line);
  },
  rope(world, pen, joint, line) {
    pen.path(sag(world, joint), { ...line, width: 1.25 });
    drawEnds(pen, joint, line);
  },
  spring(_world, pen, joint, line) {
    pen.path(coil(joint.a, joint.b, joint.length, pen.pixel), { ...line, width: 1.25 });
    drawEnds(pen, joint, line);
  },
  hinge: (_world, pen, { a }, line) => drawPin(pen, a, line),
  weld: (_world, pen, { a, base }, line) =>
    drawSquare(pen, a, (base?.angle ?? 0) + Math.PI / 4, { ...line, fill: line.stroke }),
  slider(world, pen, joint, line) {
    drawRail(world, pen, joint, line);
    drawSquare(pen, joint.a, joint.base?.angle ?? 0, { ...line, fill: BACKGROUND });
  },
  wheel: drawWheel,
  pulley: drawPulley,
  gear: drawGear,
  target: drawTarget,
};

/** Draws one joint in the given colour. */
export function drawJoint(world: World, pen: Pen, joint: JointEnds, color: number, opacity = 1): void {
  const line = { stroke: color, width: 1.5, opacity };
  if (Object.hasOwn(KINDS, joint.kind)) KINDS[joint.kind](world, pen, joint, line);
  else {
    pen.line(...joint.a, ...joint.b, { ...line, width: 1, dashed: true });
    drawEnds(pen, joint, line);
  }
}

export function drawJoints(world: World, pen: Pen, looks: Looks): void {
  const { opacity } = looks;
  const { color } = world.read(Appearance);
  const joints = jointEnds(world);
  drawTeeth(world, pen, joints, looks);
  for (const joint of joints) {
    const { e } = joint;
    const tinted = world.has(e, Appearance) && !Number.isNaN(color[e]);
    if (opacity[e] > 0) drawJoint(world, pen, joint, tinted ? color[e] : JOINT, opacity[e]);
  }
}
