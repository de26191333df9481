// Steps a simulation while recording it, so that it can be scrubbed both ways, exact to the bit.
import type { Input } from "../../api/world.ts";
import { type Edit, type Inspector, inspect } from "../core/inspect.ts";
import type { Simulation, Snapshot } from "../index.ts";
import { type Fault, FaultError, Guard } from "./guard.ts";
import { type Entry, endOf, History, type Moment, userPlugins } from "./history.ts";
import { type Hit, ImpactLog, type Mark } from "./impacts.ts";
import { Rehearsal } from "./rehearsal.ts";

export type { Fault, Hit, Mark };

export interface Loop {
  readonly from: number;
  readonly to: number;
}

/** The authored scene, with which the end of the record always agrees. */
export interface Author {
  /** Whether the scene has edits that the present tick lacks. */
  readonly isAhead: boolean;
  /** Makes those edits. `withMotion`: also the ones to where bodies are and how they move. */
  catchUp(withMotion: boolean): void;
  /** Called before the first tick is run. Gives the scene loaded afresh, if it has been edited since it was loaded. */
  freshStart(): Snapshot | undefined;
}

const MAX_SECONDS = 600;
const MAX_BYTES = 128e6;

/** In the past, an edit or a press drops the future. Any other change of input gives way to the recorded input. */
export class Timeline {
  /** The latest tick that has been run. */
  last: number;
  /** Why the last step failed. The simulation is then at the last good tick. */
  fault: Fault | undefined;
  readonly dispose: () => void;
  private readonly sim: Simulation;
  private readonly inspector: Inspector;
  private readonly mostBytes: number;
  private readonly author: Author | undefined;
  private readonly guard: Guard;
  private readonly impacts = new ImpactLog();
  private readonly cutListeners = new Set<(tick: number) => void>();
  private history: History;
  private stretch: Loop | undefined;
  private rehearsal = new Rehearsal();
  /** Where this timeline left the simulation, to notice steps made behind its back. */
  private left: { tick: number; input: Input };
  /** Ticks before this one ran other code, or led to another state, so only the history can replay them. */
  private seam: number;
  /** Brings back the future that the scene's last edit dropped. Anything else that is recorded makes that too late. */
  private bringBack: (() => void) | undefined;
  private stepping = false;
  private authoring = false;

  constructor(sim: Simulation, { mostBytes = MAX_BYTES, author }: { mostBytes?: number; author?: Author } = {}) {
    this.sim = sim;
    this.inspector = inspect(sim);
    this.mostBytes = mostBytes;
    this.author = author;
    this.history = new History(sim);
    this.guard = new Guard(sim);
    this.last = this.seam = sim.tick;
    this.left = this.whereabouts();
    this.dispose = this.inspector.onEdit((edit, byListener) =>
      this.hear({ edit, by: this.authoring ? "scene" : byListener ? "listener" : "user" }),
    );
  }

  /** The earliest tick that is still remembered. */
  get first(): number {
    return this.history.first;
  }

  get now(): Moment {
    return this.history.now;
  }

  /** Whether the coming ticks have recorded input, which a press would drop. */
  get replaying(): boolean {
    return this.sim.tick < this.last || this.rehearsal.hasInput;
  }

  /** The ticks with impacts, in order. */
  get marks(): readonly Mark[] {
    return this.impacts.marks;
  }

  /** Roughly the memory in use. */
  get bytes(): number {
    return this.history.bytes + this.impacts.bytes;
  }

  /** The stretch that `step` repeats. What is changed during a pass holds from the start of the next. */
  get loop(): Loop | undefined {
    return this.stretch;
  }

  set loop(loop: Loop | undefined) {
    this.stretch = loop;
    this.rehearsal = new Rehearsal();
  }

  lastImpact(name: string): Hit | undefined {
    return this.impacts.lastHit(name, this.sim.tick);
  }

  /** Hears that the ticks after `tick` are gone: all of them, if it is -1. Returns the function that stops listening. */
  onCut(listener: (tick: number) => void): () => void {
    this.cutListeners.add(listener);
    return () => this.cutListeners.delete(listener);
  }

