// Checks the arguments of the physics verbs. Games call these by the thousand, so tidy input passes without a copy.
import type { Explosion, Pose, QueryFilter } from "../../api/world.ts";
import type { Component, Point } from "../../components/schema.ts";
import { checkInstance, MIDDLE_COPY, readComponent, resolveComponent } from "../scene/component.ts";
import { layoutOf } from "../scene/definitions.ts";
import type { EntityReader } from "../scene/entity.ts";
import { at, type Bag, expected, isBag, published, publishing, under } from "../scene/fault.ts";
import {
  listOf,
  numberReader,
  type Reader,
  readBits,
  readBoolean,
  readName,
  readNumber,
  readPoint,
  recordOf,
} from "../scene/values.ts";

export function argument<T>(name: string, read: Reader<T>, input: unknown): T {
  try {
    return read(input);
  } catch (error) {
    throw published(under(error, name));
  }
}

const hasXY = (input: unknown): input is { x: unknown; y: unknown; angle?: unknown } => isBag(input);

/** Anything with an x and a y will do, such as a body. */
const readAnyPoint = (input: unknown): Point => readPoint(hasXY(input) ? [input.x, input.y] : input);

export function pointArgument(name: string, input: unknown): Point {
  const point = Array.isArray(input) ? input : hasXY(input) ? [input.x, input.y] : [];
  const isTidy = point.length === 2 && Number.isFinite(point[0]) && Number.isFinite(point[1]);
  return isTidy ? (point as unknown as Point) : argument(name, readAnyPoint, input);
}

export function poseArgument(name: string, input: unknown): Pose {
  const [x, y] = pointArgument(name, input);
  const angle = hasXY(input) ? (input.angle ?? 0) : 0;
  return { x, y, angle: argument(name, (value) => at("angle", () => readNumber(value)), angle) };
}

const readNames = listOf(readName, "a list of names");

const filterKeys = {
  // Bitwise code gives any whole number, and the release took them all.
  mask: (input: unknown) => (Number.isInteger(input) ? (input as number) : readBits(input)),
  sensors: readBoolean,
  ignore: readNames,
};
const readFilter = recordOf(filterKeys);

const isName = (name: unknown) => typeof name === "string";

function isTidyFilter(filter: Bag): boolean {
  for (const key in filter) {
    const value = filter[key];
    if (key === "mask" ? Number.isInteger(value) : key === "sensors" && typeof value === "boolean") continue;
    if (key !== "ignore" || !Array.isArray(value) || !value.every(isName)) return false;
  }
  return true;
}

export function filterArgument(input: unknown): QueryFilter | undefined {
  if (input === undefined || (isBag(input) && isTidyFilter(input))) return input as QueryFilter | undefined;
  return argument("filter", readFilter, input);
}

const readOptions = recordOf({ at: readAnyPoint });

export const pushOptions = (input: unknown = {}): { at?: Point } => argument("options", readOptions, input);

const readExplosion = recordOf(
  { radius: numberReader({ above: 0 }), impulse: readNumber, ...filterKeys },
  "radius",
  "impulse",
);

export const explosionArgument = (input: unknown): Explosion => argument("explosion", readExplosion, input);

/** Reads a collider as an entity's would be, and gives every field's value. */
export function colliderArgument(reader: EntityReader, input: unknown, moves: boolean): Bag {
  // The engine's own, even where a user's component has taken its name.
  const layout = layoutOf(reader.catalog.engine.components.find(({ name }) => name === "collider") as Component);
  const instance = argument(
    "collider",
    (given) => {
      const read = resolveComponent(readComponent(reader, layout, given, "none"), MIDDLE_COPY);
      checkInstance(read);
      if (moves && layout.view(read.row).shape === "plane")
        throw under(expected("a shape with an end", "plane"), "shape");
      return read;
    },
    input,
  );
  publishing(() => reader.checkTogether((other) => (other === layout ? instance : undefined)));
  return layout.values(instance.row);
}
