// What has become of a scene's checkpoints.
import { hasPassed, inTime, listCheckpoints, type Progress } from "../../systems/extras/checkpoint.ts";
import { inspect } from "../core/inspect.ts";
import type { Simulation } from "../index.ts";

export interface CheckpointResult {
  readonly name: string;
  /** A blocked checkpoint waits for one that will never be passed. */
  readonly status: "waiting" | "active" | "passed" | "missed" | "blocked";
  readonly passed: boolean;
  /** When it was passed, in seconds. */
  readonly time: number | null;
  /** Of one that is not passed: the least gap between the two shapes while it was open. */
  readonly closest?: { readonly distance: number; readonly time: number };
  /** One line for people. */
  readonly summary: string;
}

export interface CheckpointReport {
  /** There are checkpoints, and all are passed. */
  readonly passed: boolean;
  /** Running on would change no verdict. */
  readonly finished: boolean;
  readonly checkpoints: readonly CheckpointResult[];
}

type Status = CheckpointResult["status"];

const seconds = (time: number) => `${time.toFixed(2)} s`;
const metres = (length: number) =>
  length < 0.1 ? `${Number((length * 1000).toPrecision(2))} mm` : `${Number(length.toPrecision(3))} m`;

function statusOf(progress: Progress, all: ReadonlyMap<string, Progress>, now: number): Status {
  if (hasPassed(progress)) return "passed";
  if (progress.opened !== null) return inTime(now, progress) ? "active" : "missed";
  const seen = new Set<Progress>();
  let link = progress;
  while (link.opened === null && link.after !== null) {
    const before = all.get(link.after);
    if (!before || seen.has(before)) return "blocked";
    seen.add(before);
    link = before;
  }
  if (link.opened !== null && !hasPassed(link) && !inTime(now, link)) return "blocked";
  return progress.after === null ? "active" : "waiting";
}

function summaryOf(sim: Simulation, progress: Progress, status: Status): string {
  const { body, target, after, touched, deadline, closest } = progress;
  if (status === "passed") return `passed at ${seconds(touched ?? 0)}`;
  if (status === "waiting") return `waits for "${after}"`;
  if (status === "blocked") return `not reached: it waits for "${after}"`;
  const parts: string[] = [];
  if (touched !== null) parts.push(`reached at ${seconds(touched)}, ${seconds(touched - (deadline ?? 0))} too late`);
  else if (closest) {
    parts.push(`"${body}" came within ${metres(closest.distance)} of "${target}" at ${seconds(closest.time)}`);
  }
  for (const [role, name] of Object.entries({ body, target })) {
    if (name === null) parts.push(`it has no ${role}`);
    else if (inspect(sim).world.indexOf(name) < 0) parts.push(`"${name}" has been removed`);
  }
  const detail = parts.join("; ") || `"${body}" has not reached "${target}"`;
  return status === "missed" ? `missed: ${detail}` : detail;
}

export function checkpointReport(sim: Simulation): CheckpointReport {
  const { world } = inspect(sim);
  const info = inspect(sim)
    .plugins()
    .find(({ name, origin }) => name === "checkpoint" && origin === "extra");
  const list = info?.enabled && info.present ? listCheckpoints(world, (info.state as { list: Progress[] }).list) : [];
  const all = new Map(list.map((progress) => [progress.name, progress]));
  const checkpoints = list.map((progress): CheckpointResult => {
    const status = statusOf(progress, all, sim.time);
    const passed = status === "passed";
    return {
      name: progress.name,
      status,
      passed,
      time: passed ? progress.touched : null,
      closest: passed ? undefined : (progress.closest ?? undefined),
      summary: summaryOf(sim, progress, status),
    };
  });
  return {
    passed: checkpoints.length > 0 && checkpoints.every(({ passed }) => passed),
    finished: checkpoints.every(({ status }) => status !== "active" && status !== "waiting"),
    checkpoints,
  };
}