  /** Goes on by a tick, replaying if it is behind `last`. False if a system failed. */
  step(): boolean {
    const { sim, stretch } = this;
    this.adoptSteps();
    this.fault = undefined;
    try {
      if (stretch && sim.tick === stretch.from && this.author?.isAhead) this.startPass(stretch);
      if (stretch && sim.tick >= stretch.to) this.startPass(stretch);
      else if (sim.tick < this.last) this.replay();
      else this.advance();
    } finally {
      this.settle();
    }
    return !this.fault;
  }

  /** Goes to a tick from `first` to `last`. */
  seek(tick: number): void {
    if (Number.isNaN(tick)) throw new RangeError("seek: expected a tick, found NaN");
    this.adoptSteps();
    const target = Math.max(this.first, Math.min(this.last, Math.round(tick)));
    if (target !== this.sim.tick) this.jump(target);
    this.settle();
  }

  /** Records the edits that `edits` makes as the scene's. */
  follow(edits: () => void): void {
    this.authoring = true;
    try {
      edits();
    } finally {
      this.authoring = false;
    }
  }

  /** Makes the present the end of the record. If that drops anything, gives a function that tries to bring it back. */
  cut(): (() => boolean) | undefined {
    this.adoptSteps();
    if (this.sim.tick === this.last) return undefined;
    const { last, seam } = this;
    const restorers = [this.history.save(), this.impacts.save()];
    this.branch();
    this.bringBack = () => {
      for (const restore of restorers) restore();
      Object.assign(this, { last, seam, bringBack: undefined });
      this.jump(this.sim.tick);
    };
    return () => {
      const { bringBack } = this;
      bringBack?.();
      return bringBack !== undefined;
    };
  }

  /** Ends the record at a moment, and goes there unless the present is earlier. False if it has been forgotten. */
  endAt(moment: Moment): boolean {
    this.adoptSteps();
    if (!this.history.remembers(moment)) return false;
    const { tick } = this.sim;
    const dropped = this.drop(moment);
    this.jump(moment.tick);
    this.carryOn(dropped);
    if (tick < moment.tick) this.jump(tick);
    return true;
  }

  /** Begins a new record. What the user did before its first tick is done again. */
  restart(start: Snapshot): void {
    const own = this.history.editsAt(start.tick).filter(({ by }) => by === "user");
    this.inspector.apply({ verb: "restore", snapshot: start });
    this.history = new History(this.sim);
    this.bringBack = undefined;
    this.endRecord(-1);
    this.last = this.seam = start.tick;
    for (const { edit } of own) this.make(edit);
    this.left = this.whereabouts();
  }

  private jump(tick: number): void {
    this.inspector.apply({ verb: "restore", snapshot: this.history.stateAt(tick) });
    this.left = this.whereabouts();
  }

  private settle(): void {
    this.left = this.whereabouts();
    if (this.sim.tick === this.last && !this.stepping && !this.authoring) this.author?.catchUp(false);
  }

  private advance(): void {
    const { sim, rehearsal } = this;
    const { tick } = sim;
    const start = tick === 0 && this.author?.freshStart();
    if (start) this.restart(start);
    this.bringBack = undefined;
    this.history.keepIfDue();
    try {
      const began = performance.now();
      this.run();
      this.history.workSinceKept += performance.now() - began;
    } finally {
      // Also when a listener threw, since its tick is complete.
      if (sim.tick > tick) {
        this.last = sim.tick;
        this.impacts.record(this.inspector.world);
        for (const edit of rehearsal.take(sim.tick)) this.make(edit);
        this.forgetSome();
      }
    }
  }

  private replay(): void {
    const next = this.sim.tick + 1;
    const edits = this.history.editsAt(next);
    // Listeners need not do the same thing twice, so a tick in which they edited is taken from the record.
    if (next <= this.seam || edits.some(({ by }) => by === "listener")) {
      this.jump(next);
      if (this.sim.tick !== next) this.branch();
      return;
    }
    this.run();
    if (!this.fault && this.history.editsAt(next) === edits) for (const { edit } of edits) this.inspector.apply(edit);
  }

