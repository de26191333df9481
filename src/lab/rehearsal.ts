// What a looped stretch carries from one pass to the next: the recorded edits, and the tunings made meanwhile.
import type { Edit } from "../core/inspect.ts";
import type { Entry } from "./history.ts";

/** One key for each value that an edit sets. */
function targetsOf(edit: Edit): string[] {
  if (edit.verb === "configure") return Object.keys(edit.settings).map((key) => JSON.stringify([edit.plugin, key]));
  if (edit.verb !== "set") return [];
  return Object.entries(edit.patch).flatMap(([component, values]) =>
    (values && typeof values === "object" ? Object.keys(values) : [""]).map((field) =>
      JSON.stringify([edit.name, component, field]),
    ),
  );
}

export class Rehearsal {
  /** Edits from a future that was dropped, to be made again when their tick comes. */
  private readonly script = new Map<number, Edit[]>();
  private tunings: Edit[] = [];

  get hasInput(): boolean {
    return [...this.script.values()].some((edits) => edits.some(({ verb }) => verb === "input"));
  }

  get tuned(): boolean {
    return this.tunings.length > 0;
  }

  /** Takes note of an edit that the user made during a pass. */
  hear({ edit, by }: Entry): void {
    const targets = targetsOf(edit);
    if (targets.length === 0) return;
    const outdone = (earlier: Edit) => targetsOf(earlier).every((target) => targets.includes(target));
    this.tunings = this.tunings.filter((earlier) => !outdone(earlier));
    // The scene brings its own edits to each pass.
    if (by === "user") this.tunings.push(edit);
    this.cut((scripted) => targetsOf(scripted).some((target) => targets.includes(target)));
  }

  /** Listeners and the scene will make their own edits again, and code is not part of the script. */
  learn(dropped: ReadonlyMap<number, readonly Entry[]>, until: number): void {
    for (const [tick, entries] of dropped) {
      const edits = entries.filter(({ edit, by }) => by === "user" && edit.verb !== "use").map(({ edit }) => edit);
      if (tick <= until && edits.length > 0) this.script.set(tick, edits);
    }
  }

  /** Makes the tunings at the start of a pass. One that cannot be made yet keeps its own tick. */
  begin(make: (edit: Edit) => boolean): void {
    const made = new Set(this.tunings.filter(make).flatMap(targetsOf));
    this.cut((scripted) => targetsOf(scripted).some((target) => made.has(target)));
    this.tunings = [];
  }

  take(tick: number): readonly Edit[] {
    const edits = this.script.get(tick) ?? [];
    this.script.delete(tick);
    return edits;
  }

  cut(unwanted: (edit: Edit) => boolean): void {
    for (const [tick, edits] of this.script) {
      const rest = edits.filter((edit) => !unwanted(edit));
      if (rest.length > 0) this.script.set(tick, rest);
      else this.script.delete(tick);
    }
  }
}
