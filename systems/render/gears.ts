// A gear joint is drawn as the two pitch circles that would give its ratio, with teeth, or as a belt.
import { math } from "../../api/math.ts";
import type { Pen } from "../../api/pen.ts";
import type { World } from "../../api/world.ts";
import { Collider, Gear, Position } from "../../components/index.ts";
import type { Point } from "../../components/schema.ts";
import { type DrawJoint, distance, type JointEnds, polar } from "./joint-shapes.ts";
import { BACKGROUND, type Looks } from "./palette.ts";

/** On the smaller of two gears. */
const MIN_TEETH = 12;
const MAX_TEETH = 400;
/** In pixels. Finer teeth are left out. */
const MIN_PITCH = 5;

interface Rim {
  readonly body: number;
  readonly centre: Point;
  readonly radius: number;
  /** The direction of the other gear. */
  readonly facing: number;
}

interface Teeth extends Rim {
  readonly count: number;
  /** The direction of one tooth. */
  readonly phase: number;
}

function rimsOf(world: World, { e, a, b }: JointEnds): [Rim, Rim] {
  const gear = world.read(Gear);
  const span = distance(a, b);
  const radius = span / (1 + Math.abs(gear.ratio[e]));
  const facing = math.atan2(b[1] - a[1], b[0] - a[0]);
  return [
    { body: world.indexOf(String(gear.a[e])), centre: a, radius, facing },
    { body: world.indexOf(String(gear.b[e])), centre: b, radius: span - radius, facing: facing + Math.PI },
  ];
}

export const drawGear: DrawJoint = (world, pen, joint, line) => {
  const { e, a, b, base } = joint;
  for (const axle of base ? [a, b] : [a]) pen.disc(...axle, 2 * pen.pixel, line.stroke, line.opacity);
  const span = distance(a, b);
  if (!base || span === 0) return;
  const rims = rimsOf(world, joint);
  if (world.read(Gear).ratio[e] > 0) {
    pen.line(...a, ...b, { ...line, width: 1, dashed: true });
    return;
  }
  // The belt goes round a's own rim if there is room.
  const own = world.read(Collider).radius[rims[0].body] / rims[0].radius;
  const [radiusA, radiusB] = rims.map(({ radius }) => radius * (own > 0 && own < 1 ? own : 0.4));
  const cosine = (radiusA - radiusB) / span;
  const opening = math.atan2(Math.sqrt(1 - cosine * cosine), cosine);
  pen.circle(...a, radiusA, line);
  pen.circle(...b, radiusB, line);
  for (const angle of [rims[0].facing + opening, rims[0].facing - opening]) {
    pen.line(...polar(a, radiusA, angle), ...polar(b, radiusB, angle), line);
  }
};

/** Teeth of the same pitch as the driver's, with a gap wherever it has a tooth between the two. */
function meshing(driver: Teeth, facing: number, rim: Rim): Teeth {
  const count = Math.max(3, Math.round((driver.count * rim.radius) / driver.radius));
  return { ...rim, count, phase: rim.facing - ((driver.phase - facing) * driver.count + Math.PI) / count };
}

/** The circle on which the teeth stand. A disc that reaches beyond it is cut back, to make room for the gaps. */
function drawRoot(world: World, pen: Pen, { body, centre, radius, count }: Teeth, looks: Looks): void {
  const height = (0.26 * 2 * Math.PI * radius) / count;
  const [color, opacity] = [looks.color[body], looks.opacity[body]];
  if (world.read(Collider).radius[body] < radius - height) {
    pen.circle(...centre, radius - height, { stroke: color, width: 1.5, opacity });
  } else pen.circle(...centre, radius - height / 2, { stroke: BACKGROUND, width: height / pen.pixel + 1, opacity });
}

function drawTeethOf(pen: Pen, { body, centre, radius, count, phase }: Teeth, { color, opacity }: Looks): void {
  const step = (2 * Math.PI) / count;
  for (let tooth = 0; tooth < count; tooth++) {
    const at = (out: number, along: number) => polar(centre, radius * (1 + out * step), phase + (tooth + along) * step);
    const corners = [at(-0.4, -0.32), at(0.2, -0.12), at(0.2, 0.12), at(-0.4, 0.32)];
    pen.polygon(corners, { fill: color[body], opacity: opacity[body] });
  }
}

/** Each gear takes its teeth from a neighbour that has them already, so that a whole train meshes. */
export function drawTeeth(world: World, pen: Pen, joints: readonly JointEnds[], looks: Looks): void {
  const { ratio } = world.read(Gear);
  const pairs = joints
    .filter(({ kind, e, a, b, base }) => kind === Gear.name && base && ratio[e] > 0 && distance(a, b) > 0)
    .filter(({ e }) => looks.opacity[e] > 0)
    .map((joint) => rimsOf(world, joint));
  const all: Teeth[] = [];
  const known = ({ body, radius }: Rim) =>
    all.find((teeth) => teeth.body === body && Math.abs(teeth.radius / radius - 1) < 0.05);
  while (pairs.length > 0) {
    const [[a, b]] = pairs.splice(
      Math.max(
        0,
        pairs.findIndex((pair) => pair.some(known)),
      ),
      1,
    );
    const [from, to] = known(b) ? [b, a] : [a, b];
    const count = Math.round((MIN_TEETH * from.radius) / Math.min(a.radius, b.radius));
    const driver = known(from) ?? { ...from, count, phase: world.read(Position).angle[from.body] };
    if (!known(from)) all.push(driver);
    if (!known(to)) all.push(meshing(driver, from.facing, to));
  }
  const shown = all.filter(
    ({ count, radius }) => count <= MAX_TEETH && 2 * Math.PI * radius > MIN_PITCH * count * pen.pixel,
  );
  for (const teeth of shown) drawRoot(world, pen, teeth, looks);
  for (const teeth of shown) drawTeethOf(pen, teeth, looks);
}