  private run(): void {
    this.stepping = true;
    try {
      this.guard.step();
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
      this.jump(error.fault.tick);
      this.branch();
      this.fault = { ...error.fault, tick: this.sim.tick };
    } finally {
      this.stepping = false;
    }
  }

  private startPass({ from }: Loop): void {
    this.jump(Math.max(this.first, Math.min(this.last, from)));
    if (!this.rehearsal.tuned && !this.author?.isAhead) return;
    this.branch();
    this.author?.catchUp(true);
    this.rehearsal.begin((edit) => this.make(edit));
  }

  private hear(entry: Entry): void {
    const { edit, by } = entry;
    const { tick } = this.sim;
    if (edit.verb === "restore" || (!this.stepping && tick !== this.left.tick)) {
      this.adopt();
      return;
    }
    const inThePast = this.stepping ? tick <= this.last : tick < this.last;
    const inputIsRecorded = by === "user" && (inThePast || this.rehearsal.hasInput);
    if (edit.verb === "input" && inputIsRecorded && !isPress(this.left.input, this.inspector.world.input)) {
      this.inspector.apply({ verb: "input", input: this.left.input });
      return;
    }
    if (by !== "scene") this.bringBack = undefined;
    const dropped = inThePast && this.drop(endOf(by === "listener" ? tick - 1 : tick));
    this.history.record(entry);
    if (dropped) this.carryOn(dropped);
    if (edit.verb === "input") this.rehearsal.cut(({ verb }) => verb === "input");
    if (edit.verb === "use" || edit.verb === "removePlugin") this.makeSeam();
    if (this.stretch && by !== "listener") this.rehearsal.hear(entry);
    this.settle();
  }

  private branch(): void {
    this.bringBack = undefined;
    this.carryOn(this.drop(endOf(this.sim.tick)));
  }

  private drop(after: Moment): Map<number, Entry[]> {
    this.endRecord(after.tick);
    return this.history.dropAfter(after);
  }

  private endRecord(tick: number): void {
    this.impacts.keepBetween(-Infinity, tick);
    for (const listener of this.cutListeners) listener(tick);
  }

  /** Makes the present the end of the record, and saves what is still wanted of the edits that were dropped. */
  private carryOn(dropped: ReadonlyMap<number, readonly Entry[]>): void {
    this.last = this.sim.tick;
    if (this.stretch) this.rehearsal.learn(dropped, this.stretch.to);
    for (const plugin of userPlugins(this.sim)) {
      if (this.inspector.world.settings(plugin.name)) continue;
      this.make({ verb: "use", plugin }, "scene");
      this.seam = Infinity;
    }
    if (this.seam >= this.last) this.makeSeam();
  }

  private makeSeam(): void {
    this.seam = this.sim.tick;
    this.history.keep(true);
  }

  /** Makes and records an edit that was first made in another state, where it may no longer fit. */
  private make(edit: Edit, by: Entry["by"] = "user"): boolean {
    try {
      this.inspector.apply(edit);
    } catch {
      return false;
    }
    this.history.record({ edit, by });
    return true;
  }

  private adoptSteps(): void {
    if (this.sim.tick !== this.left.tick) this.adopt();
  }

  /** Takes a state that was reached without this timeline as the end of the record. */
  private adopt(): void {
    this.bringBack = undefined;
    this.drop(endOf(Math.min(this.left.tick, this.sim.tick)));
    this.last = this.sim.tick;
    this.makeSeam();
    this.settle();
  }

  private forgetSome(): void {
    const { history, impacts, last } = this;
    const settle = (freed: boolean) => {
      impacts.keepBetween(history.first, last);
      return freed;
    };
    while ((last - history.first) * this.sim.dt > MAX_SECONDS && settle(history.dropOldest()));
    while (this.bytes > this.mostBytes && settle(history.thin()));
  }

  private whereabouts() {
    return { tick: this.sim.tick, input: this.inspector.world.input };
  }
}

const isPress = (before: Input, now: Input) =>
  (now.pointer.down && !before.pointer.down) || now.keys.some((key) => !before.keys.includes(key));
