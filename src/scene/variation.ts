// Values that differ from one copy of an entity to the next: random, ramp, pick, cycle and {n}.
import type { Cell, Codec } from "./codec.ts";
import { at, type Bag, expected, Fault, isBag } from "./fault.ts";
import { fold } from "./names.ts";
import { type Limits, listOf, pairOf, type Reader, readNumber } from "./values.ts";

/** Which variations may be used: none, those that need only chance, or all. */
export type Variety = "none" | "random" | "repeat";

export interface Copy {
  /** From 0 up to `count`. */
  readonly index: number;
  readonly count: number;
  random(): number;
}

export class Varied<T> {
  /** As a tidy scene writes it. */
  readonly json: unknown;
  readonly draw: (copy: Copy) => T;

  constructor(json: unknown, draw: (copy: Copy) => T) {
    this.json = json;
    this.draw = draw;
  }
}

export const resolve = <T>(value: T | Varied<T>, copy: Copy): T => (value instanceof Varied ? value.draw(copy) : value);

export const jsonOf = <T>(value: T | Varied<T>, write: (value: T) => unknown): unknown =>
  value instanceof Varied ? value.json : write(value);

const WORDS = ["random", "ramp", "pick", "cycle"];

/** The key, as typed, of an object such as `{ "random": [0, 1] }`. */
export function variationKey(input: unknown): string | undefined {
  if (!isBag(input)) return undefined;
  let only: string | undefined;
  for (const key in input) {
    if (only !== undefined || !Array.isArray(input[key])) return undefined;
    only = key;
  }
  return only !== undefined && WORDS.includes(fold(only)) ? only : undefined;
}

function readRange(word: string, ends: unknown[], limits: Limits | undefined, json: unknown): Varied<number> {
  if (!limits) throw new Fault(`${word} is for numbers. Use ${word === "random" ? "pick" : "cycle"} here.`);
  if (ends.length !== 2 || !ends.every(Number.isFinite)) throw expected("two numbers", ends);
  const [from, to] = ends as number[];
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  // Weighing the ends cannot overflow, and the clamp keeps rounding inside the field's limits.
  const between = (share: number) => Math.max(low, Math.min(high, from * (1 - share) + to * share));
  if (word === "ramp") {
    const round = limits.integer ? Math.round : Number;
    return new Varied(json, ({ index, count }) => round(between(index / Math.max(1, count - 1))) + 0);
  }
  if (limits.integer) return new Varied(json, (copy) => low + Math.floor(copy.random() * (high - low + 1)));
  return new Varied(json, (copy) => between(copy.random()));
}

/** Reads an object that has a `variationKey`. `limits` is given when the value is a number. */
export function readVariation<T>(
  input: Bag,
  variety: Variety,
  read: Reader<T>,
  write: (value: T) => unknown,
  limits?: Limits,
): Varied<T> {
  const [key] = Object.keys(input);
  const word = fold(key);
  return at(key, () => {
    if (variety === "none") throw new Fault(`${word} works only in entities`);
    if (variety !== "repeat" && (word === "ramp" || word === "cycle")) {
      throw new Fault(`${word} works only in an entity that has "repeat"`);
    }
    const isRange = word === "random" || word === "ramp";
    const items = isRange && !limits ? [] : listOf(read)(input[key]);
    const json = { [word]: items.map(write) };
    if (isRange) return readRange(word, items, limits, json) as Varied<T>;
    if (items.length === 0) throw expected("at least one value", items);
    const place = (copy: Copy) => (word === "pick" ? Math.floor(copy.random() * items.length) : copy.index);
    return new Varied(json, (copy) => items[place(copy) % items.length]);
  });
}

const NUMBERING = /\{n([+-]\d{1,6})?\}/gi;

/** Text in which {n} stands for the copy's number, from 1. */
export function numbered(text: string): string | Varied<string> {
  if (text.search(NUMBERING) < 0) return text;
  return new Varied(text, ({ index }) => text.replace(NUMBERING, (_, shift = 0) => `${index + 1 + Number(shift)}`));
}

const isVaried = (value: unknown) => value instanceof Varied;

function joined(items: readonly unknown[]): unknown {
  if (!items.some(isVaried)) return Object.freeze(items);
  const json = items.map((item) => jsonOf(item, (value) => value));
  return new Varied(json, (copy) => Object.freeze(items.map((item) => resolve(item, copy))));
}

function pointReaders(variety: Variety) {
  const readPair = pairOf((input) =>
    variationKey(input) ? readVariation(input as Bag, variety, readNumber, Number, {}) : readNumber(input),
  );
  const point = (input: unknown) => {
    const pair = readPair(input);
    return pair.some(isVaried) ? joined(pair) : pair;
  };
  const readList = listOf(point, "a list of points");
  return { point, points: (input: unknown) => joined(readList(input)) };
}

const POINT_READERS = { none: pointReaders("none"), random: pointReaders("random"), repeat: pointReaders("repeat") };

export const writeCell = (codec: Codec, cell: Cell): unknown => codec.decode(cell) ?? null;

/** A cell, or a `Varied` of cells. */
export function readCell(codec: Codec, input: unknown, variety: Variety, read = codec.read): unknown {
  const { kind, field } = codec;
  if (typeof input !== "object") {
    const cell = read(input);
    return variety === "repeat" && typeof cell === "string" ? numbered(cell) : cell;
  }
  if (variationKey(input)) {
    const limits = kind === "number" ? (field as Limits) : undefined;
    return readVariation(input as Bag, variety, read, (cell) => writeCell(codec, cell), limits);
  }
  return kind === "point" || kind === "points" ? POINT_READERS[variety][kind](input) : read(input);
}
