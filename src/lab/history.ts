// A run's past: snapshots now and then, and every edit between them. Any tick can be rebuilt from these.
import type { Plugin } from "../../api/plugin.ts";
import { type Edit, inspect, snapshotBytes } from "../core/inspect.ts";
import type { Simulation, Snapshot } from "../index.ts";

export interface Entry {
  readonly edit: Edit;
  readonly byListener: boolean;
}

interface Keyframe {
  readonly snapshot: Snapshot;
  readonly tick: number;
  readonly bytes: number;
  /** How many of this tick's edits it already holds. */
  readonly edits: number;
  /** The user's code as it was, so that the past stays the same when a plugin is swapped. */
  readonly plugins: readonly Plugin[];
  /** It cannot be rebuilt from the keyframe before. */
  readonly pinned: boolean;
}

/** No gap between keyframes is longer than this, which bounds the work of a seek. */
const LONGEST_GAP = 120;
const SHORTEST_GAP = 10;
const WORK_PER_SNAPSHOT = 40;

const userPlugins = (sim: Simulation) =>
  inspect(sim)
    .plugins()
    .filter(({ origin, present }) => origin === "user" && present)
    .map(({ plugin }) => plugin);

const entryBytes = ({ edit }: Entry) => 100 + (edit.verb === "use" ? 0 : 2 * JSON.stringify(edit).length);

export class History {
  bytes = 0;
  /** Milliseconds spent in ticks. It decides only where keyframes fall, never what a tick holds. */
  workSinceKept = 0;
  private snapshotCost = 0;
  private readonly sim: Simulation;
  private keyframes: Keyframe[] = [];
  private readonly log = new Map<number, Entry[]>();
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
    return this.log.get(tick) ?? [];
  }

  record(entry: Entry): void {
    const entries = this.log.get(this.sim.tick);
    if (entries) entries.push(entry);
    else this.log.set(this.sim.tick, [entry]);
    this.bytes += entryBytes(entry);
    this.scratchIsTrue = false;
  }

  /** Keeps the present, in place of any keyframes from this tick on. */
  keep(pinned: boolean): void {
    const { sim } = this;
    const { tick } = sim;
    const replaced = this.dropKeyframes((keyframe) => keyframe.tick >= tick);
    const began = performance.now();
    const snapshot = sim.snapshot();
    const bytes = snapshotBytes(snapshot);
    this.snapshotCost = performance.now() - began;
    this.workSinceKept = 0;
    const edits = this.editsAt(tick).length;
    pinned ||= replaced.some((keyframe) => keyframe.pinned);
    this.keyframes.push({ snapshot, tick, bytes, edits, pinned, plugins: userPlugins(sim) });
    this.bytes += bytes;
    this.scratchIsTrue = false;
  }

  /** Forgets what came after a tick, and returns the edits that it held. */
  dropAfter(tick: number): Map<number, Entry[]> {
    this.dropKeyframes((keyframe) => keyframe.tick > tick);
    this.scratchIsTrue = false;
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
        const code = userPlugins(scratch);
        for (const plugin of keyframe.plugins) if (!code.includes(plugin)) scratch.use(plugin);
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
