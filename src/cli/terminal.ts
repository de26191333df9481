// Results go to standard output, and everything else to standard error.
import type { Cell } from "../lab/csv.ts";

/** Text from a scene must not steer the terminal. */
const harmless = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");

export const print = (text: string): void => void process.stdout.write(`${harmless(text)}\n`);
export const printJson = (value: unknown): void => void process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);

/** Work shorter than this shows no progress. */
const QUIET_MS = 1500;
const CLEAR_LINE = "\r\x1b[K";
let lastProgress = 0;
let lineInUse = false;

export function progress(describe: () => string): void {
  const { isTTY } = process.stderr;
  const now = performance.now();
  if (now < QUIET_MS || (lastProgress > 0 && now - lastProgress < (isTTY ? 100 : 5000))) return;
  lastProgress = now;
  lineInUse = isTTY;
  process.stderr.write(isTTY ? `${CLEAR_LINE}${describe()}` : `${describe()}\n`);
}

export function endProgress(): void {
  if (lineInUse) process.stderr.write(CLEAR_LINE);
  lineInUse = false;
}

export function warn(text: string): void {
  endProgress();
  process.stderr.write(`${harmless(text)}\n`);
}

function cellText(cell: Cell): string {
  if (typeof cell !== "number") return String(cell ?? "").replace(/\s/g, " ");
  return Number.isNaN(cell) ? "-" : String(Number(Number(cell.toFixed(9)).toPrecision(6)));
}

/** The first row is the heading. Columns of numbers are set to the right. */
export function table(rows: readonly (readonly Cell[])[]): string {
  const texts = rows.map((row) => row.map(cellText));
  const widths = texts[0].map((_, i) => texts.reduce((most, row) => Math.max(most, row[i].length), 0));
  const pad = (text: string, i: number) =>
    typeof rows.at(-1)?.[i] === "number" ? text.padStart(widths[i]) : text.padEnd(widths[i]);
  return texts.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
