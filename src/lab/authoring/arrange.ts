// Moving, turning and resizing. Joints are refitted as their bodies go, so that nothing jumps when the run starts.
import type { EntityInput, Point, Values } from "../../../components/schema.ts";
import type { Pose } from "../../../systems/render/outline.ts";
import { Collider, Position, type Simulation } from "../../index.ts";
import type { SceneDocument } from "./document.ts";
import { minus, originOf, plus, poseAt, tidy, tidyPoint, times, toLocal, toWorld, turned } from "./geometry.ts";
import { endsOf, hasLength, type Joint, jointNamed, poseNamed, refittedLength } from "./joints.ts";
import { referrersOf } from "./references.ts";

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
  private readonly bodies = new Map<string, { pose: Pose; collider?: ColliderValues }>();
  private readonly joints: { joint: Joint; ends: [Point, Point] }[] = [];
  private wasScaled = false;

  constructor(document: SceneDocument, sim: Simulation, names: readonly string[]) {
    this.document = document;
    this.sim = sim;
    this.names = new Set(names);
    for (const name of names) {
      const pose = sim.get(name, Position);
      if (pose) this.bodies.set(name, { pose, collider: sim.get(name, Collider) });
    }
    for (const name of new Set([...names, ...referrersOf(sim, this.names)])) {
      const joint = jointNamed(sim, name);
      if (joint) this.joints.push({ joint, ends: endsOf(sim, joint) });
    }
  }

  move({ shift = [0, 0], pivot = [0, 0], turn = 0, scale = 1 }: Motion): void {
    const carry = (point: Point) => plus(plus(pivot, shift), turned(times(minus(point, pivot), scale), turn));
    this.wasScaled ||= scale !== 1;
    this.document.group(() => {
      for (const [name, { pose, collider }] of this.bodies) {
        const position = poseAt(carry(originOf(pose)), pose.angle + turn);
        this.document.set(name, { position, ...(collider && this.wasScaled && { collider: scaled(collider, scale) }) });
      }
      for (const { joint, ends } of this.joints) {
        const [movesA, movesB] = [joint.a, joint.b].map((body) => body !== null && this.bodies.has(body));
        const whole = this.names.has(joint.name) || !hasLength(joint.kind);
        const after: [Point, Point] = [
          whole || movesA ? carry(ends[0]) : ends[0],
          whole || movesB ? carry(ends[1]) : ends[1],
        ];
        const extra: Record<string, unknown> = {};
        // A hinge's limits stay where they were unless its base turns too. The other kinds keep the new angle.
        if (joint.restAngle !== undefined && joint.kind !== "hinge") {
          extra.restAngle = tidy(joint.restAngle + turn * (Number(movesA) - Number(movesB)));
        }
        if (joint.axis) extra.axis = tidyPoint(turned(joint.axis, movesB ? 0 : turn));
        this.tie(joint, ends, after, extra);
      }
    });
  }

  /** Changes one body's outline and pose, and leaves its joints where they are in the world. */
  reshape(name: string, patch: EntityInput): void {
    this.document.group(() => {
      const before = this.bodies.get(name)?.pose.angle ?? 0;
      this.document.set(name, patch);
      const turn = poseNamed(this.sim, name).angle - before;
      for (const { joint, ends } of this.joints) {
        const restAngle =
          joint.restAngle === undefined ? undefined : tidy(joint.restAngle + (joint.a === name ? turn : -turn));
        this.tie(joint, ends, ends, { restAngle });
      }
    });
  }

  /** Puts one end of a joint at a world point. */
  anchor(name: string, end: number, point: Point): void {
    for (const { joint, ends } of this.joints) {
      if (joint.name === name) this.tie(joint, ends, end === 0 ? [point, ends[1]] : [ends[0], point], {});
    }
  }

  private tie(joint: Joint, before: [Point, Point], after: [Point, Point], extra: object): void {
    const [poseA, poseB] = [poseNamed(this.sim, joint.a), poseNamed(this.sim, joint.b)];
    const anchorA = toLocal(poseA, after[0]);
    const anchorB = toLocal(poseB, after[1]);
    const tied = [toWorld(poseA, anchorA), toWorld(poseB, anchorB)] as const;
    const length = hasLength(joint.kind) ? refittedLength(joint, before, tied) : undefined;
    this.document.set(joint.name, {
      [joint.kind]: { anchorA, anchorB, ...(length !== undefined && { length }), ...extra },
    });
  }
}
