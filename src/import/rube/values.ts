// R.U.B.E.'s compact forms: what is missing is 0, a zero vector is the number 0, and text is a float's bits in hex.
import type { Point } from "../../../components/schema.ts";
import { at, expected, Fault } from "../../scene/fault.ts";
import { listOf, readBag, readNumber } from "../../scene/values.ts";
import type { Data } from "../data.ts";
import type { Properties } from "../properties.ts";

function readFloat(input: unknown): number {
  if (typeof input !== "string") return readNumber(input ?? 0);
  const bits = new DataView(new ArrayBuffer(4));
  bits.setUint32(0, Number.parseInt(input, 16));
  const value = bits.getFloat32(0);
  if (!/^[\da-f]{8}$/i.test(input) || !Number.isFinite(value))
    throw expected("a number, or 8 hexadecimal digits", input);
  return value + 0;
}

function readVector(input: unknown): Point {
  if (input === 0) return [0, 0];
  const { x, y } = readBag(input, "0 or { x, y }");
  return [at("x", () => readFloat(x)), at("y", () => readFloat(y))];
}

export function readVertices(input: unknown): Point[] {
  const lists = readBag(input, "{ x: [...], y: [...] }");
  const [xs, ys] = ["x", "y"].map((axis) => at(axis, () => listOf(readFloat)(lists[axis])));
  if (xs.length !== ys.length) throw new Fault(`there are ${xs.length} x and ${ys.length} y`);
  return xs.map((x, i) => [x, ys[i]]);
}

/** Single precision has no more digits than this, and the editor writes 0.2 as 0.2000000029802322. */
export function short(value: number): number {
  const typed = Number(value.toPrecision(6));
  return Math.fround(typed) === Math.fround(value) ? typed : Number(value.toPrecision(9));
}

export const float = (data: Data, key: string, fallback = 0): number => short(data.read(key, readFloat, fallback));

export function amount(data: Data, key: string): number {
  const value = float(data, key);
  if (value < 0) throw data.error(expected("a number of at least 0", value).message, key);
  return value;
}

export function vector(data: Data, key: string): Point {
  const [x, y] = data.read<Point>(key, readVector, [0, 0]);
  return [short(x), short(y)];
}

export const customProperties = (data: Data): Properties =>
  data.children("customProperties").map((property) => {
    const name = property.text("name");
    if (property.has("float")) return [name, float(property, "float")];
    if (property.has("vec2")) return [name, vector(property, "vec2")];
    const { int, string, bool, color } = property.bag;
    return [name, int ?? string ?? bool ?? color];
  });
