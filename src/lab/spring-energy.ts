// The energy that springs and sprung joints hold.
import type { Host } from "../../api/host.ts";
import type { Component, Point } from "../../components/schema.ts";
import { placer, poseOf } from "../../systems/render/outline.ts";
import { Hinge, Slider, Spring, Target, Weld, Wheel } from "../index.ts";

export const SPRUNG = [Spring, Hinge, Slider, Weld, Wheel, Target] as readonly Component[];

/** Of a body, by its index. Infinity for one that nothing moves or turns. */
export type Inertia = (body: number, turning: boolean) => number;

interface Columns {
  readonly a: readonly string[];
  readonly b: readonly (string | null)[];
  readonly anchorA: readonly Point[];
  readonly anchorB: readonly Point[];
  readonly axis: readonly Point[];
  readonly frequency: Float64Array;
  readonly stiffness: Float64Array;
  readonly length: Float64Array;
  readonly restAngle: Float64Array;
  readonly maxForce: Float64Array;
  readonly maxTorque: Float64Array;
}

const WORLD = { x: 0, y: 0, angle: 0 };

/** Beyond its limit, which is NaN if there is none, the load grows no more. */
function stored(stiffness: number, stretch: number, limit = Number.NaN): number {
  const load = stiffness * Math.abs(stretch);
  return load > limit ? limit * (Math.abs(stretch) - limit / (2 * stiffness)) : 0.5 * stiffness * stretch * stretch;
}

function energyIn(world: Host, inertiaOf: Inertia, kind: Component, joint: Columns, e: number): number {
  const [a, b] = [joint.a[e], joint.b[e]].map((name) => (name === null ? -1 : world.indexOf(name)));
  const [poseA, poseB] = [a, b].map((body) => (body < 0 ? WORLD : poseOf(world, body)));
  const [[ax, ay], [bx, by]] = [placer(poseA)(joint.anchorA[e]), placer(poseB)(joint.anchorB[e])];
  const stiffnessOf = (mass: number) => (mass < Infinity ? mass * (2 * Math.PI * joint.frequency[e]) ** 2 : 0);
  const reduced = (turning: boolean) => stiffnessOf(1 / (1 / inertiaOf(a, turning) + 1 / inertiaOf(b, turning)));
  const gap = Math.hypot(ax - bx, ay - by);
  if (kind === Spring)
    return stored(Number.isNaN(joint.frequency[e]) ? joint.stiffness[e] : reduced(false), gap - joint.length[e]);
  if (kind === Slider || kind === Wheel) {
    const [x, y] = placer({ ...WORLD, angle: poseB.angle })(joint.axis[e]);
    const travel = ((ax - bx) * x + (ay - by) * y) / Math.hypot(x, y);
    return stored((kind === Wheel && stiffnessOf(inertiaOf(b, false))) || reduced(false), travel);
  }
  const turn = poseA.angle - poseB.angle - joint.restAngle[e];
  if (kind !== Target) return stored(reduced(true), turn);
  return stored(reduced(false), gap, joint.maxForce[e]) + stored(reduced(true), turn, joint.maxTorque[e]);
}

export function springEnergy(world: Host, inertiaOf: Inertia): number {
  let energy = 0;
  for (const kind of SPRUNG) {
    const joint = world.read(kind) as unknown as Columns;
    for (const e of world.query(kind))
      if (kind === Spring || joint.frequency[e] > 0) energy += energyIn(world, inertiaOf, kind, joint, e);
  }
  return energy;
}
