// A run's past: snapshots now and then, and every edit between them. Any tick can be rebuilt from these.
import type { Plugin } from "../../api/plugin.ts";
import { type Edit, inspect, snapshotBytes } from "../core/inspect.ts";
import type { Simulation, Snapshot } from "../index.ts";

export interface Entry {
  readonly edit: Edit;
  /** "scene": the edit makes the run follow the authored scene. */
  readonly by: "user" | "listener" | "scene";
}

/** A place in the record: a tick, after so many of its edits. */
export interface Moment {
  readonly tick: number;
  readonly edits: number;
}

export const endOf = (tick: number): Moment => ({ tick, edits: Infinity });

const isAfter = (one: Moment, other: Moment) =>
  one.tick > other.tick || (one.tick === other.tick && one.edits > other.edits);

interface Keyframe extends Moment {
  readonly snapshot: Snapshot;
  readonly bytes: number;
  /** The user's code as it was, so that the past stays the same when a plugin is swapped. */
  readonly plugins: readonly Plugin[];
  /** It cannot be rebuilt from the keyframe before. */
  readonly pinned: boolean;
}

/** No gap between keyframes is longer than this, which bounds the work of a seek. */
const LONGEST_GAP = 120;
const SHORTEST_GAP = 10;
const WORK_PER_SNAPSHOT = 40;
const NONE: readonly Entry[] = [];

export const userPlugins = (sim: Simulation): Plugin[] =>
  inspect(sim)
    .plugins()
    .filter(({ origin }) => origin === "user")
    .map(({ plugin }) => plugin);

/** The edits that change a simulation's own plugins. Removals come first, as a newcomer may bring the same components. */
export const codeEdits = (from: readonly Plugin[], to: readonly Plugin[]): Edit[] => [
  ...from
    .filter((old) => !to.some(({ name }) => name === old.name))
    .map(({ name }): Edit => ({ verb: "removePlugin", plugin: name })),
  ...to.filter((plugin) => !from.includes(plugin)).map((plugin): Edit => ({ verb: "use", plugin })),
];

const entryBytes = ({ edit }: Entry) => 100 + (edit.verb === "use" ? 0 : 2 * JSON.stringify(edit).length);

export class History {
  bytes = 0;
  /** Milliseconds spent in ticks. It decides only where keyframes fall, never what a tick holds. */
  workSinceKept = 0;
  private snapshotCost = 0;
  private readonly sim: Simulation;
  private keyframes: Keyframe[] = [];
  private log = new Map<number, Entry[]>();
  /** The past is rebuilt on a fork, where no listener or probe takes it for news. */
  private scratch: Simulation | undefined;
  private scratchIsTrue = false;

  constructor(sim: Simulation) {
    this.sim = sim;
    this.keep(true);
  }

  get first(): number {
    return this.keyframes[0].tick;
  }

  get now(): Moment {
    return { tick: this.sim.tick, edits: this.editsAt(this.sim.tick).length };
  }

  remembers(moment: Moment): boolean {
    return !isAfter(this.keyframes[0], moment);
  }

  /** Returns the function that brings the record back to what it is now, if no other tick gains an edit meanwhile. */
  save(): () => void {
    const { bytes } = this;
    const keyframes = [...this.keyframes];
    const log = new Map(this.log).set(this.sim.tick, [...this.editsAt(this.sim.tick)]);
    return () => Object.assign(this, { bytes, keyframes, log, scratchIsTrue: false });
  }

  private get lastKept(): number {
    return this.keyframes[this.keyframes.length - 1].tick;
  }

  /** Keeps the present if the ticks since the last keyframe have done enough work to pay for another. */
  keepIfDue(): void {
    const gap = this.sim.tick - this.lastKept;
    const paidFor = this.workSinceKept > WORK_PER_SNAPSHOT * this.snapshotCost;
    if (gap >= LONGEST_GAP || (gap >= SHORTEST_GAP && paidFor)) this.keep(false);
  }

  editsAt(tick: number): readonly Entry[] {
    return this.log.get(tick) ?? NONE;
  }

