// The geometry of SVG's shape elements, in their own user space.
import svgpath from "svgpath";
import { math } from "../../../api/math.ts";
import { turn } from "../../../components/outline.ts";
import type { Point } from "../../../components/schema.ts";
import { expected, Fault } from "../../scene/fault.ts";
import type { Data } from "../data.ts";
import { box, capsule, ellipse, type Rectangle, type Ring, ringsOf, type Shape } from "../geometry/shapes.ts";
import type { Budget } from "../limits.ts";
import { length, readNumbers } from "./values.ts";

export const SHAPE_TAGS = new Set(["rect", "circle", "ellipse", "line", "polyline", "polygon", "path"]);

interface Subpath {
  readonly points: Point[];
  loop: boolean;
}

/** A shape with a collider of its own kind, or else subpaths. */
export type Geometry = Shape | Subpath[];

/** How far a chord may stray from its curve, as a share of the curve's length. A circle keeps 99.9% of its area. */
const FLATNESS = 4e-4;

const distance = (a: Point, b: Point) => math.hypot(b[0] - a[0], b[1] - a[1]);

/** Wang's formula gives the number of even steps that keeps a cubic Bézier within the tolerance. */
function flatten(a: Point, b: Point, c: Point, d: Point, into: Point[]): void {
  const bend = (p: Point, q: Point, r: Point) => math.hypot(p[0] - 2 * q[0] + r[0], p[1] - 2 * q[1] + r[1]);
  const size = distance(a, b) + distance(b, c) + distance(c, d);
  const isStraight = Math.max(Math.abs(turn(a, d, b)), Math.abs(turn(a, d, c))) < FLATNESS * size * distance(a, d);
  const steps = isStraight
    ? 1
    : Math.ceil(Math.sqrt((0.75 * Math.max(bend(a, b, c), bend(b, c, d))) / (FLATNESS * size)));
  for (let i = 1; i < steps && Number.isFinite(steps); i++) {
    const [t, s] = [i / steps, 1 - i / steps];
    const at = (k: 0 | 1) => s * s * s * a[k] + 3 * s * t * (s * b[k] + t * c[k]) + t * t * t * d[k];
    into.push([at(0), at(1)]);
  }
  into.push(d);
}

function subpathsOf(text: string, budget: Budget): Subpath[] {
  const path = svgpath(text === "none" ? "" : text);
  if (path.err) throw new Fault(`the path is damaged: ${path.err.replace("SvgPath: ", "")}`);
  const subpaths: Subpath[] = [];
  path
    .abs()
    .unshort()
    .unarc()
    .iterate(([command, ...values], _index, x, y) => {
      const here: Point = [x, y];
      const point = (i: number): Point => [values[i] as number, values[i + 1] as number];
      if (command === "M") subpaths.push({ points: [point(0)], loop: false });
      else if (subpaths[subpaths.length - 1].loop) subpaths.push({ points: [here], loop: false });
      const last = subpaths[subpaths.length - 1];
      const before = last.points.length;
      if (command === "Z" || command === "z") last.loop = true;
      else if (command === "L") last.points.push(point(0));
      else if (command === "H") last.points.push([point(0)[0], y]);
      else if (command === "V") last.points.push([x, point(0)[0]]);
      else if (command === "C") flatten(here, point(0), point(2), point(4), last.points);
      else if (command === "Q") {
        const towards = ([fromX, fromY]: Point): Point => [
          (fromX + 2 * point(0)[0]) / 3,
          (fromY + 2 * point(0)[1]) / 3,
        ];
        flatten(here, towards(here), towards(point(2)), point(2), last.points);
      }
      budget.spend("corners", last.points.length - before);
    });
  return subpaths.filter(({ points }) => points.length > 1);
}

function readPoints(input: unknown): Point[] {
  const numbers = readNumbers(input);
  if (numbers.length % 2 === 1) throw expected("pairs of numbers", input);
  return Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

function rounded(area: Rectangle, radiusX: number, radiusY: number, budget: Budget): Geometry {
  const { x, y, width, height } = area;
  const [rx, ry] = [Math.min(radiusX, width / 2), Math.min(radiusY, height / 2)];
  if (!(rx > 0 && ry > 0)) return box(area);
  if (rx === ry && 2 * rx === Math.min(width, height)) return capsule(area);
  const arc = (dx: number, dy: number) => `a${rx} ${ry} 0 0 1 ${dx * rx} ${dy * ry}`;
  const [across, down] = [width - 2 * rx, height - 2 * ry];
  const outline = `h${across}${arc(1, 1)}v${down}${arc(-1, 1)}h${-across}${arc(-1, -1)}v${-down}${arc(1, -1)}`;
  return subpathsOf(`M${x + rx} ${y}${outline}z`, budget);
}

/** Percentages are of the viewport. */
export function geometryOf(tag: string, data: Data, viewport: Rectangle, budget: Budget): Geometry {
  const across = (key: string, fallback?: number) => length(data, key, viewport.width, fallback);
  const down = (key: string, fallback?: number) => length(data, key, viewport.height, fallback);
  if (tag === "path") return data.read("d", (text) => subpathsOf(`${text}`, budget), []);
  if (tag === "polygon" || tag === "polyline") {
    return [{ points: data.read("points", readPoints, []), loop: tag === "polygon" }];
  }
  if (tag === "line") return [{ points: [1, 2].map((end) => [across(`x${end}`), down(`y${end}`)]), loop: false }];
  const radius = length(data, "r", math.hypot(viewport.width, viewport.height) / Math.SQRT2);
  const [rx, ry] = tag === "circle" ? [radius, radius] : [across("rx", down("ry")), down("ry", across("rx"))];
  const area =
    tag === "rect"
      ? { x: across("x"), y: down("y"), width: across("width"), height: down("height") }
      : { x: across("cx") - rx, y: down("cy") - ry, width: 2 * rx, height: 2 * ry };
  if (!(area.width > 0 && area.height > 0)) return [];
  return tag === "rect" ? rounded(area, rx, ry, budget) : ellipse(area);
}

function enclosesNothing(points: Ring): boolean {
  const [start] = points;
  const far = points.reduce((best, point) => (distance(start, point) > distance(start, best) ? point : best));
  const span = distance(start, far);
  return points.every((point) => Math.abs(turn(start, far, point)) <= 1e-9 * span * span);
}

/** What is filled is solid, and the rest is lines. */
export function shapesOf(geometry: Geometry, isFilled: boolean, evenOdd: boolean): Shape[] {
  if (!Array.isArray(geometry))
    return [isFilled ? geometry : { kind: "line", points: ringsOf(geometry)[0], loop: true }];
  const rings: Ring[] = [];
  const lines: Shape[] = [];
  for (const { points, loop } of geometry) {
    if (points.length < 2) continue;
    if (isFilled && !enclosesNothing(points)) rings.push(points);
    else lines.push({ kind: "line", points, loop });
  }
  return rings.length > 0 ? [{ kind: "area", rings, evenOdd }, ...lines] : lines;
}
