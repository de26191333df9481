// Readers of plain values. Each takes what people type, and gives the one form that the rest of the code knows.
import { colord, extend, type Plugin } from "colord";
import colorNames from "colord/plugins/names";
import type { Point } from "../../components/schema.ts";
import { at, type Bag, expected, isBag, under } from "./fault.ts";
import { fold, givenTwice, Names } from "./names.ts";

extend([colorNames as unknown as Plugin]);

export type Reader<T> = (input: unknown) => T;

export interface Limits {
  readonly min?: number;
  readonly max?: number;
  readonly above?: number;
  readonly integer?: boolean;
}

function describeNumber({ min, max, above, integer }: Limits): string {
  const bounds = [
    above !== undefined && `above ${above}`,
    min !== undefined && (max === undefined ? `of at least ${min}` : `from ${min} to ${max}`),
    min === undefined && max !== undefined && `up to ${max}`,
  ].filter(Boolean);
  return [integer ? "a whole number" : bounds.length ? "a number" : "a finite number", ...bounds].join(" ");
}

const NUMERAL = /^(?:[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|0x[\da-f]+|0b[01]+)$/;

function fromText(input: unknown): number {
  const text = typeof input === "string" ? fold(input).replace("\u2212", "-") : "";
  return NUMERAL.test(text) ? Number(text) : Number.NaN;
}

export function numberReader(limits: Limits = {}): Reader<number> {
  const { min = -Number.MAX_VALUE, max = Number.MAX_VALUE, above = -Infinity, integer = false } = limits;
  return (input) => {
    const value = typeof input === "number" ? input : fromText(input);
    // Adding 0 turns -0, which JSON cannot hold, into 0.
    if (value >= min && value <= max && value > above && Number.isFinite(value)) {
      if (!integer || Number.isInteger(value)) return value + 0;
    }
    const hasComma = typeof input === "string" && /\d,\d/.test(input);
    throw expected(describeNumber(limits), input, hasComma ? "Write a decimal point, and no separators." : "");
  };
}

const readSignedBits = numberReader({ min: -0x80000000, max: 0xffffffff, integer: true });

/** Gives the unsigned number. A file has no `~` operator, so "~2" is read too. */
export function readBits(input: unknown): number {
  const inverted = typeof input === "string" ? /^\s*~(.+)$/.exec(input)?.[1] : undefined;
  return (inverted === undefined ? readSignedBits(input) : ~readSignedBits(inverted)) >>> 0;
}

export const readNumber = numberReader();

export function readBoolean(input: unknown): boolean {
  if (typeof input === "boolean") return input;
  const word = typeof input === "string" && fold(input);
  if (word !== "true" && word !== "false") throw expected("true or false", input);
  return word === "true";
}

export function readText(input: unknown): string {
  if (typeof input !== "string") throw expected("text", input);
  return input;
}

export function readName(input: unknown): string {
  if (typeof input !== "string" || input === "") throw expected("an entity's name, as text", input);
  return input;
}

const readRgb = numberReader({ min: 0, max: 0xffffff, integer: true });

/** Gives 0xRRGGBB. */
export function readColor(input: unknown): number {
  if (typeof input === "number") return readRgb(input);
  // The length bounds the time that the colour patterns take.
  const color = typeof input === "string" && input.length < 100 ? colord(fold(input)) : undefined;
  if (!color?.isValid()) throw expected('a colour such as "#ff6464", "tomato" or "rgb(255 100 100)"', input);
  if (color.alpha() < 1) throw expected("an opaque colour", input, "Use appearance.opacity to see through it.");
  const { r, g, b } = color.toRgb();
  return (r << 16) | (g << 8) | b;
}

export function readBytes(input: unknown, what: string): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (Object.prototype.toString.call(input) !== "[object ArrayBuffer]") throw expected(what, input);
  return new Uint8Array(input as ArrayBuffer);
}

export function readBag(input: unknown, what = "an object"): Bag {
  if (!isBag(input)) throw expected(what, input);
  return input;
}

export function listOf<T>(read: Reader<T>, what = "a list"): Reader<T[]> {
  return (input) => {
    if (!Array.isArray(input)) throw expected(what, input);
    const items: T[] = [];
    try {
      while (items.length < input.length) items.push(read(input[items.length]));
    } catch (error) {
      throw under(error, items.length);
    }
    return items;
  };
}

/** An object whose keys are the writer's own. `nameOf` gives a key's proper spelling. */
export function dictionaryOf<T>(
  read: (input: unknown, name: string) => T,
  nameOf = (key: string) => key,
): Reader<Record<string, T>> {
  return (input) => {
    const entries = new Map<string, T>();
    for (const [key, value] of Object.entries(readBag(input))) {
      if (value === undefined) continue;
      at(key, () => {
        const name = nameOf(key);
        if (entries.has(name)) throw givenTwice(name);
        entries.set(name, read(value, name));
      });
    }
    return Object.fromEntries(entries);
  };
}

type Readers = Readonly<Record<string, Reader<unknown>>>;
type Read<R extends Readers> = { -readonly [Key in keyof R]: ReturnType<R[Key]> };

/** An object with known keys, which come back in the order of `readers`. */
export function recordOf<R extends Readers, Needed extends keyof R & string = never>(
  readers: R,
  ...needed: Needed[]
): Reader<Partial<Read<R>> & Pick<Read<R>, Needed>> {
  const keys = new Names(
    "key",
    Object.keys(readers).map((key) => [key, key]),
  );
  const readKeys = dictionaryOf(
    (input) => input,
    (key) => keys.needKey(key),
  );
  return (input) => {
    const given = readKeys(input);
    const present = keys.names.filter((key) => given[key] !== undefined || needed.includes(key as Needed));
    return Object.fromEntries(present.map((key) => [key, at(key, () => readers[key](given[key]))])) as Read<R>;
  };
}

/** `[x, y]` or `{ x, y }`. */
export function pairOf<T>(read: Reader<T>): Reader<readonly [T, T]> {
  const readRecord = recordOf({ x: read, y: read }, "x", "y");
  const readItem = (list: unknown[], place: number) => {
    try {
      return read(list[place]);
    } catch (error) {
      throw under(error, place);
    }
  };
  return (input) => {
    if (Array.isArray(input) && input.length === 2)
      return Object.freeze([readItem(input, 0), readItem(input, 1)] as const);
    const { x, y } = readRecord(readBag(input, "a point, [x, y] or { x, y }"));
    return Object.freeze([x, y] as const);
  };
}

export const readPoint: Reader<Point> = pairOf(readNumber);
