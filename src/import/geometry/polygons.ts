// A polygon collider has no holes, never touches itself and has a limited number of corners. This covers any area
// with few such polygons, by growing trees of its trapezoids. Every cut is level, so none crosses a floor.
import { signedArea, turn } from "../../../components/outline.ts";
import type { Point } from "../../../components/schema.ts";
import type { Budget } from "../limits.ts";
import type { Ring } from "./shapes.ts";
import { continues, type Trapezoid, trapezoidsOf } from "./trapezoids.ts";

/** Well under a scene's limit, since the time to load a polygon grows with the square of its corners. */
const MAX_CORNERS = 250;

const isSame = (a: Point, b: Point) => a[0] === b[0] && a[1] === b[1];

const withoutRepeats = (ring: Ring): Ring => ring.filter((point, i) => !isSame(point, ring[(i + 1) % ring.length]));

const areApart = (a: number, b: number, c: number, d: number) =>
  Math.max(a, b) < Math.min(c, d) || Math.max(c, d) < Math.min(a, b);

/** Whether it has an area, and only neighbouring edges meet. */
function isSimple(ring: Ring): boolean {
  const { length } = ring;
  for (let i = 0; i < length; i++) {
    const [a, b] = [ring[i], ring[(i + 1) % length]];
    for (let j = i + 2; j < (i === 0 ? length - 1 : length); j++) {
      const c = ring[j];
      const d = ring[j + 1 < length ? j + 1 : 0];
      if (areApart(a[1], b[1], c[1], d[1]) || areApart(a[0], b[0], c[0], d[0])) continue;
      if (turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0) return false;
    }
  }
  return length >= 3 && signedArea(ring) !== 0;
}

/** How many corners joining the two adds at most, or Infinity if they meet only at a point. */
function costOfJoining(upper: Trapezoid, lower: Trapezoid): number {
  if (Math.min(upper.right.bottom, lower.right.top) <= Math.max(upper.left.bottom, lower.left.top)) return Infinity;
  const cost = (side: "left" | "right") =>
    continues(upper[side], lower[side]) ? 0 : upper[side].bottom === lower[side].top ? 1 : 2;
  return cost("left") + cost("right");
}

/** A trapezoid joins only if it touches one member, so that the tree never closes around a hole. */
function grow(root: Trapezoid, free: Set<Trapezoid>, maxCorners: number, budget: Budget): Set<Trapezoid> {
  const tree = new Set([root]);
  const members = (list: Trapezoid[]) => list.reduce((count, other) => count + Number(tree.has(other)), 0);
  let corners = 4;
  const offer = (next: Trapezoid, cost: number) => {
    if (corners + cost > maxCorners || !free.has(next)) return;
    budget.spend("steps", next.above.length + next.below.length);
    if (members(next.above) + members(next.below) > 1) return;
    free.delete(next);
    tree.add(next);
    corners += cost;
  };
  free.delete(root);
  for (const member of tree) {
    for (const upper of member.above) offer(upper, costOfJoining(upper, member));
    for (const lower of member.below) offer(lower, costOfJoining(member, lower));
  }
  return tree;
}

interface Corner {
  readonly point: Point;
  /** Of the side that ends here. */
  readonly slope: number;
}

/** Walks around the tree: along each trapezoid's outline, turning off into every branch on the way. */
function outlineOf(root: Trapezoid, tree: ReadonlySet<Trapezoid>): Ring {
  const corners: Corner[] = [];
  const walk = (here: Trapezoid, parent?: Trapezoid) => {
    const corner = (side: "left" | "right", end: "top" | "bottom"): Corner => ({
      point: [here[side][end], Math.round(here[end])],
      slope: here[side].slope,
    });
    const stops = [
      corner("left", "top"),
      ...here.above.filter((other) => tree.has(other)),
      corner("right", "top"),
      corner("right", "bottom"),
      ...here.below.filter((other) => tree.has(other)).reverse(),
      corner("left", "bottom"),
    ];
    const start = parent ? stops.indexOf(parent) + 1 : 0;
    for (let i = 0; i < stops.length - (parent ? 1 : 0); i++) {
      const stop = stops[(start + i) % stops.length];
      const last = corners.at(-1);
      if (!("point" in stop)) walk(stop, here);
      // A side that goes straight on into the next trapezoid has no corner there.
      else if (last?.slope === stop.slope && isSame(last.point, stop.point)) corners.pop();
      else corners.push(stop);
    }
  };
  walk(root);
  return withoutRepeats(corners.map(({ point }) => point));
}

/** Simple polygons of positive winding that cover the inside of the rings, with corners rounded to `decimals`. */
export function polygonsOf(given: readonly Ring[], evenOdd: boolean, decimals: number, budget: Budget): Ring[] {
  const scale = Number(`1e${decimals}`);
  const rings = given.map((ring) => ring.map(([x, y]): Point => [Math.round(x * scale), Math.round(y * scale)]));
  const polygons: Ring[] = [];
  const only = rings.length === 1 && rings[0].length <= MAX_CORNERS ? withoutRepeats(rings[0]) : [];
  if (isSimple(only)) polygons.push(signedArea(only) > 0 ? only : only.toReversed());
  else {
    const trapezoids = trapezoidsOf(rings, evenOdd, budget);
    const free = new Set(trapezoids);
    const cover = (roots: Iterable<Trapezoid>, maxCorners: number) => {
      for (const root of roots) {
        if (!free.has(root)) continue;
        const tree = grow(root, free, maxCorners, budget);
        const outline = outlineOf(root, tree);
        if (isSimple(outline)) polygons.push(outline);
        else if (tree.size > 1) {
          // Two branches touch side by side, which smaller trees will part.
          for (const member of tree) free.add(member);
          cover(tree, Math.min(maxCorners, 2 * outline.length) / 2);
        }
      }
    };
    cover(trapezoids, MAX_CORNERS);
  }
  return polygons.map((ring) => ring.map(([x, y]) => [x / scale, y / scale]));
}
