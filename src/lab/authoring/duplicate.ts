import type { EntityInput, Point } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import { Position, type Simulation } from "../../index.ts";
import { spawnEdits } from "./difference.ts";
import type { SceneDocument } from "./document.ts";
import { originOf, plus, poseAt, tidyPoint } from "./geometry.ts";
import { jointNamed, jointsOn } from "./joints.ts";
import { bodyNamed, partsOn, placedAt } from "./parts.ts";
import { componentsIn, freeName, referencesIn } from "./references.ts";

/** Copies entities, their parts and the joints among them or to the world, as one step. Returns the copies' names, in order. */
export function duplicate(document: SceneDocument, sim: Simulation, names: readonly string[], shift: Point): string[] {
  const chosen = new Set([...names, ...partsOn(sim, names)]);
  for (const { name, a, b } of jointsOn(sim, chosen))
    if (chosen.has(a) && (b === null || chosen.has(b))) chosen.add(name);
  const renamed = new Map<string, string>();
  const given = new Set<string>();
  for (const name of chosen) {
    const copy = freeName(name, (each) => given.has(each) || document.has(each) || sim.exists(each));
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
    const body = bodyNamed(sim, name);
    // A part that is copied with its body keeps its place on it.
    const placed = pose && (body === name || !chosen.has(body)) && poseAt(plus(originOf(pose), shift), pose.angle);
    for (const [component, fields] of Object.entries(placed ? placedAt(sim, name, placed) : {}))
      change(component, fields as object);
    const joint = jointNamed(sim, name);
    if (joint && chosen.has(joint.a)) {
      const moved = (point?: Point) => point && tidyPoint(plus(point, shift));
      const grounds = { groundA: moved(joint.groundA), groundB: moved(joint.groundB) };
      change(joint.kind, { ...grounds, ...(joint.b === null && { anchorB: moved(joint.anchorB) }) });
    }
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
