// What a program sees of a simulation.
import type { Phase, Plugin } from "../../api/plugin.ts";
import type { EventOf, EventType, Input, WorldVerbs } from "../../api/world.ts";
import type { Component, ReadonlyColumns, Schema } from "../../components/schema.ts";
import type { Scene } from "../scene/types.ts";

export interface SimulationOptions {
  /** The user's own plugins. All of them come on, unless the scene's settings say otherwise. */
  readonly plugins?: readonly Plugin[];
}

/** Everything needed to continue bit for bit, within one version of Carom. It survives `structuredClone`. */
export interface Snapshot {
  readonly tick: number;
}

/** What is left out stays as it was. */
export interface InputChange {
  readonly keys?: Input["keys"];
  readonly pointer?: Partial<Input["pointer"]>;
}

export interface StepOptions {
  /** Systems run and listeners do not, as when ticks are run again after a rollback. */
  readonly silent?: boolean;
}

export interface Simulation extends WorldVerbs {
  /** In running order. One that is replaced is left out. */
  readonly systems: readonly { readonly name: string; readonly phase: Phase; readonly enabled: boolean }[];
  /** Runs whole ticks, 1 by default. If a system or listener throws, its tick is finished first. */
  step(ticks: number | undefined, options: StepOptions | undefined): void;
  step(ticks?: number): void;
  /** Arrays indexed by entity, valid until the next step, edit or restore. */
  read<S extends Schema>(component: Component<S>): ReadonlyColumns<S>;
  /** Held until changed. */
  input(change: InputChange): void;
  /** Adds a plugin, or swaps the one of that name and keeps the world. */
  use(plugin: Plugin): void;
  /** Listeners run after the tick and may edit the world. Returns the function that stops listening. */
  on<Type extends EventType>(type: Type, listener: (event: EventOf<Type>) => void): () => void;
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
  /** An independent copy, without the listeners. */
  fork(): Simulation;
  /** A digest of the state, equal for equal runs. */
  hash(): string;
  /** The live state as plain JSON. */
  toScene(): Scene & Required<Pick<Scene, "entities">>;
}
