// SVG's lengths, lists of numbers, transforms and viewports.
import { math } from "../../../api/math.ts";
import { expected } from "../../scene/fault.ts";
import type { Data } from "../data.ts";
import { compose, IDENTITY, type Matrix, radians, rotation, scaling, translation } from "../geometry/matrix.ts";
import type { Rectangle } from "../geometry/shapes.ts";

const NUMBER = /[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/gi;
const LENGTH = new RegExp(`^(${NUMBER.source})([a-z%]*)$`, "i");
/** In user units. The font's are for its default size. */
const UNITS = new Map(
  Object.entries({
    "": 1,
    px: 1,
    in: 96,
    cm: 96 / 2.54,
    mm: 96 / 25.4,
    q: 96 / 101.6,
    pt: 4 / 3,
    pc: 16,
    em: 16,
    rem: 16,
    ex: 8,
  }),
);

/** `whole` is what 100% stands for. */
export function length(data: Data, key: string, whole: number, fallback = 0): number {
  const text = data.text(key).trim();
  if (text === "" || text === "auto") return fallback;
  return data.read(key, () => {
    const [, number, unit = ""] = LENGTH.exec(text) ?? [];
    const value = Number(number) * (unit === "%" ? whole / 100 : (UNITS.get(unit.toLowerCase()) ?? Number.NaN));
    if (!Number.isFinite(value)) throw expected("a length such as 12.5 or 3mm", text);
    return value;
  });
}

/** Numbers need no separator where a sign or a second point parts them. */
export function readNumbers(input: unknown): number[] {
  const text = `${input}`;
  const numbers = (text.match(NUMBER) ?? []).map(Number);
  if (/[^\s,]/.test(text.replace(NUMBER, "")) || !numbers.every(Number.isFinite)) throw expected("numbers", text);
  return numbers;
}

const tangent = (degrees: number) => math.sin(radians(degrees)) / math.cos(radians(degrees));

/** By name and number of arguments. */
const TRANSFORMS = new Map<string, (...values: number[]) => Matrix>([
  ["matrix 6", (a, b, c, d, e, f) => [a, b, c, d, e, f]],
  ["translate 1", (x) => translation(x, 0)],
  ["translate 2", translation],
  ["translatex 1", (x) => translation(x, 0)],
  ["translatey 1", (y) => translation(0, y)],
  ["scale 1", scaling],
  ["scale 2", scaling],
  ["rotate 1", (angle) => rotation(radians(angle))],
  ["rotate 3", (angle, x, y) => compose(translation(x, y), rotation(radians(angle)), translation(-x, -y))],
  ["skewx 1", (angle) => [1, 0, tangent(angle), 1, 0, 0]],
  ["skewy 1", (angle) => [1, tangent(angle), 0, 1, 0, 0]],
]);

/** As the attribute has it, or as CSS has it in px and deg. */
export function readTransform(input: unknown): Matrix {
  const text = `${input}`.trim();
  if (text === "none") return IDENTITY;
  const calls = text.split(")");
  if (calls.pop()?.replace(/[\s,]/g, "")) throw expected("a transform such as translate(10 20)", text);
  return calls.reduce((matrix, call) => {
    const [name, list = ""] = call.split("(");
    const values = readNumbers(list.replace(/px|deg/g, " "));
    const make = TRANSFORMS.get(`${name.replace(/[\s,]/g, "").toLowerCase()} ${values.length}`);
    if (!make) throw expected("a transform such as translate(10 20)", `${call.trim()})`);
    return compose(matrix, make(...values));
  }, IDENTITY);
}

export function viewBoxOf(data: Data): Rectangle | undefined {
  if (!data.text("viewBox").trim()) return undefined;
  return data.read("viewBox", (text) => {
    const [x, y, width, height, ...more] = readNumbers(text);
    if (!(width >= 0 && height >= 0) || more.length > 0) throw expected("x, y, width and height", text);
    return width > 0 && height > 0 ? { x, y, width, height } : undefined;
  });
}

/** Fits a viewBox into a viewport, as `preserveAspectRatio` says. */
export function fitting(view: Rectangle, port: Rectangle, aspect: string): Matrix {
  const ratios = [port.width / view.width, port.height / view.height];
  const even = aspect.includes("slice") ? Math.max(...ratios) : Math.min(...ratios);
  const [scaleX, scaleY] = aspect.includes("none") ? ratios : [even, even];
  const share = (axis: string) => (aspect.includes(`${axis}Min`) ? 0 : aspect.includes(`${axis}Max`) ? 1 : 0.5);
  const x = port.x + share("x") * (port.width - view.width * scaleX);
  const y = port.y + share("Y") * (port.height - view.height * scaleY);
  return compose(translation(x, y), scaling(scaleX, scaleY), translation(-view.x, -view.y));
}
