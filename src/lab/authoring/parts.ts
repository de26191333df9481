// Bodies of several colliders, as the building tools see them.
import type { Component, EntityInput } from "../../../components/schema.ts";
import { union } from "../../../systems/render/bounds.ts";
import { type Bounds, boundsOf, type Pose } from "../../../systems/render/outline.ts";
import { inspect } from "../../core/inspect.ts";
import { Force, Mass, Part, type Simulation, Velocity } from "../../index.ts";
import type { SceneDocument } from "./document.ts";
import { originOf, poseAt, tidy, toLocal } from "./geometry.ts";
import { jointsOn, poseNamed } from "./joints.ts";

/** The entity itself, unless it is a part. */
export const bodyNamed = (sim: Simulation, name: string): string => sim.get(name, Part)?.of ?? name;

export function partsOn(sim: Simulation, bodies: Iterable<string>): string[] {
  const { world } = inspect(sim);
  const wanted = new Set<string | null>(bodies);
  const { of } = world.read(Part);
  return Array.from(world.query(Part)).flatMap((e) => (wanted.has(of[e]) ? world.nameOf(e) : []));
}

/** The box around some entities, at least one, and their parts. */
export function boundsWithParts(sim: Simulation, names: readonly string[]): Bounds {
  const { world } = inspect(sim);
  return [...names, ...partsOn(sim, names)].map((name) => boundsOf(world, world.indexOf(name))).reduce(union);
}

/** The longer side of a body's box. */
export function sizeOf(sim: Simulation, name: string): number {
  const { left, right, bottom, top } = boundsWithParts(sim, [name]);
  return Math.max(right - left, top - bottom);
}

const relativeTo = (body: Pose, pose: Pose) => poseAt(toLocal(body, originOf(pose)), pose.angle - body.angle);

/** The patch that puts an entity at a pose in the world. */
export function placedAt(sim: Simulation, name: string, pose: Pose): EntityInput {
  const body = bodyNamed(sim, name);
  return body === name ? { position: pose } : { part: relativeTo(poseNamed(sim, body), pose) };
}

/** Makes one body, where it stands, a part of another, which takes its mass and its parts. */
export function attach(document: SceneDocument, sim: Simulation, name: string, body: string): void {
  const [joint] = jointsOn(sim, [name]);
  if (joint) throw new Error(`"${joint.name}" is on "${name}", and a part can have no joint. Delete it first.`);
  const [own, total] = [sim.get(name, Mass), sim.get(body, Mass)];
  const poses = [...partsOn(sim, [name]), name].map((each) => [each, poseNamed(sim, each)] as const);
  document.group(() => {
    for (const component of [Mass, Velocity, Force] as Component[])
      if (sim.get(name, component)) document.remove(name, component);
    for (const [each, pose] of poses)
      document.set(each, { part: { of: body, ...relativeTo(poseNamed(sim, body), pose) } });
    if (own && total && total.density === undefined) document.set(body, { mass: { kg: tidy(total.kg + own.kg) } });
  });
}
