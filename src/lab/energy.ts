// The energy of a world, and an account of where it came from and went.

import { PHASES } from "../../api/plugin.ts";
import { impactSummary } from "../../physics/bridge/events.ts";
import { type Inspector, inspect, type SystemInfo } from "../core/inspect.ts";
import { Collider, type Component, Force, Mass, Part, Position, type Simulation, Velocity } from "../index.ts";
import { type Energy, EnergyMeter } from "./energy-meter.ts";
import { SPRUNG } from "./spring-energy.ts";
import type { Timeline } from "./timeline.ts";

export interface Account extends Energy {
  /** The total when the ledger was opened. */
  readonly start: number;
  /** The joules that each system has added since, negative for a loss. With `start` they add up to `total`. */
  readonly added: Readonly<Record<string, number>>;
}

/** The built-in motion solves resting contacts, dampers and motors as one, so their work is one entry. */
export const HELD = "friction and joints";
/** What changed while the timeline jumped over ticks that the ledger had not seen. */
export const UNSEEN = "not recorded";
/** An entry this small beside the others is rounding. */
const NOISE = 1e-10;
/** How far back a rewind finds the account as it was. */
const MAX_SECONDS = 600;

/** The account at the end of a tick. */
interface Filed {
  readonly start: number;
  readonly added: ReadonlyMap<string, number>;
  readonly edits: number;
}

/** Force x, force y and torque of each entity. */
type Forces = Float64Array;

export const energyOf = (sim: Simulation): Energy => new EnergyMeter(sim).read();

const HOLD_ENERGY = [Position, Velocity, Mass, Collider, Part, ...SPRUNG];

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = Math.min(a.length, b.length) - 1; i >= 0; i--) sum += a[i] * b[i];
  return sum;
}

/**
 * A system is charged with any change of energy while it runs, and with the work that the forces it added do once the
 * bodies move. Force is constant through a tick, so that work is exactly force times displacement.
 */
export class EnergyLedger {
  readonly dispose: () => void;
  private readonly sim: Simulation;
  private readonly inspector: Inspector;
  private readonly meter: EnergyMeter;
  private start: number;
  private added = new Map<string, number>();
  /** As of the last reading. */
  private edits = 0;
  private readonly past = new Map<number, Filed>();
  /** The tick that `added` is the account of, once the running tick is over. */
  private tick: number;
  /** How far the running tick has got. Infinity between ticks. */
  private phase = Infinity;
  private pushes: { system: string; before: Forces; after: Forces }[] = [];
  /** As the last system of the running phase left them. */
  private reading: { energy: number; forces: Forces } | undefined;
  private motion: { system: string; energy: number; places: Float64Array; forces: Forces } | undefined;

  /** With the timeline of a simulation that is rewound, each tick keeps the account that it was first given. */
  constructor(sim: Simulation, timeline?: Pick<Timeline, "onCut">) {
    this.sim = sim;
    this.inspector = inspect(sim);
    this.meter = new EnergyMeter(sim);
    this.start = this.meter.read().total;
    this.tick = sim.tick;
    const stops = [
      this.inspector.probe((system, run) => (system.phase === "draw" ? run() : this.watch(system, run))),
      this.inspector.onPhaseEnd(() => {
        this.reading = undefined;
        this.settleMotion();
      }),
    ];
    if (timeline) stops.push(timeline.onCut((tick) => this.forgetAfter(tick)));
    this.dispose = () => {
      for (const stop of stops) stop();
    };
  }

  /** Call between ticks. What no system accounts for was done from outside, and is listed as "edits". */
  read(): Account {
    this.turnTo(this.sim.tick);
    const energy = this.meter.read();
    const entries = [...this.added];
    const explained = entries.reduce((sum, [, joules]) => sum + joules, this.start);
    this.edits = energy.total - explained;
    entries.push(["edits", this.edits]);
    const scale = entries.reduce((most, [, joules]) => Math.max(most, Math.abs(joules)), Math.abs(this.start));
    const floor = NOISE * Math.max(scale, energy.kinetic);
    const added = Object.fromEntries(entries.filter(([, joules]) => Math.abs(joules) > floor));
    return { ...energy, start: this.start, added };
  }

