// One run of a scene, shaken or with one value changed. Trials and outcomes are plain data, for worker threads.
import type { Plugin } from "../../api/plugin.ts";
import { inspect } from "../core/inspect.ts";
import { CaromError, createSimulation, Mass, type Scene, type Simulation } from "../index.ts";
import { type CheckpointReport, checkpointReport } from "./checkpoints.ts";
import { EnergyMeter } from "./energy-meter.ts";
import { Guard } from "./guard.ts";
import { fieldProbe, type Probe } from "./series.ts";

export interface Trial {
  readonly seconds: number;
  /** Ends as soon as every checkpoint has its verdict. */
  readonly untilChecked?: boolean;
  readonly shake?: { readonly metres: number; readonly seed: number; readonly run: number };
  /** "ENTITY.COMPONENT.FIELD" or "PLUGIN.PARAMETER". */
  readonly vary?: { readonly path: string; readonly value: number };
  /** "ENTITY.COMPONENT.FIELD", "ENTITY.speed", "energy" or "checkpoints", at the end or after "min:" or "max:". */
  readonly measures?: readonly string[];
}

export interface Outcome {
  readonly report: CheckpointReport;
  /** NaN for an entity that is gone. */
  readonly values: readonly number[];
}

/** How long a checked run goes on after a miss, to tell late from never. */
const GRACE_SECONDS = 5;

/** MurmurHash3's finaliser over a counter. The world's own generator is left alone, so only the shift differs. */
function randomNumbers(...seeds: number[]): () => number {
  const scramble = (input: number) => {
    let bits = Math.imul(input ^ (input >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  };
  let counter = seeds.reduce((mixed, seed) => scramble(mixed + seed), 1);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return scramble(counter) / 0x100000000;
  };
}

/** Shifts each dynamic body to a random place within `metres` of where it is. */
export function shake(sim: Simulation, { metres, seed, run }: NonNullable<Trial["shake"]>): void {
  const { world } = inspect(sim);
  const random = randomNumbers(seed, run);
  for (const name of Array.from(world.query(Mass), (e) => world.nameOf(e))) {
    let [dx, dy] = [1, 1];
    while (dx * dx + dy * dy > 1) [dx, dy] = [2 * random() - 1, 2 * random() - 1];
    const { x, y } = sim.body(name);
    sim.set(name, { position: { x: x + metres * dx, y: y + metres * dy } });
  }
}

/** Names may hold dots, so the entity is the longest start of the path that names one. */
function splitEntity(sim: Simulation, path: string): [entity: string, rest: string] | undefined {
  for (let dot = path.lastIndexOf("."); dot > 0; dot = path.lastIndexOf(".", dot - 1)) {
    if (inspect(sim).world.indexOf(path.slice(0, dot)) >= 0) return [path.slice(0, dot), path.slice(dot + 1)];
  }
  return undefined;
}

function someNames(sim: Simulation): string {
  const names = inspect(sim).names();
  return `The entities are ${names.slice(0, 12).join(", ")}${names.length > 12 ? " and more" : ""}.`;
}

function vary(sim: Simulation, path: string, value: number): void {
  const [entity, rest = ""] = splitEntity(sim, path) ?? [];
  const [component, field, ...more] = rest.split(".");
  const parts = path.split(".");
  const isPlugin = inspect(sim)
    .plugins()
    .some(({ name }) => name.toLowerCase() === parts[0].toLowerCase());
  if (entity !== undefined && field && more.length === 0) sim.set(entity, { [component]: { [field]: value } });
  else if (isPlugin && parts.length === 2) sim.configure(parts[0], { [parts[1]]: value });
  else throw new CaromError(`"${path}" is neither ENTITY.COMPONENT.FIELD nor PLUGIN.PARAMETER. ${someNames(sim)}`);
}

function probeFor(sim: Simulation, path: string): Probe {
  if (path === "energy") {
    const meter = new EnergyMeter(sim);
    return { label: path, unit: "J", read: () => meter.read().total };
  }
  if (path === "checkpoints") {
    return { label: path, read: () => checkpointReport(sim).checkpoints.filter(({ passed }) => passed).length };
  }
  const found = splitEntity(sim, path);
  if (found) return fieldProbe(sim, ...found);
  throw new CaromError(
    `"${path}" is not ENTITY.COMPONENT.FIELD, ENTITY.speed, energy or checkpoints. ${someNames(sim)}`,
  );
}

/** Sets a trial up, which throws if it does not fit the scene. */
export function prepareTrial(scene: Scene, plugins: readonly Plugin[], trial: Trial) {
  const sim = createSimulation(scene, { plugins });
  if (trial.vary) vary(sim, trial.vary.path, trial.vary.value);
  if (trial.shake) shake(sim, trial.shake);
  const measures = (trial.measures ?? []).map((measure) => {
    const [, extreme, path] = /^(?:(min|max):)?(.*)$/s.exec(measure) ?? [];
    const probe = probeFor(sim, path);
    return { probe, value: probe.read(), pick: extreme ? Math[extreme as "min" | "max"] : undefined };
  });
  return { sim, measures };
}

export function runTrial(
  scene: Scene,
  plugins: readonly Plugin[],
  trial: Trial,
  onTick?: (time: number) => void,
): Outcome {
  const { sim, measures } = prepareTrial(scene, plugins, trial);
  const guard = new Guard(sim);
  let lastTick = Math.round(trial.seconds / sim.dt);
  while (sim.tick < lastTick) {
    guard.step();
    onTick?.(sim.time);
    for (const measure of measures) {
      if (!measure.pick) continue;
      const value = measure.probe.read();
      if (!Number.isNaN(value))
        measure.value = Number.isNaN(measure.value) ? value : measure.pick(measure.value, value);
    }
    if (!trial.untilChecked || sim.tick % 10 !== 0) continue;
    const { finished, passed } = checkpointReport(sim);
    if (finished)
      lastTick = Math.min(lastTick, sim.tick + (passed || trial.shake ? 0 : Math.round(GRACE_SECONDS / sim.dt)));
  }
  const values = measures.map(({ probe, pick, value }) => (pick ? value : probe.read()));
  return { report: checkpointReport(sim), values };
}
