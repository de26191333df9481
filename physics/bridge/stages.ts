// The kernel must know which of its stages will run. They are told by their functions, so a name switches nothing.
import type { Host } from "../../api/host.ts";
import type { Plugin, System } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";

export type Stage = "gravity" | "drag" | "integrate" | "collision" | "impulse" | "contacts";

const runs = {} as Record<Stage, System["run"]>;

export function declareStages(builtIns: Readonly<Record<Stage, Plugin>>): void {
  for (const [stage, plugin] of Object.entries(builtIns))
    runs[stage as Stage] = (plugin.systems as readonly System[])[0].run;
}

export const isStage = (system: System | undefined, stage: Stage): boolean => system?.run === runs[stage];

export const isRunning = (world: World, stage: Stage): boolean => (world as Host).runs(runs[stage]);
