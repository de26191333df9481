// Times the workloads: one child process per engine, only one running at a time, taking turns over the same ticks.
import { fork } from "node:child_process";
import { selectEngines } from "../engines/index.mjs";
import { largest, mean, median } from "../numbers.mjs";
import { scenes } from "../scenes/index.mjs";
import { select } from "../select.mjs";
import { setupOf, timingOf, workloads } from "../workloads/index.mjs";
import { verdict } from "./verdict.mjs";

const defaultTiming = {
  rounds: 9,
  ticksPerRound: 20,
  warmupLimitMs: 10000,
  timedLimitMs: 4000,
  hangMs: 120000,
  warmup: 60,
};

/** Every tick but the first, which finishes loading. All stop together, so that all are timed on the same ticks. */
const wholeRunTiming = (ticks) => ({
  warmup: 1,
  rounds: 20,
  ticksPerRound: Math.ceil(ticks / 20),
  timedLimitMs: 60000,
});

/** On some systems the CPU clock is too coarse to trust for less than this. */
const CPU_CLOCK_FLOOR_MS = 50;

export function startChild(hangMs) {
  const child = fork(new URL("./child.mjs", import.meta.url), {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", 2, 2, "ipc"],
  });
  let pending;
  child.on("message", ({ value, error }) =>
    error ? pending.reject(Object.assign(new Error(), error)) : pending.resolve(value),
  );
  child.on("error", (error) => pending?.reject(error));
  child.on("exit", (code, signal) => pending?.reject(new Error(`the process ended (${signal ?? code})`)));
  return {
    ask(command, request) {
      const timer = setTimeout(() => {
        pending.reject(new Error(`no answer in ${hangMs} ms`));
        child.kill();
      }, hangMs);
      const answer = new Promise((resolve, reject) => (pending = { resolve, reject }));
      child.send({ command, ...request });
      return answer.finally(() => clearTimeout(timer));
    },
    stop: () => child.kill(),
  };
}

/** Wall time, or CPU time when that is less: the difference is time lost to other programs. */
const msPerTick = ({ ticks, wallMs, cpuMs }) => (cpuMs > CPU_CLOCK_FLOOR_MS ? Math.min(wallMs, cpuMs) : wallMs) / ticks;

/**
 * Times several setups in turn. Each is { engine, scene, tuning?, activity?, region? }, under a label.
 * Returns, by label, { ms, slowestMs, roundsMs, ticks, capped, quality } or { status, reason }.
 * With `ticks`, the result is the mean of a whole run of that length, and otherwise the median round after a warm-up.
 * `inspect` names what to ask each process after the last round.
 */
export async function timeSetups(setups, { ticks: whole, inspect = "quality", ...timing } = {}) {
  const { warmup, rounds, ticksPerRound, warmupLimitMs, timedLimitMs, hangMs } = {
    ...defaultTiming,
    ...(whole && wholeRunTiming(whole)),
    ...timing,
  };
  const runs = Object.entries(setups).map(([label, setup]) => ({
    label,
    setup,
    child: startChild(hangMs),
    rounds: [],
    spentMs: 0,
  }));
  async function inTurn(action) {
    for (const run of runs.filter(({ error }) => !error)) await action(run).catch((error) => (run.error = error));
  }
  try {
    await inTurn((run) => run.child.ask("create", run.setup));
    await inTurn(async (run) => (run.warmup = await run.child.ask("step", { ticks: warmup, limitMs: warmupLimitMs })));
    for (let round = 0; round < rounds; round++) {
      const overran = runs.filter(({ spentMs }) => spentMs >= timedLimitMs);
      if (whole && overran.length) break;
      await inTurn(async (run) => {
        if (overran.includes(run)) return;
        const result = await run.child.ask("step", {
          ticks: ticksPerRound,
          limitMs: whole ? Infinity : timedLimitMs,
          round,
        });
        run.rounds.push(result);
        run.spentMs += result.wallMs;
      });
    }
    await inTurn(async (run) => (run.found = await run.child.ask(inspect, { region: run.setup.region })));
  } finally {
    for (const { child } of runs) child.stop();
  }

  function summarise({ error, warmup: warmed, rounds: timed, found }) {
    if (error) return { status: error.name === "Unsupported" ? "n/a" : "error", reason: error.message };
    const roundsMs = timed.map(msPerTick);
    const ticks = { from: warmed.ticks, to: timed.reduce((sum, round) => sum + round.ticks, warmed.ticks) };
    const wallMs = median(timed.map((round) => round.wallMs / round.ticks));
    return {
      status: "ok",
      ms: whole ? mean(roundsMs) : median(roundsMs),
      // The first round also compiles.
      slowestMs: largest(timed.slice(1).map(({ slowestMs }) => slowestMs)),
      wallMs,
      roundsMs,
      ticks,
      capped: ticks.to < warmup + rounds * ticksPerRound,
      [inspect]: found,
    };
  }
  return Object.fromEntries(runs.map((run) => [run.label, summarise(run)]));
}

/** `params` overrides workload parameters by workload name; `scale` multiplies the body count. */
export async function runSpeed({ engines, only, scale = 1, params = {}, timing, onProgress } = {}) {
  if (!(scale > 0 && scale < Infinity)) throw new Error("The scale must be a positive number");
  const ready = selectEngines(engines);
  const names = ready.map(({ name }) => name);
  const rows = [];
  for (const workload of only ? select([...workloads, ...scenes], only) : workloads) {
    onProgress?.(workload.name);
    const chosen = { ...workload.params, ...params[workload.name] };
    const setup = setupOf(workload, { ...chosen, count: chosen.count * scale });
    const setups = Object.fromEntries(names.map((engine) => [engine, { engine, ...setup }]));
    const results = await timeSetups(setups, { ...timingOf(chosen), ...timing });
    rows.push({
      name: workload.name,
      bodies: setup.scene.entities.filter(({ mass }) => mass).length,
      expects: workload.expects,
      results,
      ...verdict(results, workload.aim),
    });
  }
  return { engines: ready.map(({ name, version }) => ({ name, version })), scale, rows };
}
