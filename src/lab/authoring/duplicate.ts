import type { EntityInput, Point } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import { Position, type Simulation } from "../../index.ts";
import { spawnEdits } from "./difference.ts";
import type { SceneDocument } from "./document.ts";
import { originOf, plus, poseAt, tidyPoint } from "./geometry.ts";
import { jointNamed } from "./joints.ts";
import { componentsIn, exists, freeName, referencesIn, referrersOf } from "./references.ts";

/** Copies entities, and the joints among them or to the world, as one step. Returns the copies' names, in order. */
export function duplicate(document: SceneDocument, sim: Simulation, names: readonly string[], shift: Point): string[] {
  const chosen = new Set(names);
  for (const name of referrersOf(sim, chosen)) {
    const joint = jointNamed(sim, name);
    if (joint && chosen.has(joint.a) && (joint.b === null || chosen.has(joint.b))) chosen.add(name);
  }
  const renamed = new Map<string, string>();
  const given = new Set<string>();
  for (const name of chosen) {
    const copy = freeName(name, (each) => given.has(each) || document.has(each) || exists(sim, each));
    given.add(copy);
    renamed.set(name, copy);
  }
  const components = componentsIn(sim);
  const copies = [...renamed].map(([name, copyName]): EntityInput => {
    const copy: Record<string, unknown> = { ...inspect(sim).entity(name), name: copyName };
    const change = (component: string, fields: object) => {
      copy[component] = { ...(copy[component] as object), ...fields };
    };
    for (const { component, field, target } of referencesIn(copy, components)) {
      change(component.name, { [field]: renamed.get(target) ?? target });
    }
    const pose = sim.get(name, Position);
    if (pose) copy.position = poseAt(plus(originOf(pose), shift), pose.angle);
    const joint = jointNamed(sim, name);
    if (joint?.b === null && chosen.has(joint.a))
      change(joint.kind, { anchorB: tidyPoint(plus(joint.anchorB, shift)) });
    return copy;
  });
  document.group(() => {
    for (const edit of spawnEdits(copies, components)) {
      if (edit.verb === "spawn") document.spawn(edit.entity);
      else if (edit.verb === "set") document.set(edit.name, edit.patch);
    }
  });
  return names.map((name) => renamed.get(name) as string);
}
