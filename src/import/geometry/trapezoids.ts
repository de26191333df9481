// Trapezoidal decomposition: a line sweeps down over any rings, and cuts what is inside them into trapezoids with
// level tops and bottoms. Overlaps, crossings and holes all come out in the winding count, so this is also the union.
import type { Budget } from "../limits.ts";
import { Extent, type Ring } from "./shapes.ts";

export interface Side {
  readonly top: number;
  bottom: number;
  /** dx/dy. */
  readonly slope: number;
}

export interface Trapezoid {
  readonly top: number;
  bottom: number;
  readonly left: Side;
  readonly right: Side;
  /** Those that touch its top or its bottom, if only at a corner, from left to right. */
  readonly above: Trapezoid[];
  readonly below: Trapezoid[];
}

interface Edge {
  readonly x: number;
  readonly top: number;
  readonly bottom: number;
  readonly slope: number;
  readonly winding: number;
  /** Its x just under the sweep line. */
  order: number;
}

/** A share of the largest coordinate, well above the rounding error. Crossings closer than this count as one. */
const RESOLUTION = 2 ** -44;

const xAt = (edge: Edge, y: number) => edge.x + edge.slope * (y - edge.top);
const byOrder = (a: Edge, b: Edge) => a.order - b.order || a.slope - b.slope;

function edgesOf(rings: readonly Ring[]): Edge[] {
  const edges: Edge[] = [];
  for (const ring of rings) {
    ring.forEach((from, i) => {
      const to = ring[(i + 1) % ring.length];
      if (from[1] === to[1]) return;
      const winding = from[1] < to[1] ? 1 : -1;
      const [[x, top], [endX, bottom]] = winding > 0 ? [from, to] : [to, from];
      edges.push({ x, top, bottom, slope: (endX - x) / (bottom - top), winding, order: 0 });
    });
  }
  return edges.sort((a, b) => a.top - b.top);
}

/** The inside between two heights. No edge ends or crosses another between them. */
function spansOf(active: readonly Edge[], top: number, bottom: number, evenOdd: boolean): Trapezoid[] {
  const sideOf = (edge: Edge): Side => ({
    top: Math.round(xAt(edge, top)),
    bottom: Math.round(xAt(edge, bottom)),
    slope: edge.slope,
  });
  const sides: Side[] = [];
  let winding = 0;
  for (const edge of active) {
    const wasOutside = winding === 0;
    winding = evenOdd ? 1 - winding : winding + edge.winding;
    if (!wasOutside && winding !== 0) continue;
    const side = sideOf(edge);
    const last = sides.at(-1);
    // Two sides in one place are a seam between neighbours, or a span with no width.
    if (last && side.top <= last.top && side.bottom <= last.bottom) sides.pop();
    else sides.push(side);
  }
  const spans: Trapezoid[] = [];
  for (let i = 0; i < sides.length; i += 2) {
    spans.push({ top, bottom, left: sides[i], right: sides[i + 1], above: [], below: [] });
  }
  return spans;
}

export const continues = (upper: Side, lower: Side): boolean =>
  upper.bottom === lower.top && upper.slope === lower.slope;

/** Lengthens the open trapezoids that the spans continue, and links the other spans to those that they touch. */
function advance(open: readonly Trapezoid[], spans: readonly Trapezoid[], all: Trapezoid[]): Trapezoid[] {
  const lengthened = new Map<Trapezoid, Trapezoid>();
  const touching: [upper: Trapezoid, lower: Trapezoid][] = [];
  let first = 0;
  const next = spans.map((span) => {
    while (first < open.length && open[first].right.bottom < span.left.top) first++;
    let same: Trapezoid | undefined;
    for (let i = first; i < open.length && open[i].left.bottom <= span.right.top; i++) {
      const upper = open[i];
      if (!same && !lengthened.has(upper) && continues(upper.left, span.left) && continues(upper.right, span.right)) {
        same = upper;
        lengthened.set(upper, span);
      } else touching.push([upper, span]);
    }
    if (!same) all.push(span);
    return same ?? span;
  });
  const absorbed = new Set(lengthened.values());
  for (const [upper, lower] of touching) {
    if (lengthened.has(upper) || absorbed.has(lower)) continue;
    upper.below.push(lower);
    lower.above.push(upper);
  }
  for (const [upper, span] of lengthened) {
    upper.bottom = span.bottom;
    upper.left.bottom = span.left.bottom;
    upper.right.bottom = span.right.bottom;
  }
  return next;
}

/** The rings' coordinates are whole numbers, and so are the x of the result. It is listed from the top down. */
export function trapezoidsOf(rings: readonly Ring[], evenOdd: boolean, budget: Budget): Trapezoid[] {
  const edges = edgesOf(rings);
  const tiny = RESOLUTION * rings.reduce((extent, ring) => extent.add(ring), new Extent()).reach;
  const all: Trapezoid[] = [];
  let open: Trapezoid[] = [];
  let active: Edge[] = [];
  let waiting = 0;
  for (let top = edges[0]?.top; waiting < edges.length || active.length > 0; ) {
    while (waiting < edges.length && edges[waiting].top <= top) active.push(edges[waiting++]);
    budget.spend("steps", active.length);
    let bottom = edges[waiting]?.top ?? Infinity;
    for (const edge of active) {
      edge.order = xAt(edge, top + tiny);
      bottom = Math.min(bottom, edge.bottom);
    }
    active.sort(byOrder);
    // The first crossing is always between neighbours.
    for (let i = 1; i < active.length; i++) {
      const closing = active[i - 1].slope - active[i].slope;
      const crossing = top + tiny + (active[i].order - active[i - 1].order) / closing;
      if (closing > 0 && crossing < bottom - tiny) bottom = crossing;
    }
    open = advance(open, spansOf(active, top, bottom, evenOdd), all);
    active = active.filter((edge) => edge.bottom > bottom);
    top = bottom;
  }
  return all;
}
