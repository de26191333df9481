// Moving, turning and resizing. Joints are refitted as their bodies go, so that nothing jumps when the run starts.
import type { EntityInput, Point, Values } from "../../../components/schema.ts";
import type { Pose } from "../../../systems/render/outline.ts";
import { Collider, Position, type Simulation } from "../../index.ts";
import type { SceneDocument } from "./document.ts";
import {
  distance,
  minus,
  originOf,
  plus,
  poseAt,
  tidy,
  tidyPoint,
  times,
  toLocal,
  toWorld,
  turned,
} from "./geometry.ts";
import { isPinned, type Joint, jointNamed, jointsOn, pointsOf, poseNamed, refittedLength } from "./joints.ts";
import { bodyNamed, partsOn, placedAt } from "./parts.ts";

export type ColliderValues = Values<typeof Collider.fields>;

/** Scales and turns about the pivot, then shifts. */
export interface Motion {
  readonly shift?: Point;
  readonly pivot?: Point;
  readonly turn?: number;
  readonly scale?: number;
}

function scaled({ shape, radius, width, height, from, to, points }: ColliderValues, factor: number): object {
  const point = (each: Point) => tidyPoint(times(each, factor));
  if (shape === "plane") return {};
  if (shape === "box") return { width: tidy(width * factor), height: tidy(height * factor) };
  if (shape === "polygon") return { points: points.map(point) };
  const round = { radius: tidy(radius * factor) };
  if (shape === "segment") return { ...round, from: point(from), to: point(to) };
  return shape === "chain" ? { ...round, points: points.map(point) } : round;
}

/** Some entities as they stand now. Each change is measured from there, so a long drag gathers no error. */
export class Arrangement {
  private readonly document: SceneDocument;
  private readonly sim: Simulation;
  private readonly names: ReadonlySet<string>;
  /** The bodies come first, and then the parts, which are placed against them. */
  private readonly bodies = new Map<string, { pose: Pose; collider?: ColliderValues }>();
  private readonly joints = new Map<string, { joint: Joint; points: Point[] }>();
  private wasScaled = false;

  constructor(document: SceneDocument, sim: Simulation, names: readonly string[]) {
    this.document = document;
    this.sim = sim;
    this.names = new Set(names);
    const isPart = (name: string) => Number(bodyNamed(sim, name) !== name);
    for (const name of [...names, ...partsOn(sim, names)].sort((one, other) => isPart(one) - isPart(other))) {
      const pose = sim.get(name, Position);
      if (pose) this.bodies.set(name, { pose, collider: sim.get(name, Collider) });
    }
    for (const joint of [...names.flatMap((name) => jointNamed(sim, name) ?? []), ...jointsOn(sim, names)])
      this.joints.set(joint.name, { joint, points: pointsOf(sim, joint) });
  }

  move({ shift = [0, 0], pivot = [0, 0], turn = 0, scale = 1 }: Motion): void {
    const carry = (point: Point) => plus(plus(pivot, shift), turned(times(minus(point, pivot), scale), turn));
    this.wasScaled ||= scale !== 1;
    this.document.group(() => {
      for (const [name, { pose, collider }] of this.bodies) {
        const body = bodyNamed(this.sim, name);
        if (body !== name && this.names.has(body) && !this.wasScaled) continue;
        const placed = placedAt(this.sim, name, poseAt(carry(originOf(pose)), pose.angle + turn));
        this.document.set(name, {
          ...placed,
          ...(collider && this.wasScaled && { collider: scaled(collider, scale) }),
        });
      }
      for (const { joint, points } of this.joints.values()) {
        const [movesA, movesB] = [joint.a, joint.b].map((body) => body !== null && this.bodies.has(body));
        const holdsInPlace = joint.kind === "target" && distance(points[0], points[1]) < 1e-9;
        const whole =
          this.names.has(joint.name) ||
          (movesA && movesB) ||
          ((movesA || movesB) && (isPinned(joint.kind) || holdsInPlace));
        const after = points.map((point, i) => (whole || [movesA, movesB][i] ? carry(point) : point));
        const extra: Record<string, unknown> = {};
        // A hinge's limits stay where they were unless its base turns too. The other kinds keep the new angle.
        if (joint.restAngle !== undefined && joint.kind !== "hinge") {
          extra.restAngle = tidy(joint.restAngle + turn * (Number(movesA) - Number(movesB)));
        }
        // A wheel that is turned alone keeps the direction of its suspension.
        const turnsAxis = !movesB && (joint.kind !== "wheel" || this.names.has(joint.name));
        if (joint.axis) extra.axis = tidyPoint(turned(joint.axis, turnsAxis ? turn : 0));
        this.tie(joint, points, after, extra);
      }
    });
  }

  /** Changes one body's outline and pose, and leaves its parts and joints where they are in the world. */
  reshape(name: string, { position, ...patch }: EntityInput & { position?: Pose }): void {
    const { document, sim } = this;
    document.group(() => {
      const before = this.bodies.get(name)?.pose.angle ?? 0;
      document.set(name, { ...patch, ...(position && placedAt(sim, name, position)) });
      for (const [part, { pose }] of this.bodies)
        if (part !== name && position) document.set(part, placedAt(sim, part, pose));
      const turn = poseNamed(sim, name).angle - before;
      for (const { joint, points } of this.joints.values()) {
        const restAngle =
          joint.restAngle === undefined ? undefined : tidy(joint.restAngle + (joint.a === name ? turn : -turn));
        this.tie(joint, points, points, { restAngle });
      }
    });
  }

  /** Puts one of a joint's points, as `pointsOf` lists them, at a world point. */
  anchor(name: string, which: number, point: Point): void {
    const found = this.joints.get(name);
    if (found) this.tie(found.joint, found.points, found.points.with(which, point), {});
  }

  private tie(joint: Joint, before: readonly Point[], after: readonly Point[], extra: object): void {
    const [poseA, poseB] = [poseNamed(this.sim, joint.a), poseNamed(this.sim, joint.b)];
    const anchorA = toLocal(poseA, after[0]);
    const anchorB = toLocal(poseB, after[1]);
    const grounds = after.slice(2).map(tidyPoint);
    const length = refittedLength(joint, before, [toWorld(poseA, anchorA), toWorld(poseB, anchorB), ...grounds]);
    const [groundA, groundB] = grounds;
    this.document.set(joint.name, { [joint.kind]: { anchorA, anchorB, groundA, groundB, length, ...extra } });
  }
}
