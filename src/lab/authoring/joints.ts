// Joints in world terms, as the building tools see them.
import { ends } from "../../../components/joints/ends.ts";
import type { EntityInput, Point } from "../../../components/schema.ts";
import type { Pose } from "../../../systems/render/outline.ts";
import { inspect } from "../../core/inspect.ts";
import { Collider, Mass, Position, type Simulation } from "../../index.ts";
import { distance, heading, originOf, tidy, tidyPoint, toLocal, toWorld, turned, WORLD } from "./geometry.ts";
import { referrersOf } from "./references.ts";

export type JointKind =
  "rod" | "rope" | "spring" | "hinge" | "slider" | "weld" | "wheel" | "pulley" | "gear" | "target";

export interface Joint {
  readonly name: string;
  /** Its component's name, which may be a plugin's. */
  readonly kind: string;
  readonly a: string;
  readonly b: string | null;
  readonly anchorA: Point;
  readonly anchorB: Point;
  readonly length?: number;
  readonly restAngle?: number;
  readonly axis?: Point;
  readonly groundA?: Point;
  readonly groundB?: Point;
  readonly ratio?: number;
}

/** A point in the world, on a body or, with null, on the world itself. */
export interface End {
  readonly body: string | null;
  readonly at: Point;
}

/** Whether it holds its two anchors together, or on one line. The ends of the other kinds each go their own way. */
export const isPinned = (kind: string): boolean => ["hinge", "slider", "weld", "wheel"].includes(kind);

export const poseNamed = (sim: Simulation, name: string | null): Pose =>
  (name === null ? undefined : sim.get(name, Position)) ?? WORLD;

export const isMoving = (sim: Simulation, name: string | null): name is string =>
  name !== null && sim.get(name, Mass) !== undefined;

/** Undefined for anything but a circle. */
export function radiusOf(sim: Simulation, name: string | null): number | undefined {
  const collider = name === null ? undefined : sim.get(name, Collider);
  return collider?.shape === "circle" ? collider.radius : undefined;
}

/** 1 if things fall towards negative y, and -1 if towards positive y. */
export function upOf(sim: Simulation): number {
  const { world, notes } = inspect(sim);
  return Math.sign(-Number(world.settings("gravity")?.y)) || (notes.yDown ? -1 : 1);
}

export function jointNamed(sim: Simulation, name: string): Joint | undefined {
  const component = inspect(sim)
    .componentsOf(name)
    .find(({ fields }) => fields.anchorA === ends.anchorA);
  return component && ({ ...sim.get(name, component), name, kind: component.name } as Joint);
}

export const jointsOn = (sim: Simulation, names: Iterable<string>): Joint[] =>
  [...referrersOf(sim, new Set(names))].flatMap((name) => jointNamed(sim, name) ?? []);

/** In the world: its two ends, and then a pulley's two ground points. */
export const pointsOf = (sim: Simulation, { a, b, anchorA, anchorB, groundA, groundB }: Joint): Point[] => [
  toWorld(poseNamed(sim, a), anchorA),
  toWorld(poseNamed(sim, b), anchorB),
  ...(groundA && groundB ? [groundA, groundB] : []),
];

/** Circles mesh at their rims. If one moving body carries both axles, they turn against it. */
function gearFields(sim: Simulation, a: string | null, b: string | null): object {
  const [radiusA, radiusB] = [radiusOf(sim, a), radiusOf(sim, b)];
  const [basesA, basesB] = [a, b].map((body) =>
    jointsOn(sim, body === null ? [] : [body])
      .filter(({ kind }) => kind === "hinge")
      .map((hinge) => (hinge.a === body ? hinge.b : hinge.a)),
  );
  const carrier = basesA.find((base) => basesB.includes(base) && isMoving(sim, base));
  return { ratio: radiusA && radiusB ? tidy(radiusB / radiusA) : 1, carrier };
}

/** The rope goes straight up from each end, to about half their distance above the higher. */
function pulleyFields(sim: Simulation, a: Point, b: Point): object {
  const up = upOf(sim);
  const y = up * (Math.max(up * a[1], up * b[1]) + Number((distance(a, b) / 2).toPrecision(2)));
  return { groundA: tidyPoint([a[0], y]), groundB: tidyPoint([b[0], y]) };
}

/** A pinned kind sits at a's point, and a wheel at a's centre. A slider runs from there towards b's point. */
export function jointBetween(sim: Simulation, kind: JointKind, a: End, b: End): EntityInput {
  if (kind === "gear") return { gear: { a: a.body, b: b.body, ...gearFields(sim, a.body, b.body) } };
  const base = poseNamed(sim, b.body);
  const at = kind === "wheel" && radiusOf(sim, a.body) ? originOf(poseNamed(sim, a.body)) : a.at;
  const along = (angle: number) => ({ axis: tidyPoint(turned([1, 0], angle - base.angle)) });
  return {
    [kind]: {
      a: a.body,
      b: b.body,
      anchorA: toLocal(poseNamed(sim, a.body), at),
      anchorB: toLocal(base, isPinned(kind) ? at : b.at),
      ...(kind === "slider" && along(heading(a.at, b.at))),
      ...(kind === "wheel" && along((upOf(sim) * Math.PI) / 2)),
      ...(kind === "pulley" && pulleyFields(sim, a.at, b.at)),
    },
  };
}

const spanOf = ({ ratio = 1 }: Joint, [a, b, groundA, groundB]: readonly Point[]) =>
  groundA ? distance(a, groundA) + ratio * distance(b, groundB) : distance(a, b);

/** The length that leaves a joint as slack or as stretched as it was, once its points have moved. */
export function refittedLength(joint: Joint, before: readonly Point[], after: readonly Point[]): number | undefined {
  if (joint.length === undefined) return undefined;
  return tidy(Math.max(0, spanOf(joint, after) + joint.length - spanOf(joint, before)));
}
