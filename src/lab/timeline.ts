// Steps a simulation while recording it, so that it can be scrubbed both ways, exact to the bit.
import type { Input } from "../../api/world.ts";
import { type Edit, type Inspector, inspect } from "../core/inspect.ts";
import type { Simulation } from "../index.ts";
import { type Fault, FaultError, Guard } from "./guard.ts";
import { History } from "./history.ts";
import { type Hit, ImpactLog, type Mark } from "./impacts.ts";
import { Rehearsal } from "./rehearsal.ts";

export type { Fault, Hit, Mark };

export interface Loop {
  readonly from: number;
  readonly to: number;
}

/** Ten minutes. */
const MOST_TICKS = 36_000;
const MOST_BYTES = 128e6;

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
  private readonly history: History;
  private readonly guard: Guard;
  private readonly impacts = new ImpactLog();
  private stretch: Loop | undefined;
  private rehearsal = new Rehearsal();
  /** Where this timeline left the simulation, to notice steps made behind its back. */
  private left: { tick: number; input: Input };
  /** Ticks before this one ran other code, or led to another state, so only the history can replay them. */
  private seam: number;
  private needsKeyframe = false;
  private stepping = false;

  constructor(sim: Simulation, { mostBytes = MOST_BYTES } = {}) {
    this.sim = sim;
    this.inspector = inspect(sim);
    this.mostBytes = mostBytes;
    this.history = new History(sim);
    this.guard = new Guard(sim);
    this.last = this.seam = sim.tick;
    this.left = this.whereabouts();
    this.dispose = this.inspector.onEdit((edit, byListener) => this.hear(edit, byListener));
  }

  /** The earliest tick that is still remembered. */
  get first(): number {
    return this.history.first;
  }

  /** The ticks with impacts, in order. */
  get marks(): readonly Mark[] {
    return this.impacts.marks;
  }

  /** Roughly the memory in use. */
  get bytes(): number {
    return this.history.bytes + this.impacts.bytes;
  }

  /** The stretch that `step` repeats. Values and settings changed during a pass hold from the start of the next. */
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

  /** Goes on by a tick, replaying if it is behind `last`. False if a system failed. */
  step(): boolean {
    if (this.sim.tick !== this.left.tick) this.adopt();
    this.fault = undefined;
    try {
      if (this.stretch && this.sim.tick >= this.stretch.to) this.startPass(this.stretch);
      else if (this.sim.tick < this.last) this.replay();
      else this.advance();
    } finally {
      this.left = this.whereabouts();
    }
    return !this.fault;
  }

  /** Goes to a tick from `first` to `last`. */
  seek(tick: number): void {
    if (Number.isNaN(tick)) throw new RangeError("seek: expected a tick, found NaN");
    if (this.sim.tick !== this.left.tick) this.adopt();
    const target = Math.max(this.first, Math.min(this.last, Math.round(tick)));
    if (target !== this.sim.tick) this.jump(target);
  }

  private jump(tick: number): void {
    this.inspector.apply({ verb: "restore", snapshot: this.history.stateAt(tick) });
    this.left = this.whereabouts();
  }

  private advance(): void {
    const { sim, history, rehearsal } = this;
    const { tick } = sim;
    if (this.needsKeyframe) history.keep(true);
    else history.keepIfDue();
    this.needsKeyframe = false;
    try {
      const began = performance.now();
      this.run();
      history.workSinceKept += performance.now() - began;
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
    if (next <= this.seam || edits.some(({ byListener }) => byListener)) {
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
    if (!this.rehearsal.tuned) return;
    this.branch();
    this.rehearsal.begin((edit) => this.make(edit));
  }

  private hear(edit: Edit, byListener: boolean): void {
    if (edit.verb === "restore" || (!this.stepping && this.sim.tick !== this.left.tick)) {
      this.adopt();
      return;
    }
    const inThePast = this.stepping ? this.sim.tick <= this.last : this.sim.tick < this.last;
    const inputIsRecorded = !byListener && (inThePast || this.rehearsal.hasInput);
    if (edit.verb === "input" && inputIsRecorded && !isPress(this.left.input, this.inspector.world.input)) {
      this.inspector.apply({ verb: "input", input: this.left.input });
      return;
    }
    if (inThePast) this.branch(byListener ? this.sim.tick - 1 : this.sim.tick);
    this.history.record({ edit, byListener });
    if (edit.verb === "input") this.rehearsal.cut(({ verb }) => verb === "input");
    if (edit.verb === "use" || edit.verb === "removePlugin") this.makeSeam();
    if (this.stretch && !byListener) this.rehearsal.hear(edit);
    this.left = this.whereabouts();
  }

  /** Makes the present the end of the record, which keeps the edits up to `keepUpTo`. */
  private branch(keepUpTo = this.sim.tick): void {
    const { tick } = this.sim;
    const dropped = this.history.dropAfter(keepUpTo);
    this.impacts.keepBetween(-Infinity, tick);
    this.last = tick;
    if (this.seam > tick) this.makeSeam();
    if (this.stretch) this.rehearsal.learn(dropped, this.stretch.to);
    // A plugin that was added in the dropped future is still wanted.
    const added = new Map<string, Edit>();
    for (const { edit } of [...dropped.values()].flat()) {
      if (edit.verb === "use") added.set(edit.plugin.name, edit);
      if (edit.verb === "removePlugin") added.delete(edit.plugin);
    }
    for (const [name, edit] of added) if (!this.inspector.world.settings(name)) this.make(edit);
  }

  private makeSeam(): void {
    this.seam = this.sim.tick;
    this.needsKeyframe = true;
  }

  /** Makes and records an edit that was first made in another state, where it may no longer fit. */
  private make(edit: Edit): boolean {
    try {
      this.inspector.apply(edit);
    } catch {
      return false;
    }
    this.history.record({ edit, byListener: false });
    return true;
  }

  /** Takes a state that was reached without this timeline as the end of the record. */
  private adopt(): void {
    const { tick } = this.left;
    this.history.dropAfter(Math.min(tick, this.sim.tick));
    this.impacts.keepBetween(-Infinity, Math.min(tick, this.sim.tick));
    this.history.keep(true);
    this.last = this.seam = this.sim.tick;
    this.left = this.whereabouts();
  }

  private forgetSome(): void {
    const { history, impacts, last } = this;
    const settle = (freed: boolean) => {
      impacts.keepBetween(history.first, last);
      return freed;
    };
    while (last - history.first > MOST_TICKS && settle(history.dropOldest()));
    while (this.bytes > this.mostBytes && settle(history.thin()));
  }

  private whereabouts() {
    return { tick: this.sim.tick, input: this.inspector.world.input };
  }
}

const isPress = (before: Input, now: Input) =>
  (now.pointer.down && !before.pointer.down) || now.keys.some((key) => !before.keys.includes(key));