  record(entry: Entry): void {
    const entries = this.log.get(this.sim.tick);
    if (entries) entries.push(entry);
    else this.log.set(this.sim.tick, [entry]);
    this.bytes += entryBytes(entry);
    this.scratchIsTrue = false;
  }

  /** Keeps the present, in place of any keyframes from this moment on. */
  keep(pinned: boolean): void {
    const { sim, now } = this;
    const replaced = this.dropKeyframes((keyframe) => !isAfter(now, keyframe));
    const began = performance.now();
    const snapshot = sim.snapshot();
    const bytes = snapshotBytes(snapshot);
    this.snapshotCost = performance.now() - began;
    this.workSinceKept = 0;
    const plugins = userPlugins(sim).filter(({ name }) => inspect(sim).world.settings(name));
    pinned ||= replaced.some((keyframe) => keyframe.pinned);
    this.keyframes.push({ ...now, snapshot, bytes, pinned, plugins });
    this.bytes += bytes;
    this.scratchIsTrue = false;
  }

  /** Forgets what came after a moment, and returns the edits that it held. */
  dropAfter(moment: Moment): Map<number, Entry[]> {
    const { tick, edits } = moment;
    this.dropKeyframes((keyframe) => isAfter(keyframe, moment));
    this.scratchIsTrue = false;
    for (const entry of this.editsAt(tick).slice(edits)) this.bytes -= entryBytes(entry);
    this.log.set(tick, this.editsAt(tick).slice(0, edits));
    return this.dropEdits((at) => at > tick);
  }

  /** Frees an older keyframe: one that can be rebuilt, or else the oldest. False if only one is left. */
  thin(): boolean {
    const { keyframes } = this;
    for (let i = 1; i < keyframes.length - 1; i++) {
      // Gaps grow with age, so that stepping back from the present stays quick.
      const allowed = Math.min(LONGEST_GAP, this.lastKept - keyframes[i].tick);
      if (keyframes[i].pinned || keyframes[i + 1].tick - keyframes[i - 1].tick > allowed) continue;
      this.bytes -= keyframes.splice(i, 1)[0].bytes;
      return true;
    }
    return this.dropOldest();
  }

  dropOldest(): boolean {
    if (this.keyframes.length < 2) return false;
    this.bytes -= this.keyframes.splice(0, 1)[0].bytes;
    this.dropEdits((at) => at < this.first);
    return true;
  }

  /** The state at a tick, after its edits. If that fails, as with a plugin that is not repeatable, an earlier one. */
  stateAt(tick: number): Snapshot {
    const keyframe = this.keyframes.findLast((each) => each.tick <= tick) ?? this.keyframes[0];
    if (keyframe.tick === tick && keyframe.edits === this.editsAt(tick).length) return keyframe.snapshot;
    this.scratch ??= this.sim.fork();
    const { scratch } = this;
    const redo = (from: number) => {
      for (const { edit } of this.editsAt(scratch.tick).slice(from)) inspect(scratch).apply(edit);
    };
    try {
      if (!this.scratchIsTrue || scratch.tick < keyframe.tick || scratch.tick > tick) {
        for (const edit of codeEdits(userPlugins(scratch), keyframe.plugins)) inspect(scratch).apply(edit);
        scratch.restore(keyframe.snapshot);
        redo(keyframe.edits);
      }
      while (scratch.tick < tick) {
        scratch.step();
        redo(0);
      }
      this.scratchIsTrue = true;
      return scratch.snapshot();
    } catch {
      this.scratchIsTrue = false;
      return keyframe.snapshot;
    }
  }

  private dropKeyframes(unwanted: (keyframe: Keyframe) => boolean): Keyframe[] {
    const dropped = this.keyframes.filter(unwanted);
    this.keyframes = this.keyframes.filter((keyframe) => !unwanted(keyframe));
    for (const { bytes } of dropped) this.bytes -= bytes;
    return dropped;
  }

  private dropEdits(unwanted: (tick: number) => boolean): Map<number, Entry[]> {
    const dropped = new Map([...this.log].filter(([tick]) => unwanted(tick)));
    for (const [tick, entries] of dropped) {
      this.log.delete(tick);
      for (const entry of entries) this.bytes -= entryBytes(entry);
    }
    return dropped;
  }
}
