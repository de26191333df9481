// Mass as Box2D works it out from a body's fixtures.
import { turn } from "../../../components/outline.ts";
import type { Point } from "../../../components/schema.ts";
import type { Fixture } from "../level.ts";

export interface MassData {
  readonly kg: number;
  /** In the body's frame. */
  readonly centre: Point;
  /** The moment of inertia about the centre, per kilogram. */
  readonly gyration: number;
}

const squared = ([x, y]: Point) => x * x + y * y;
const between = (a: Point, b: Point): Point => [b[0] - a[0], b[1] - a[1]];

/** A disc, or a convex polygon's triangles. Edges and chains weigh nothing. */
function lumpsOf({ shape, traits }: Fixture): MassData[] {
  const density = traits?.density ?? 0;
  if (shape.kind === "round") {
    const square = shape.radius * shape.radius;
    return [{ kg: density * Math.PI * square, centre: shape.from, gyration: square / 2 }];
  }
  const [ring = []] = shape.kind === "area" ? shape.rings : [];
  return ring.slice(2).map((c, i) => {
    const [a, b] = [ring[0], ring[i + 1]];
    return {
      kg: (density * Math.abs(turn(a, b, c))) / 2,
      centre: [(a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3],
      gyration: (squared(between(a, b)) + squared(between(b, c)) + squared(between(c, a))) / 36,
    };
  });
}

export function massOf(fixtures: readonly Fixture[]): MassData {
  const lumps = fixtures.flatMap(lumpsOf);
  const kg = lumps.reduce((sum, lump) => sum + lump.kg, 0);
  const mean = (value: (lump: MassData) => number) =>
    kg === 0 ? 0 : lumps.reduce((sum, lump) => sum + lump.kg * value(lump), 0) / kg;
  const centre: Point = [mean((lump) => lump.centre[0]), mean((lump) => lump.centre[1])];
  return { kg, centre, gyration: mean((lump) => lump.gyration + squared(between(centre, lump.centre))) };
}
