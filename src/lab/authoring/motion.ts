// Most values stay as they are set. Where a body is, and how it moves, belong to the moment at which they were set.
import { type Edit, inspect } from "../../core/inspect.ts";
import { Mass, type Simulation, Velocity } from "../../index.ts";
import type { Bag } from "../../scene/fault.ts";
import { fold } from "../../scene/names.ts";

/** The components of an entity that the run keeps changing. */
function motionOf(sim: Simulation, name: string): string[] {
  if (!sim.exists(name) || !sim.get(name, Velocity)) return [];
  return sim.get(name, Mass) ? ["position", "velocity"] : ["position"];
}

/** Whether an edit, once the run has gone on, can be taken back only by going back to it. `make` makes it. */
export function changesMotion(sim: Simulation, edit: Edit, make: () => void): boolean {
  const name = edit.verb === "set" || edit.verb === "remove" ? edit.name : "";
  const before = motionOf(sim, name);
  make();
  if (edit.verb === "remove" && !edit.component) return true;
  const moved = edit.verb === "set" && Object.keys(edit.patch).some((key) => before.includes(fold(key)));
  return moved || motionOf(sim, name).length !== before.length;
}

export function withoutMotion(sim: Simulation, edit: Edit): Edit {
  if (edit.verb !== "set") return edit;
  const motion = motionOf(sim, edit.name);
  return { ...edit, patch: Object.fromEntries(Object.entries(edit.patch).filter(([key]) => !motion.includes(key))) };
}

/** `respawn` notes how its body starts on the first tick, so a later change of the start has to reach it too. */
export function withRespawn(start: Simulation, edit: Edit): Edit {
  if (edit.verb !== "set" || !["position", "velocity", "respawn"].some((key) => key in edit.patch)) return edit;
  const inside = inspect(start);
  const respawn = inside.componentsOf(edit.name).find(({ name }) => name === "respawn");
  const isBundled = respawn && inside.plugins().some(({ name, origin }) => name === "respawn" && origin === "extra");
  if (!isBundled) return edit;
  const given = start.get(edit.name, respawn) as Bag;
  const home = Object.entries(start.body(edit.name)).filter(([key]) => key in given && given[key] === undefined);
  return {
    ...edit,
    patch: { ...edit.patch, respawn: { ...(edit.patch.respawn as Bag), ...Object.fromEntries(home) } },
  };
}
