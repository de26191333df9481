// A tile layer is one body. Its cells' shapes merge wherever they have the same properties.
import type { Point } from "../../../components/schema.ts";
import { bodyTypeOf } from "../bodies.ts";
import type { Data } from "../data.ts";
import { joinLines } from "../geometry/lines.ts";
import { translation } from "../geometry/matrix.ts";
import { polygonsOf } from "../geometry/polygons.ts";
import { forEachRun } from "../geometry/runs.ts";
import {
  box,
  cornerCount,
  cornersOf,
  Extent,
  type Ring,
  ringsOf,
  type Shape,
  transformed,
} from "../geometry/shapes.ts";
import { type Fixture, type Level, PIXELS } from "../level.ts";
import { merged, type Traits } from "../properties.ts";
import { chunksOf } from "./cells.ts";
import { drawing, type Library, type Tile } from "./tilesets.ts";

export interface TiledMap {
  readonly level: Level;
  readonly library: Library;
  readonly cell: Point;
  readonly isInfinite: boolean;
}

/** A layer with what it inherits from its groups. */
export interface Layer {
  readonly data: Data;
  readonly name: string;
  readonly offset: Point;
  readonly traits: Traits;
  readonly isSolid: boolean;
}

/** All that the layer has with one set of properties. */
interface Surface {
  readonly name: string | undefined;
  readonly traits: Traits;
  readonly rings: Ring[];
  readonly lines: Ring[];
  readonly others: Shape[];
}

/** What one GID adds to the layer, from the top left of its cell. */
interface Stamp {
  /** Set if it fills the cell, which lets a run of cells be one rectangle. */
  whole?: Surface;
  readonly shapes: { readonly surface: Surface; readonly shape: Shape }[];
  /** Set if the tile moves, and so is a body of its own. */
  body?: { readonly tile: Tile; readonly fixtures: readonly Fixture[] };
}

class TileLayer {
  private readonly map: TiledMap;
  private readonly layer: Layer;
  private readonly surfaces = new Map<string, Surface>();
  private readonly stamps = new Map<number, Stamp>();
  private hasBodies = false;

  constructor(map: TiledMap, layer: Layer) {
    this.map = map;
    this.layer = layer;
  }

  read(): void {
    const { level, cell, isInfinite } = this.map;
    const { data, name, traits, offset } = this.layer;
    for (const { x, y, columns, gids } of chunksOf(data, isInfinite, level.budget)) {
      const cornerOf = (column: number, row: number): Point => [
        offset[0] + (x + column) * cell[0],
        offset[1] + (y + row) * cell[1],
      ];
      forEachRun(
        gids,
        columns,
        (gid) => this.stampOf(gid).whole,
        (surface, column, row, length) => {
          const [left, top] = cornerOf(column, row);
          level.budget.spend("corners", 4);
          surface.rings.push(cornersOf({ x: left, y: top, width: length * cell[0], height: cell[1] }));
        },
      );
      gids.forEach((gid, i) => {
        const stamp = gid === 0 ? undefined : this.stampOf(gid);
        if (stamp?.body || stamp?.shapes.length) this.put(stamp, cornerOf(i % columns, Math.floor(i / columns)));
      });
    }
    const fixtures = [...this.surfaces.values()].flatMap(({ name, traits, rings, lines, others }) => {
      const area: Shape[] = rings.length > 0 ? [{ kind: "area", rings }] : [];
      const chains = joinLines(lines, PIXELS.decimals).map((points): Shape => ({ kind: "line", points }));
      return [...area, ...chains, ...others].map((shape) => ({ shape, name, traits }));
    });
    if (fixtures.length > 0) level.add({ name, source: data, traits, fixtures });
    if (!this.layer.isSolid && this.hasBareTiles) {
      const what = fixtures.length > 0 || this.hasBodies ? "some tiles" : "all tiles";
      level.warnings.leaveOut(
        `${what} of these layers, for want of collision shapes ("solid" takes whole cells)`,
        name,
      );
    }
  }

