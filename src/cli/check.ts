import { CaromError } from "../index.ts";
import { type CheckpointResult, checkpointReport } from "../lab/checkpoints.ts";
import { prepareTrial, runTrial, type Trial } from "../lab/trial.ts";
import { load } from "./load.ts";
import type { Arguments, Command } from "./options.ts";
import { endProgress, print, printJson, progress, table } from "./terminal.ts";
import { JOBS, jobsOf, runTrials } from "./workers.ts";

const MARKS = { passed: "ok", missed: "MISS", blocked: "--", active: "open", waiting: "--" };

function shakeOf(args: Arguments) {
  if (!args.has("shake")) {
    const stray = ["runs", "seed", "require", "jobs"].find((name) => args.has(name));
    if (stray) throw new CaromError(`--${stray} needs --shake METRES`);
    return undefined;
  }
  const runs = args.number("runs", 100, { min: 1, max: 100_000, whole: true });
  return {
    metres: args.number("shake", undefined, { min: 0 }),
    runs,
    seed: args.number("seed", 1, { min: 0, max: 0xffffffff, whole: true }),
    required: args.number("require", runs, { min: 0, max: runs, whole: true }),
    jobs: jobsOf(args),
  };
}

const toJson = ({ name, passed, time, status, closest, summary }: CheckpointResult) =>
  passed ? { name, passed, time } : { name, passed, time, status, closest, summary };

export const check: Command = {
  usage: "SCENE [--shake METRES --runs N]",
  doc: "Runs a scene's checkpoints, and exits with 1 if one is missed.",
  options: {
    seconds: { value: "N", doc: "Give up after this much simulated time. 600 by default." },
    shake: { value: "METRES", doc: "Also run it with every dynamic body shifted by up to this much." },
    runs: { value: "N", doc: "How many shaken runs. 100 by default." },
    require: { value: "N", doc: "How many of them have to pass. By default, all." },
    seed: { value: "N", doc: "Picks the shifts. 1 by default." },
    jobs: JOBS,
  },
  async run(args) {
    const trial: Trial = { seconds: args.number("seconds", 600, { min: 0 }), untilChecked: true };
    const shake = shakeOf(args);
    const loaded = await load(args);
    const { scene, plugins } = loaded;
    if (checkpointReport(prepareTrial(scene, plugins, trial).sim).checkpoints.length === 0) {
      throw new CaromError(
        `${args.scene} has no checkpoints, or has them switched off. One looks like this:\n` +
          `{ "name": "Lands", "checkpoint": { "body": "ball", "target": "floor", "within": 5 } }`,
      );
    }
    const { report } = runTrial(scene, plugins, trial, (time) => progress(() => `${time.toFixed(1)} s simulated`));
    endProgress();
    const { checkpoints } = report;
    const count = checkpoints.filter(({ passed }) => passed).length;
    const cutShort = report.finished ? "" : ` The run was cut off at ${trial.seconds} s: see --seconds.`;
    const verdict = `${count} of ${checkpoints.length} checkpoints passed.${cutShort}`;
    const rows = checkpoints.map(({ status, name, summary }) => [MARKS[status], name, summary]);

    if (!shake) {
      if (args.has("json")) printJson({ passed: report.passed, checkpoints: checkpoints.map(toJson) });
      else print(`${table(rows)}\n\n${verdict}`);
      return report.passed ? 0 : 1;
    }

    const { metres, runs, seed, required, jobs } = shake;
    const trials = Array.from({ length: runs }, (_, i) => ({ ...trial, shake: { metres, seed, run: i + 1 } }));
    const reports = (await runTrials(loaded, trials, jobs)).map((outcome) => outcome.report);
    const survived = reports.filter(({ passed }) => passed).length;
    const survivals = checkpoints.map(
      ({ name }) => reports.filter((each) => each.checkpoints.some((one) => one.name === name && one.passed)).length,
    );
    const passed = report.passed && survived >= required;
    if (args.has("json")) {
      const stages = checkpoints.map((checkpoint, i) => ({ ...toJson(checkpoint), survived: survivals[i] }));
      printJson({ passed, checkpoints: stages, shake: { metres, runs, seed, required, survived } });
    } else {
      const shaken = rows.map(([mark, name, summary], i) => [mark, name, survivals[i], summary]);
      print(`${table([["", "checkpoint", `of ${runs} shaken`, "unshaken"], ...shaken])}\n\n${verdict}`);
      print(`${survived} of ${runs} runs passed when shaken by up to ${metres} m, and ${required} had to.`);
    }
    return passed ? 0 : 1;
  },
};
