// What a plot shows: one field of some entities, or the energy books.
import { cssColor, looksOf } from "../../systems/render/palette.ts";
import { inspect } from "../core/inspect.ts";
import type { Simulation } from "../index.ts";
import { EnergyLedger, HELD, UNSEEN } from "./energy.ts";
import { fieldProbe, fieldsOf, type Probe, Series } from "./series.ts";
import type { Timeline } from "./timeline.ts";

const MAX_LINES = 8;
const COLORS = ["#f5b85f", "#ff7b72", "#c79bf2", "#f08fc0", "#b8d96b", "#5fd4c4", "#8f9df5", "#d9a07a"];

export interface Line {
  readonly label: string;
  readonly color: string;
  readonly dashed?: boolean;
  /** Left off the chart while it is all zeros. */
  readonly optional?: boolean;
}

interface Recorded {
  readonly sim: Simulation;
  readonly timeline: Timeline;
}

/** Samples that follow a timeline: they outlast a rewind, and go with a future that is dropped. */
export class Recording {
  readonly series: Series;
  /** One for each of the series' probes. */
  readonly lines: readonly Line[];
  readonly unit: string;
  readonly dispose: () => void;
  private readonly run: Recorded;

  constructor({ sim, timeline }: Recorded, probes: readonly Probe[], lines: readonly Line[], ledger?: EnergyLedger) {
    this.run = { sim, timeline };
    this.series = new Series(sim, probes);
    this.lines = lines;
    this.unit = probes[0]?.unit ?? "";
    const stop = timeline.onCut((tick) => {
      this.series.dropAfter((tick + 0.5) * sim.dt);
      if (tick < 0) this.sample();
    });
    this.dispose = () => {
      stop();
      ledger?.dispose();
    };
    this.sample();
  }

  /** Call it after each tick, seek and edit. */
  sample(): void {
    const { sim, timeline } = this.run;
    if (sim.tick === timeline.last || sim.time >= this.series.latest) this.series.sample();
  }
}

export function recordField(run: Recorded, entities: readonly string[], path: string): Recording {
  const { sim } = run;
  const { world } = inspect(sim);
  const has = (name: string) => world.indexOf(name) >= 0 && fieldsOf(sim, name).includes(path);
  const names = entities.slice(0, MAX_LINES).filter(has);
  const probes = names.map((name) => fieldProbe(sim, name, path));
  const { color } = looksOf(world);
  const own = names.map((name) => cssColor(color[world.indexOf(name)]));
  // A line takes its body's colour, unless another line has that already.
  const lines = names.map((label, i) => ({ label, color: own.indexOf(own[i]) === i ? own[i] : COLORS[i] }));
  return new Recording(run, probes, lines);
}

export function recordEnergy(run: Recorded): Recording {
  const { sim } = run;
  const ledger = new EnergyLedger(sim, run.timeline);
  const sources = [
    ...new Set(
      inspect(sim)
        .systems()
        .filter(({ phase }) => phase !== "draw")
        .map(({ name }) => name),
    ),
    HELD,
    "edits",
    UNSEEN,
  ];
  let books = ledger.read();
  const entries: (Line & { read(): number })[] = [
    {
      label: "total",
      color: "#dbe4f0",
      // The first line is read first, and opens the books for the rest.
      read() {
        books = ledger.read();
        return books.total;
      },
    },
    { label: "kinetic", color: "#6cb6f5", read: () => books.kinetic },
    { label: "potential", color: "#6fdc8c", read: () => books.potential },
    ...sources.map((label, i) => {
      const color = COLORS[(i + 3) % COLORS.length];
      return { label, color, dashed: true, optional: true, read: () => books.added[label] ?? 0 };
    }),
  ];
  const probes = entries.map(({ label, optional, read }) => ({
    label: optional ? `added by ${label}` : label,
    unit: "J",
    read,
  }));
  return new Recording(run, probes, entries, ledger);
}