  private get hasBareTiles(): boolean {
    return [...this.stamps.values()].some(({ whole, shapes, body }) => !whole && !body && shapes.length === 0);
  }

  private put({ shapes, body }: Stamp, [x, y]: Point): void {
    const { level, cell } = this.map;
    if (body) {
      for (const { shape } of body.fixtures) level.budget.spend("corners", cornerCount(shape));
      const { data, name, traits } = this.layer;
      const pose = { x: x + cell[0] / 2, y: y + cell[1] / 2, angle: 0 };
      const { tile, fixtures } = body;
      level.add({ name: tile.type || name, source: data, pose, traits: merged(traits, tile.traits), fixtures });
      this.hasBodies = true;
    }
    for (const { surface, shape } of shapes) {
      const placed = transformed(shape, translation(x, y));
      level.budget.spend("corners", cornerCount(shape));
      if (placed.kind === "area") surface.rings.push(...placed.rings);
      else if (placed.kind === "line") surface.lines.push(placed.points);
      else surface.others.push(placed);
    }
  }

  private surfaceOf(traits: Traits, name: string): Surface {
    const { density, components = {} } = traits;
    const key = JSON.stringify([density, Object.entries(components).sort(([a], [b]) => (a < b ? -1 : 1))]);
    const isPlain = density === undefined && Object.keys(components).length === 0;
    const surface = this.surfaces.get(key) ?? {
      name: isPlain ? undefined : name,
      traits,
      rings: [],
      lines: [],
      others: [],
    };
    this.surfaces.set(key, surface);
    return surface;
  }

  private stampOf(gid: number): Stamp {
    const known = this.stamps.get(gid);
    if (known) return known;
    this.map.level.budget.spend("objects", 1);
    const stamp = this.newStamp(gid);
    this.stamps.set(gid, stamp);
    return stamp;
  }

  private newStamp(gid: number): Stamp {
    const { level, library, cell } = this.map;
    const [width, height] = cell;
    const tile = library.tile(gid);
    const size = tile.tileset.text("tilerendersize") === "grid" ? cell : tile.size;
    const matrix = drawing(tile, gid, size);
    // A tile stands on the bottom left corner of its cell.
    const inCell = (shape: Shape, x: number, y: number) =>
      transformed(transformed(shape, matrix), translation(x, y + height - size[1]));

    if (bodyTypeOf(tile.traits) !== "static") {
      const own = tile.fixtures.map((each) => ({ ...each, shape: inCell(each.shape, -width / 2, -height / 2) }));
      const whole = [{ shape: box({ x: -width / 2, y: -height / 2, width, height }) }];
      return { shapes: [], body: { tile, fixtures: own.length > 0 ? own : whole } };
    }
    const stamp: Stamp = { shapes: [] };
    if (this.layer.isSolid) stamp.whole = this.surfaceOf(tile.traits, tile.type);
    for (const fixture of tile.fixtures) {
      const surface = this.surfaceOf(merged(tile.traits, fixture.traits ?? {}), fixture.name || tile.type);
      const shape = inCell(fixture.shape, 0, 0);
      const { left, top, right, bottom } = new Extent().addShape(shape);
      const overhangs = [-left, -top, right - width, bottom - height].map((length) => Math.round(length * 1e6));
      if (stamp.whole === surface && overhangs.every((length) => length <= 0)) continue;
      const isUpright = shape.kind === "box" && Math.abs(shape.width * shape.height - width * height) < 1e-6;
      if (!stamp.whole && isUpright && overhangs.every((length) => length === 0)) stamp.whole = surface;
      else if (shape.kind === "line" || shape.kind === "round") stamp.shapes.push({ surface, shape });
      else {
        // Wound one way, so that shapes that overlap add up and never cancel.
        const rings = polygonsOf(ringsOf(shape), true, PIXELS.decimals, level.budget);
        stamp.shapes.push({ surface, shape: { kind: "area", rings } });
      }
    }
    return stamp;
  }
}

export const readTileLayer = (map: TiledMap, layer: Layer): void => new TileLayer(map, layer).read();
