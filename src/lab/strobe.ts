// Collects the paths of a run, for a picture of all of it.

import type { Point } from "../../components/schema.ts";
import { around, union, withMargin } from "../../systems/render/bounds.ts";
import { type Bounds, boundsOf } from "../../systems/render/outline.ts";
import { INK, looksOf } from "../../systems/render/palette.ts";
import { inspect } from "../core/inspect.ts";
import { Position, type Simulation } from "../index.ts";
import { SvgPen } from "./svg-pen.ts";

/** These keep the picture small enough to open. */
const MAX_PATHS = 200;
const MAX_POINTS = 3600;
const LONGEST_SIDE = 1200;
const SHORTEST_SIDE = 400;

export class Strobe {
  private readonly paths = new Map<string, Point[]>();
  private readonly ticks: number;

  /** For a run of so many ticks. */
  constructor(ticks: number) {
    this.ticks = ticks;
  }

  wants(tick: number): boolean {
    return tick === this.ticks || tick % Math.ceil(this.ticks / MAX_POINTS) === 0;
  }

  record(bodies: readonly { name: string; x: number; y: number }[]): void {
    for (const { name, x, y } of bodies) {
      if (!this.paths.has(name) && this.paths.size < MAX_PATHS) this.paths.set(name, []);
      const points = this.paths.get(name);
      const last = points?.at(-1);
      if (last?.[0] !== x || last[1] !== y) points?.push([x, y]);
    }
  }

  /** The world as it is now, over the paths that led there. */
  picture(sim: Simulation): string {
    const { world, notes } = inspect(sim);
    const bounds = this.frame(sim);
    const sides = [bounds.right - bounds.left, bounds.top - bounds.bottom];
    const [width, height] = sides.map((side) =>
      Math.max(SHORTEST_SIDE, Math.round((LONGEST_SIDE * side) / Math.max(...sides))),
    );
    const pen = new SvgPen({ width, height, bounds, yDown: notes.yDown });
    const { color } = looksOf(world);
    for (const [name, points] of this.paths) {
      const stroke = world.indexOf(name) < 0 ? INK : color[world.indexOf(name)];
      if (points.length > 1) pen.path(points, { stroke, opacity: this.paths.size > 10 ? 0.3 : 0.6 });
    }
    inspect(sim).draw(pen);
    return pen.toString();
  }

  /** The scene's own view, or else a box around the entities and their paths. */
  private frame(sim: Simulation): Bounds {
    const { world, notes } = inspect(sim);
    if (notes.view) return around(notes.view);
    const visited = [...this.paths.values()].flat().map(([x, y]) => around({ x, y }));
    const boxes = [...Array.from(world.query(Position), (e) => boundsOf(world, e)), ...visited];
    return withMargin(boxes.length > 0 ? boxes.reduce(union) : around({ x: 0, y: 0 }));
  }
}