  private watch(system: SystemInfo, run: () => void): void {
    const { world } = this.inspector;
    const phase = PHASES.indexOf(system.phase);
    if (phase < this.phase || world.tick !== this.tick - 1) {
      this.turnTo(world.tick);
      this.tick = world.tick + 1;
    }
    this.phase = phase;
    if (system.phase === "motion") {
      this.motion ??= this.beginMotion(system);
      run();
      return;
    }
    // Measuring is slow, so a reading is kept until a column that it depends on is written or edited.
    const changes = (...components: Component[]) =>
      components.reduce((sum, component) => sum + world.changeVersion(component), this.inspector.revision);
    const [energyAsOf, forcesAsOf] = [changes(...HOLD_ENERGY), changes(Force)];
    this.reading ??= { energy: this.meter.read().total, forces: this.forces() };
    const { reading } = this;
    const before = { ...reading };
    run();
    if (changes(...HOLD_ENERGY) !== energyAsOf) reading.energy = this.meter.read().total;
    this.charge(system.name, reading.energy - before.energy);
    if (changes(Force) === forcesAsOf) return;
    reading.forces = this.forces();
    this.pushes.push({ system: system.name, before: before.forces, after: reading.forces });
  }

  private beginMotion({ name, plugin }: SystemInfo) {
    const builtIn = this.inspector.plugins().some((info) => info.name === plugin && info.origin === "built-in");
    const { meter } = this;
    return { system: builtIn ? HELD : name, energy: meter.read().total, places: meter.places(), forces: this.forces() };
  }

  private settleMotion(): void {
    const { motion, meter } = this;
    if (!motion) return;
    this.motion = undefined;
    const { pushes } = this;
    this.pushes = [];
    const moves = meter.movesSince(motion.places);
    const workOf = (forces: Forces) => dot(forces, moves);
    // The work of gravity is already counted, as potential energy.
    const weightWork = workOf(meter.weights());
    for (const { system, before, after } of pushes) this.charge(system, workOf(after) - workOf(before));
    this.charge("gravity", -weightWork);
    const impacts = -impactSummary(this.inspector.world).energyLost;
    this.charge("impulse", impacts);
    this.charge(motion.system, meter.read().total - motion.energy - (workOf(motion.forces) - weightWork) - impacts);
  }

  /** Takes out the account that was filed for a tick, or else files one. */
  private turnTo(tick: number): void {
    this.phase = Infinity;
    this.motion = this.reading = undefined;
    const filed = this.past.get(tick);
    if (filed) this.takeOut(filed);
    else {
      if (tick !== this.tick) this.jumpTo(tick);
      this.past.set(tick, { start: this.start, added: new Map(this.added), edits: this.edits });
      this.past.delete(tick - Math.round(MAX_SECONDS / this.sim.dt));
    }
    if (tick !== this.tick) this.pushes = [];
    this.tick = tick;
  }

  private takeOut({ start, added, edits }: Filed): void {
    this.start = start;
    this.added = new Map(added);
    this.edits = edits;
  }

  /** Goes on from the last account before a tick. If there is none, the books open there. */
  private jumpTo(tick: number): void {
    const { total } = this.meter.read();
    const before = [...this.past.keys()].reduce((latest, each) => (each < tick ? Math.max(latest, each) : latest), -1);
    this.takeOut(this.past.get(before) ?? { start: total, added: new Map(), edits: 0 });
    this.charge(
      UNSEEN,
      total - [...this.added.values()].reduce((sum, joules) => sum + joules, this.start + this.edits),
    );
  }

  private forgetAfter(tick: number): void {
    for (const filed of this.past.keys()) if (filed > tick) this.past.delete(filed);
    if (this.tick > tick) this.tick = Number.NaN;
  }

  private charge(system: string, joules: number): void {
    if (joules !== 0 && Number.isFinite(joules)) this.added.set(system, (this.added.get(system) ?? 0) + joules);
  }

  private forces(): Forces {
    const { world } = this.inspector;
    const { x, y, torque } = world.read(Force);
    const forces = new Float64Array(3 * world.extent);
    const bodies = world.query(Mass);
    for (let i = 0; i < bodies.length; i++) {
      const e = bodies[i];
      forces[3 * e] = x[e];
      forces[3 * e + 1] = y[e];
      forces[3 * e + 2] = torque[e];
    }
    return forces;
  }
}
