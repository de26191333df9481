// A tick's events, and the listeners that hear them after it.
import { expected } from "../scene/fault.ts";
import { readText } from "../scene/values.ts";
import type { State } from "./state.ts";

const NONE: readonly object[] = Object.freeze([]);

/** Made when first asked for, then kept, so that everyone from the react phase on sees the same ones. */
function builtInEvents(state: State, type: string): readonly object[] {
  const { engine } = state.reader.catalog;
  if (!engine.eventTypes.includes(type)) return NONE;
  const events = state.finalEvents.get(type) ?? Object.freeze(engine.events(state.world, type).slice());
  if (state.eventsAreFinal) state.finalEvents.set(type, events);
  return events;
}

export function eventsOf(state: State, type: string): readonly object[] {
  const builtIn = builtInEvents(state, type);
  if (state.emitted.length === 0) return builtIn;
  return [...builtIn, ...state.emitted.filter((emitted) => emitted.type === type).map(({ event }) => event)];
}

interface Subscription {
  readonly listener: (event: never) => void;
}

export class Listeners {
  readonly #byType = new Map<string, Set<Subscription>>();
  /** A listener has restored a snapshot, so the remaining events never happened. */
  interrupted = false;

  add(type: string, listener: Subscription["listener"]): () => void {
    if (typeof listener !== "function") throw expected("a function to listen with", listener);
    const subscriptions = this.#byType.get(readText(type)) ?? new Set();
    const subscription = { listener };
    this.#byType.set(type, subscriptions.add(subscription));
    return () => void subscriptions.delete(subscription);
  }

  /** Built-in events by type, then those of plugins as emitted. What listeners throw is added to `errors`. */
  deliver(state: State, errors: unknown[]): void {
    if (this.#byType.size === 0) return;
    const { emitted } = state;
    const { eventTypes } = state.reader.catalog.engine;
    // All are made before any listener can edit the world.
    const batches = eventTypes.map((type) => (this.#byType.get(type)?.size ? builtInEvents(state, type) : NONE));
    this.interrupted = false;
    for (let place = 0; place < batches.length; place++) {
      for (const event of batches[place]) this.#tell(eventTypes[place], event, errors);
    }
    for (const { type, event } of emitted) this.#tell(type, event, errors);
  }

  #tell(type: string, event: object, errors: unknown[]): void {
    const subscriptions = this.#byType.get(type);
    if (!subscriptions) return;
    for (const subscription of [...subscriptions]) {
      try {
        if (!this.interrupted && subscriptions.has(subscription)) subscription.listener(event as never);
      } catch (error) {
        errors.push(error);
      }
    }
  }
}
