// A run of the authored scene. Its record says which version of the scene each tick follows, and ends in the latest.
import type { Plugin } from "../../../api/plugin.ts";
import { type Edit, inspect } from "../../core/inspect.ts";
import type { Scene, Simulation, Snapshot } from "../../index.ts";
import { CaromError } from "../../scene/error.ts";
import { codeEdits, type Moment } from "../history.ts";
import { type Author, Timeline } from "../timeline.ts";
import { difference } from "./difference.ts";
import { loadLeniently } from "./dormant.ts";
import { withoutMotion, withRespawn } from "./motion.ts";

/** The scene after a step of undo, and what that step was. */
export interface Version {
  /** Higher for a later one. */
  readonly serial: number;
  readonly scene: Scene;
  /** The step's edits to what the run made, which no scene holds. */
  readonly transient: readonly Edit[];
  /** What it takes to undo: putting values back, going back to the step's moment, or loading the scene again. */
  readonly undoneBy: "values" | "rewind" | "reload";
}

export interface Source {
  readonly version: Version;
  readonly plugins: readonly Plugin[];
  /** The transient edits that lead from an earlier version to this one. */
  transientSince(version: Version): readonly Edit[];
  /** The scene at its start, for a run. */
  load(): Simulation;
}

/** From this moment on, the run follows this version with this code. */
interface Stamp {
  readonly moment: Moment;
  readonly version: Version;
  readonly plugins: readonly Plugin[];
}

export class Run implements Author {
  readonly sim: Simulation;
  readonly timeline: Timeline;
  private readonly source: Source;
  private stamps: Stamp[] = [];
  /** The record as it was before the last edit in the past. */
  private dropped: { readonly stamps: Stamp[]; bringBack(): boolean } | undefined;

  constructor(source: Source, sim = source.load()) {
    this.source = source;
    this.sim = sim;
    this.timeline = new Timeline(sim, { author: this });
    this.timeline.onCut((tick) => {
      this.stamps = this.stamps.filter(({ moment }, i) => i === 0 || moment.tick <= tick);
    });
    this.stamp(this.timeline.now);
  }

  private get present(): Stamp {
    return this.stamps.findLast(({ moment }) => moment.tick <= this.sim.tick) ?? this.stamps[0];
  }

  get isAhead(): boolean {
    return !this.isLatest(this.present);
  }

  private isLatest({ version, plugins }: Stamp): boolean {
    return version === this.source.version && plugins === this.source.plugins;
  }

  /** Notes that the edits since a moment have brought the run to the scene's version. */
  stamp(moment: Moment): void {
    const { version, plugins } = this.source;
    const forgotten = this.stamps.findLastIndex((stamp) => stamp.moment.tick < this.timeline.first);
    if (forgotten > 1) this.stamps.splice(1, forgotten - 1);
    this.stamps.push({ moment, version, plugins });
  }

  /** Drops the future, but none of the scene's edits in it: they are made now. Returns the moment after those. */
  prepare(): Moment {
    this.cut();
    this.catchUp(false);
    return this.timeline.now;
  }

  make(edit: Edit): void {
    this.timeline.follow(() => inspect(this.sim).enter(edit));
  }

  catchUp(withMotion: boolean): void {
    if (!this.isAhead) return;
    const { sim, source, present } = this;
    const moment = this.timeline.now;
    const from = loadLeniently(present.version.scene, present.plugins).sim;
    for (const edit of codeEdits(present.plugins, source.plugins)) inspect(from).apply(edit);
    const to = loadLeniently(source.version.scene, source.plugins).sim;
    const edits = difference(from, to).map((edit) => withRespawn(to, edit));
    for (const edit of [...edits, ...source.transientSince(present.version)]) {
      try {
        this.make(withMotion || sim.tick === 0 ? edit : withoutMotion(sim, edit));
      } catch (error) {
        // The run may have moved on, as when a drain has taken the entity. The scene has the edit all the same.
        if (!(error instanceof CaromError)) throw error;
      }
    }
    this.stamp(moment);
  }

  /** An edited world orders its entities by its history. Loaded afresh, it runs as a link to it will. */
  freshStart(): Snapshot | undefined {
    return this.stamps.length > 1 ? this.loadStart() : undefined;
  }

  restart(): void {
    this.timeline.restart(this.loadStart());
  }

  /** Follows the scene, which has gone back to an earlier version. */
  undo(by: Version["undoneBy"]): void {
    if (this.bringBack()) return;
    const { sim, timeline, stamps } = this;
    const kept = stamps.findLastIndex(({ version }) => version.serial <= this.source.version.serial) + 1;
    const { moment } = stamps[kept] ?? { moment: timeline.now };
    if (by === "values" && moment.tick < sim.tick) this.prepare();
    else if (kept === 0) this.restart();
    else if (timeline.endAt(moment)) {
      this.stamps = stamps.slice(0, kept);
      if (sim.tick === timeline.last) this.catchUp(false);
    } else this.prepare();
  }

  /** Follows the scene, which has gone on to a later version. */
  redo(by: Version["undoneBy"]): void {
    if (by === "reload") this.restart();
    else if (!this.bringBack()) {
      this.cut();
      this.catchUp(true);
    }
  }

  /** Changes the code, and then lets the scene follow with `changeScene`. */
  usePlugins(plugins: readonly Plugin[], changeScene: () => void): void {
    const edits = codeEdits(this.source.plugins, plugins);
    const trial = this.sim.fork();
    for (const edit of edits) inspect(trial).apply(edit);
    this.prepare();
    for (const edit of edits) this.make(edit);
    changeScene();
    this.catchUp(false);
  }

  private cut(): void {
    const { stamps } = this;
    const bringBack = this.timeline.cut();
    if (bringBack) this.dropped = { stamps, bringBack };
  }

  private bringBack(): boolean {
    const { dropped } = this;
    if (!dropped || !this.isLatest(dropped.stamps[dropped.stamps.length - 1]) || !dropped.bringBack()) return false;
    this.stamps = dropped.stamps;
    return true;
  }

  private loadStart(): Snapshot {
    const start = this.source.load().snapshot();
    this.stamps = [];
    this.stamp({ tick: start.tick, edits: 0 });
    return start;
  }
}
