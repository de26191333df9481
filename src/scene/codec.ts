// Each kind of field: how it is read from input, kept in a column, and given back.
import type { Field } from "../../components/schema.ts";
import { Names } from "./names.ts";
import {
  type Limits,
  listOf,
  numberReader,
  type Reader,
  readBits,
  readBoolean,
  readColor,
  readName,
  readPoint,
  readText,
} from "./values.ts";

export type Kind = "number" | "boolean" | "choice" | "color" | "text" | "point" | "points" | "entity" | "template";

/** A value as its column holds it. */
export type Cell = unknown;

export interface Codec {
  readonly field: Field;
  readonly kind: Kind;
  /** Its column is a Float64Array. */
  readonly numeric: boolean;
  /** NaN for a field that is left out. */
  readonly initial: Cell;
  readonly read: Reader<Cell>;
  decode(cell: Cell): unknown;
}

export function kindOf(field: Field): Kind {
  if ("type" in field) return field.type;
  if ("choices" in field) return "choice";
  return typeof field.default === "number" ? "number" : typeof field.default === "boolean" ? "boolean" : "text";
}

const same = (cell: Cell) => cell;
const readPoints = listOf(readPoint, "a list of points");

function conversions(field: Field, kind: Kind): [read: Reader<Cell>, decode: Codec["decode"]] {
  switch (kind) {
    case "number": {
      const read = "bits" in field && field.bits ? readBits : numberReader(field as Limits);
      // Infinity makes a fair default, since files leave defaults out.
      const endless = "default" in field && Math.abs(field.default as number) === Infinity;
      return [endless ? (input) => (input === field.default ? input : read(input)) : read, same];
    }
    case "boolean":
      return [(input) => Number(readBoolean(input)), (cell) => cell !== 0];
    case "choice": {
      const { choices } = field as { choices: readonly string[] };
      const places = new Names(
        "choice",
        choices.map((choice, place) => [choice, place]),
      );
      return [(input) => places.need(input), (cell) => choices[cell as number]];
    }
    case "color":
      return [readColor, (cell) => `#${((cell as number) & 0xffffff).toString(16).padStart(6, "0")}`];
    case "point":
      return [readPoint, same];
    case "points":
      return [(input) => Object.freeze(readPoints(input)), same];
    case "entity":
      return [(input) => (input === null ? null : readName(input)), same];
    case "text":
      return [readText, same];
    case "template":
      // Only a reader that knows the components can check one: see `Reading`.
      return [same, same];
  }
}

const EMPTY: Partial<Record<Kind, Cell>> = { points: Object.freeze([]), entity: null, template: Object.freeze({}) };

export function codecOf(field: Field): Codec {
  const kind = kindOf(field);
  const numeric = kind === "number" || kind === "boolean" || kind === "choice" || kind === "color";
  const [read, decode] = conversions(field, kind);
  if (kind in EMPTY) return { field, kind, numeric, initial: EMPTY[kind], read, decode };
  const given = (field as { default?: unknown }).default;
  if (given !== undefined || (kind !== "number" && kind !== "color")) {
    return { field, kind, numeric, initial: read(given), read, decode };
  }
  return {
    field,
    kind,
    numeric,
    initial: Number.NaN,
    read: (input) => (input === null ? Number.NaN : read(input)),
    decode: (cell) => (Number.isNaN(cell) ? undefined : decode(cell)),
  };
}

export function sameCell(a: Cell, b: Cell): boolean {
  if (typeof a === "object") return a === b || JSON.stringify(a) === JSON.stringify(b);
  return a === b || (Number.isNaN(a) && Number.isNaN(b));
}
