// One drawn shape as a body, with its origin in its middle.
import { colord } from "colord";
import type { Data } from "../data.ts";
import { compose, type Matrix, rotation, translation } from "../geometry/matrix.ts";
import { Extent, transformed } from "../geometry/shapes.ts";
import type { Level } from "../level.ts";
import { merged, type Traits } from "../properties.ts";
import { type Geometry, shapesOf } from "./shapes.ts";
import type { Style } from "./styles.ts";

export interface Drawn {
  readonly name: string;
  readonly data: Data;
  readonly geometry: Geometry;
  readonly matrix: Matrix;
  readonly style: Style;
  readonly traits: Traits;
}

/** Darker fills would not show against the playground's background. */
const MIN_BRIGHTNESS = 0.25;

function fillOf(style: Style): { isFilled: boolean; color?: string } {
  const fill = (style.fill === "currentcolor" ? style.color : style.fill) ?? "black";
  const color = colord(fill.slice(0, 100));
  const isClear = Number.parseFloat(style["fill-opacity"] ?? "1") <= 0 || (color.isValid() && color.alpha() === 0);
  if (fill === "none" || isClear) return { isFilled: false };
  return { isFilled: true, color: color.brightness() >= MIN_BRIGHTNESS ? color.alpha(1).toHex() : undefined };
}

export function addBody(level: Level, { name, data, geometry, matrix, style, traits }: Drawn): void {
  const { isFilled, color } = fillOf(style);
  const shapes = shapesOf(geometry, isFilled, style["fill-rule"] === "evenodd").map((shape) =>
    transformed(shape, matrix),
  );
  if (shapes.length === 0) {
    level.warnings.leaveOut("shapes with no size, in", name);
    return;
  }
  const [x, y] = shapes.reduce((extent, shape) => extent.addShape(shape), new Extent()).centre;
  const angle = shapes[0].kind === "box" ? shapes[0].angle : 0;
  const toBody = compose(rotation(-angle), translation(-x, -y));
  const fixtures = shapes.map((shape) => ({ shape: transformed(shape, toBody) }));
  const paint = color && !traits.components?.material ? { components: { appearance: { color } } } : {};
  level.add({ name, source: data, pose: { x, y, angle }, traits: merged(paint, traits), fixtures });
}
