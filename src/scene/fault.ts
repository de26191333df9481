// A fault learns its path on the way out of the readers, so that good input pays nothing for paths.
import { CaromError, type Path } from "./error.ts";

export class Fault extends Error {
  readonly path: (string | number)[] = [];
  /** The last key of the path is at fault, not its value. */
  inKey = false;
}

const clip = (text: string) => (text.length > 60 ? `${text.slice(0, 57)}...` : text);

/** A value as a message quotes it. */
export function show(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(clip(value));
  if (value === undefined) return "nothing";
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) {
    return depth > 1
      ? "[...]"
      : clip(`[${Array.from(value.slice(0, 20), (item) => show(item, depth + 1)).join(", ")}]`);
  }
  if (!isBag(value)) return `a ${Object.prototype.toString.call(value).slice(8, -1)}`;
  if (depth > 1) return "{...}";
  const keys = Object.keys(value).slice(0, 20);
  return clip(`{${keys.map((key) => `${key}: ${show(value[key], depth + 1)}`).join(", ")}}`);
}

export type Bag = Readonly<Record<string, unknown>>;

export const isBag = (value: unknown): value is Bag =>
  typeof value === "object" &&
  value !== null &&
  (value.constructor === Object || Object.prototype.toString.call(value) === "[object Object]");

export const expected = (what: string, value: unknown, advice = ""): Fault =>
  new Fault(`expected ${what}, got ${show(value)}${advice && `. ${advice}`}`);

/** Puts keys in front of a fault's path. Any other error passes through. */
export function under(error: unknown, ...keys: Path): unknown {
  if (error instanceof Fault) error.path.unshift(...keys);
  return error;
}

export function at<T>(key: string | number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw under(error, key);
  }
}

function pathText(path: Path): string {
  const step = (key: string | number, i: number) =>
    typeof key === "string" && /^[\w$-]{1,60}$/.test(key) ? (i ? `.${key}` : key) : `[${show(key)}]`;
  return path.map(step).join("");
}

/** What the caller sees of a fault. */
export function published(error: unknown, place?: { line: number; column: number }): unknown {
  return error instanceof Fault ? new CaromError(error.message, pathText(error.path), place) : error;
}

export function publishing<T>(act: () => T): T {
  try {
    return act();
  } catch (error) {
    throw published(error);
  }
}
