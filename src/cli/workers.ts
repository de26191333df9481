// Runs trials on worker threads. Each trial is a run of its own, so the number of threads changes no result.

import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import type { Scene } from "../index.ts";
import { messageOf } from "../lab/errors.ts";
import { FaultError } from "../lab/guard.ts";
import { type Outcome, runTrial, type Trial } from "../lab/trial.ts";
import { evaluate, placeOf } from "./evaluate.ts";
import type { Loaded } from "./load.ts";
import type { Arguments, Option } from "./options.ts";
import { drained, endProgress, progress } from "./terminal.ts";

/** A run that began, and could not be finished. */
export class RunError extends Error {}

export const describeFault = ({ fault, cause }: FaultError): string =>
  `${fault.message}${placeOf(cause)}\nThe last good tick was ${fault.tick}.`;

type Reply = { outcome: Outcome } | { error: string } | { time: number };

export const JOBS: Option = { value: "N", doc: "Worker threads. By default, one for each core." };
export const jobsOf = (args: Arguments) =>
  args.number("jobs", availableParallelism(), { min: 1, max: 256, whole: true });

export async function serveTrials(): Promise<void> {
  const { scene, code } = workerData as { scene: Scene; code: string };
  const plugins = await evaluate(code);
  const reply = (message: Reply) => parentPort?.postMessage(message);
  // The worker may be ended as soon as it has answered, and what its plugins logged would go with it.
  const answer = (message: Reply) => drained().then(() => reply(message));
  parentPort?.on("message", (trial: Trial) => {
    let reported = performance.now();
    const report = (time: number) => {
      if (performance.now() - reported < 200) return;
      reported = performance.now();
      reply({ time });
    };
    try {
      answer({ outcome: runTrial(scene, plugins, trial, report) });
    } catch (error) {
      answer({ error: error instanceof FaultError ? describeFault(error) : messageOf(error) });
    }
  });
}

function nameOf({ vary, shake }: Trial): string {
  return vary ? `With ${vary.path} at ${vary.value}: ` : shake ? `In shaken run ${shake.run}: ` : "";
}

export async function runTrials({ scene, code }: Loaded, trials: readonly Trial[], jobs: number): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  let [started, finished] = [0, 0];
  const work = (worker: Worker) =>
    new Promise<void>((resolve, reject) => {
      let index = -1;
      const next = () => {
        index = started++;
        if (index < trials.length) worker.postMessage(trials[index]);
        else resolve();
      };
      worker.on("error", reject);
      worker.on("exit", () => reject(new RunError("a plugin ended its worker thread")));
      worker.on("message", (reply: Reply) => {
        if ("error" in reply) return reject(new RunError(nameOf(trials[index]) + reply.error));
        if ("outcome" in reply) {
          outcomes[index] = reply.outcome;
          finished++;
          next();
        }
        const within = "time" in reply ? `, the next at ${reply.time.toFixed(1)} s` : "";
        progress(() => `${finished} of ${trials.length} runs done${within}`);
      });
      next();
    });
  // The command is built into one file, which is also its workers' entry.
  const start = () => new Worker(new URL(import.meta.url), { workerData: { scene, code } });
  const workers = Array.from({ length: Math.min(jobs, trials.length) }, start);
  try {
    await Promise.all(workers.map(work));
    return outcomes;
  } finally {
    endProgress();
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
