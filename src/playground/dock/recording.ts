// What a plot shows: one field of some entities, or the energy books.
import { cssColor, looksOf } from "../../../systems/render/palette.ts";
import { inspect } from "../../core/inspect.ts";
import type { Simulation } from "../../index.ts";
import { EnergyLedger, HELD } from "../../lab/energy.ts";
import { fieldProbe, fieldsOf, Series } from "../../lab/series.ts";

const MOST_LINES = 8;
const COLORS = ["#f5b85f", "#ff7b72", "#c79bf2", "#f08fc0", "#b8d96b", "#5fd4c4", "#8f9df5", "#d9a07a"];

export interface Line {
  readonly label: string;
  readonly color: string;
  readonly dashed?: boolean;
  /** Left off the chart while it is all zeros. */
  readonly optional?: boolean;
}

export interface Recording {
  readonly series: Series;
  /** One for each of the series' probes. */
  readonly lines: readonly Line[];
  readonly unit: string;
  dispose?(): void;
}

export function recordField(sim: Simulation, entities: readonly string[], path: string): Recording {
  const { world } = inspect(sim);
  const has = (name: string) => world.indexOf(name) >= 0 && fieldsOf(sim, name).includes(path);
  const names = entities.slice(0, MOST_LINES).filter(has);
  const probes = names.map((name) => fieldProbe(sim, name, path));
  const { color } = looksOf(world);
  const own = names.map((name) => cssColor(color[world.indexOf(name)]));
  // A line takes its body's colour, unless another line has that already.
  const lines = names.map((label, i) => ({ label, color: own.indexOf(own[i]) === i ? own[i] : COLORS[i] }));
  return { series: new Series(sim, probes), lines, unit: probes[0]?.unit ?? "" };
}

export function recordEnergy(sim: Simulation): Recording {
  const ledger = new EnergyLedger(sim);
  const sources = [
    ...new Set(
      inspect(sim)
        .systems()
        .filter(({ phase }) => phase !== "draw")
        .map(({ name }) => name),
    ),
    HELD,
    "edits",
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
  return { series: new Series(sim, probes), lines: entries, unit: "J", dispose: () => ledger.dispose() };
}
