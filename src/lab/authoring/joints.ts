// Joints in world terms, as the building tools see them.
import { JOINTS } from "../../../components/joints/index.ts";
import type { Component, EntityInput, Point } from "../../../components/schema.ts";
import type { Pose } from "../../../systems/render/outline.ts";
import { Position, type Simulation } from "../../index.ts";
import { distance, heading, tidy, tidyPoint, toLocal, toWorld, turned, WORLD } from "./geometry.ts";

export type JointKind = "rod" | "rope" | "spring" | "hinge" | "slider" | "weld";

export interface Joint {
  readonly name: string;
  readonly kind: JointKind;
  readonly a: string;
  readonly b: string | null;
  readonly anchorA: Point;
  readonly anchorB: Point;
  readonly length?: number;
  readonly restAngle?: number;
  readonly axis?: Point;
}

/** A point in the world, on a body or, with null, on the world itself. */
export interface End {
  readonly body: string | null;
  readonly at: Point;
}

/** The other kinds hold their two anchors together, or on one line. */
export const hasLength = (kind: string): boolean => kind === "rod" || kind === "rope" || kind === "spring";

export const poseNamed = (sim: Simulation, name: string | null): Pose =>
  (name === null ? undefined : sim.get(name, Position)) ?? WORLD;

export function jointNamed(sim: Simulation, name: string): Joint | undefined {
  for (const component of JOINTS as readonly Component[]) {
    const values = sim.get(name, component);
    if (values) return { name, kind: component.name, ...values } as Joint;
  }
  return undefined;
}

export const endsOf = (sim: Simulation, { a, b, anchorA, anchorB }: Joint): [Point, Point] => [
  toWorld(poseNamed(sim, a), anchorA),
  toWorld(poseNamed(sim, b), anchorB),
];

/** A hinge, slider or weld sits at a's point. A slider runs from there towards b's. */
export function jointBetween(sim: Simulation, kind: JointKind, a: End, b: End): EntityInput {
  const base = poseNamed(sim, b.body);
  return {
    [kind]: {
      a: a.body,
      b: b.body,
      anchorA: toLocal(poseNamed(sim, a.body), a.at),
      anchorB: toLocal(base, hasLength(kind) ? b.at : a.at),
      ...(kind === "slider" && { axis: tidyPoint(turned([1, 0], heading(a.at, b.at) - base.angle)) }),
    },
  };
}

/** The length that leaves a joint as slack or as stretched as it was, once its ends have moved. */
export function refittedLength(joint: Joint, before: readonly [Point, Point], after: readonly [Point, Point]): number {
  const slack = joint.length === undefined ? 0 : joint.length - distance(...before);
  return tidy(Math.max(0, distance(...after) + slack));
}
