// Catches a system that throws or writes something that is not a number, and says which.

import type { Host } from "../../api/host.ts";
import type { Component, Field } from "../../components/schema.ts";
import { inspect } from "../core/inspect.ts";
import { Position, type Simulation, Velocity } from "../index.ts";
import { messageOf } from "./errors.ts";

export interface Fault {
  readonly system: string;
  readonly entity?: string;
  /** Such as "velocity.x". */
  readonly field?: string;
  readonly message: string;
  /** What the system threw. */
  readonly cause?: unknown;
  /** The last good tick. */
  readonly tick: number;
}

export class FaultError extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.message, { cause: fault.cause });
    this.fault = fault;
  }
}

interface Watched {
  readonly component: Component;
  /** `optional`: NaN is how its column says "left out". */
  readonly fields: readonly { readonly name: string; readonly optional: boolean }[];
  /** Its write version when the running system began. */
  version: number;
}

function numericFields(component: Component): Watched["fields"] {
  const isOptional = (field: Field) => "type" in field && (field.type === "number" || field.type === "color");
  const isPlain = (field: Field) =>
    "choices" in field ||
    ("default" in field && (typeof field.default === "boolean" || Number.isFinite(field.default)));
  return Object.entries(component.fields)
    .filter(([, field]) => isOptional(field) || isPlain(field))
    .map(([name, field]) => ({ name, optional: isOptional(field) && !("default" in field) }));
}

/** A finite sum clears a whole column, several times faster than looking at each entity's value. */
function sumOf(column: Float64Array, length: number): number {
  let sum = 0;
  let i = 0;
  for (; i + 4 <= length; i += 4) sum += column[i] + column[i + 1] + (column[i + 2] + column[i + 3]);
  for (; i < length; i++) sum += column[i];
  return sum;
}

function firstUnsound(column: Float64Array, entities: ArrayLike<number>, optional: boolean): number {
  for (let i = 0; i < entities.length; i++) {
    const value = column[entities[i]];
    if (!Number.isFinite(value) && !(optional && Number.isNaN(value))) return entities[i];
  }
  return -1;
}

const watch = (component: Component): Watched => ({ component, fields: numericFields(component), version: 0 });
const MOTION = [Velocity, Position].map(watch);

export class Guard {
  private readonly sim: Simulation;
  private readonly world: Host;
  private watched: Watched[] = [];
  private builtIns = new Set<string>();
  private revision = -1;

  constructor(sim: Simulation) {
    this.sim = sim;
    this.world = inspect(sim).world;
  }

  /** Runs one tick. After a FaultError the world is spoilt: restore a snapshot, or give it up. */
  step(): void {
    const inspector = inspect(this.sim);
    const { tick } = this.sim;
    if (inspector.revision !== this.revision) this.listComponents();
    const stopProbing = inspector.probe(({ name, plugin }, run) => {
      // A built-in system fails only by overflow, which shows in the motion. One look a tick is enough for that.
      if (this.builtIns.has(plugin)) return run();
      for (const watched of this.watched) watched.version = this.world.writeVersion(watched.component);
      run();
      for (const watched of this.watched) {
        if (watched.version !== this.world.writeVersion(watched.component)) this.check(watched, name, tick);
      }
    });
    const stopListening = inspector.onPhaseEnd((phase) => {
      if (phase === "motion") for (const watched of MOTION) this.check(watched, "integrate", tick);
    });
    try {
      this.sim.step();
    } catch (error) {
      // A system that threw half way may also have left NaN behind. The throw is the cause.
      if (!inspector.failure) throw error;
      const { system, error: cause } = inspector.failure;
      const message = `The system "${system}" threw: ${messageOf(cause)}`;
      throw new FaultError({ system, message, tick, cause });
    } finally {
      stopProbing();
      stopListening();
    }
  }

  private listComponents(): void {
    const inspector = inspect(this.sim);
    const known = new Map(this.watched.map((watched) => [watched.component, watched]));
    this.revision = inspector.revision;
    this.watched = inspector.components().map(({ component }) => known.get(component) ?? watch(component));
    this.builtIns = new Set(inspector.plugins().flatMap(({ name, origin }) => (origin === "built-in" ? name : [])));
  }

  private check({ component, fields }: Watched, system: string, tick: number): void {
    const { world } = this;
    const columns = world.read(component) as unknown as Record<string, Float64Array>;
    for (const { name, optional } of fields) {
      if (!optional && Number.isFinite(sumOf(columns[name], world.extent))) continue;
      const e = firstUnsound(columns[name], world.query(component), optional);
      if (e < 0) continue;
      const [entity, field] = [world.nameOf(e), `${component.name}.${name}`];
      const message = `The system "${system}" wrote ${columns[name][e]} to ${field} of "${entity}".`;
      throw new FaultError({ system, entity, field, message, tick });
    }
  }
}
