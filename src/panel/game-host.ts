// The host of panels that sit beside a user's game.
import { inspect } from "../core/inspect.ts";
import type { Simulation } from "../index.ts";
import { messageOf } from "../lab/errors.ts";
import type { Hit } from "../lab/impacts.ts";
import { el, setText } from "./dom.ts";
import type { PanelHost } from "./host.ts";
import { Tunings } from "./tunings.ts";
import { living } from "./values.ts";

export class GameHost implements PanelHost {
  readonly sim: Simulation;
  readonly edits: Tunings;
  readonly selectionHint = "Choose an entity from the list.";
  /** Says why the last edit was refused. */
  readonly refusal = el("p", { class: "carom-refusal", role: "alert", hidden: true });
  selection: readonly string[] = [];
  tuning = false;
  private lastHit: Hit | undefined;
  private stopListening: (() => void) | undefined;
  private readonly onSelect: () => void;

  constructor(sim: Simulation, onSelect: () => void) {
    this.sim = sim;
    this.edits = new Tunings(sim);
    this.onSelect = onSelect;
  }

  select(names: readonly string[]): void {
    const next = living(this, [...new Set(names)]);
    if (next.length === this.selection.length && next.every((name, i) => name === this.selection[i])) return;
    this.selection = next;
    this.lastHit = undefined;
    // Listing impacts costs the game time, so it is asked for only while one entity is on show.
    this.stopListening?.();
    this.stopListening = next.length === 1 ? this.listenForHits(next[0]) : undefined;
    this.onSelect();
  }

  private listenForHits(name: string): () => void {
    return this.sim.on("impact", ({ a, b, speed, restitution, friction }) => {
      if (a !== name && b !== name) return;
      this.lastHit = { other: a === name ? b : a, tick: inspect(this.sim).world.tick, speed, restitution, friction };
    });
  }

  lastImpact(name: string): Hit | undefined {
    return name === this.selection[0] ? this.lastHit : undefined;
  }

  tune(edit: () => void, dragging = false): void {
    this.tuning ||= dragging;
    try {
      edit();
      this.refusal.hidden = true;
    } catch (error) {
      this.refuse(error);
    }
  }

  refuse(error: unknown): void {
    setText(this.refusal, messageOf(error));
    this.refusal.hidden = false;
  }

  endTuning(): void {
    this.tuning = false;
  }
}
