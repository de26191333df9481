// Changes that would leave a scene that does not load as it runs.

import type { Edit } from "../../core/inspect.ts";
import type { Simulation } from "../../index.ts";
import { CaromError } from "../../scene/error.ts";
import type { Dormant } from "./draft.ts";
import { componentsIn, referencesIn } from "./references.ts";

/** `start` is the scene at its start. */
export function checkReferable(edit: Edit, start: Simulation, run: Simulation): void {
  if (edit.verb !== "spawn" && edit.verb !== "set") return;
  const written = edit.verb === "spawn" ? edit.entity : edit.patch;
  for (const { component, field, target } of referencesIn(written, componentsIn(run))) {
    if (start.exists(target) || !run.exists(target)) continue;
    const problem = `"${target}" was made during the run, so the scene cannot name it`;
    throw new CaromError(problem, `${component.name}.${field}`);
  }
}

/** Refuses new code that knows a value which was in use, and rejects it. */
export function checkAccepted(before: readonly Dormant[], after: readonly Dormant[]): void {
  const placeOf = ({ entity, path }: Dormant, depth: number) => JSON.stringify([entity, path.split(".", depth)]);
  const known = new Set(before.map((value) => placeOf(value, 9)));
  const rejected = after.find(
    (value) => !value.isUnknown && ![1, 2, 9].some((depth) => known.has(placeOf(value, depth))),
  );
  if (!rejected) return;
  const { entity, at, reason } = rejected;
  throw new CaromError(
    `this code would not load the scene. ${entity === undefined ? "" : `In "${entity}", `}${at}: ${reason}`,
  );
}
