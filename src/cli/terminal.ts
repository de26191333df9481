// Results go to standard output, and everything else to standard error.
import { Console } from "node:console";
import { Writable } from "node:stream";
import type { Cell } from "../lab/csv.ts";

/** Text from a scene must not steer the terminal, nor reorder what it shows. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;
const harmless = (text: string) => text.replace(CONTROLS, "\ufffd");
const escaped = (sign: string) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const print = (text: string): void => void process.stdout.write(`${harmless(text)}\n`);
/** JSON escapes only the first 32 control characters by itself. */
export const printJsonText = (json: string): void => print(json.replace(CONTROLS, escaped));
export const printJson = (value: unknown): void => printJsonText(JSON.stringify(value, null, 2));

/** Writes to standard error. A plugin may well log a scene's text. */
export function pluginConsole(): Console {
  const write = (text: string, _encoding: string, done: () => void) => {
    process.stderr.write(harmless(text));
    done();
  };
  return new Console(new Writable({ write, decodeStrings: false }));
}

/** Resolves once all that was written has left this thread. */
export const drained = (): Promise<unknown> =>
  Promise.all([process.stdout, process.stderr].map((stream) => new Promise((resolve) => stream.write("", resolve))));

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
