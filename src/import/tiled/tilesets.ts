// Finds the tile that a GID names, and where its collision shapes lie when it is flipped and drawn.
import type { Point } from "../../../components/schema.ts";
import { Fault, isBag, show } from "../../scene/fault.ts";
import type { Data } from "../data.ts";
import type { ParsedFile } from "../files.ts";
import { compose, IDENTITY, type Matrix, placing, radians, scaling, translation } from "../geometry/matrix.ts";
import { transformed } from "../geometry/shapes.ts";
import type { Fixture, Level } from "../level.ts";
import { merged, type Traits } from "../properties.ts";
import { propertiesOf, readGid, readSize, TiledObject } from "./objects.ts";
import { tiledData } from "./xml.ts";

export interface Tile {
  readonly tileset: Data;
  readonly type: string;
  readonly size: Point;
  /** The tileset's drawing offset. */
  readonly offset: Point;
  readonly traits: Traits;
  /** From the top left of its image. */
  readonly fixtures: readonly Fixture[];
}

const FLIPPED_X = 0x80000000;
const FLIPPED_Y = 0x40000000;
const FLIPPED_DIAGONALLY = 0x20000000;
/** The fourth flag is for hexagonal maps, and may be left over in others. */
const ID_BITS = 0x0fffffff;

/**
 * From a tile's image to a box of this size at the origin, whose bottom left corner stays put when the diagonal flip
 * swaps its sides.
 */
export function drawing({ size, offset, tileset }: Tile, gid: number, [width, height]: Point): Matrix {
  let scale: Point = [width / size[0] || 1, height / size[1] || 1];
  if (tileset.text("fillmode") === "preserve-aspect-fit") scale = [Math.min(...scale), Math.min(...scale)];
  const isSwapped = (gid & FLIPPED_DIAGONALLY) !== 0;
  return compose(
    isSwapped ? translation(height / 2, height - width / 2) : translation(width / 2, height / 2),
    translation(offset[0] * scale[0], offset[1] * scale[1]),
    scaling(gid & FLIPPED_X ? -1 : 1, gid & FLIPPED_Y ? -1 : 1),
    isSwapped ? [0, 1, 1, 0, 0, 0] : IDENTITY,
    scaling(...scale),
    translation(-size[0] / 2, -size[1] / 2),
  );
}

interface Tileset {
  readonly data: Data;
  readonly traits: Traits;
  readonly entries: ReadonlyMap<number, Data>;
  readonly tiles: Map<number, Tile>;
}

/** The tilesets and templates of one map. Each file is read once. */
export class Library {
  private readonly level: Level;
  private readonly ranges: { readonly first: number; readonly tileset: Tileset }[];
  private readonly opened = new Map<ParsedFile, Data>();
  private readonly tilesets = new Map<Data, Tileset>();

  constructor(map: Data, level: Level) {
    this.level = level;
    this.ranges = map
      .children("tilesets")
      .map((entry) => ({ first: entry.read("firstgid", readGid), tileset: this.tileset(entry) }))
      .sort((a, b) => b.first - a.first);
  }

  traitsOf(holder: Data | undefined, owner: string): Traits {
    return holder ? this.level.properties.read(propertiesOf(holder), owner) : {};
  }

  object(own: Data): TiledObject {
    return new TiledObject(own, this.templateOf(own)?.child("object"));
  }

  traitsOfObject({ own, template }: TiledObject, owner: string): Traits {
    return merged(this.traitsOf(template, owner), this.traitsOf(own, owner));
  }

  tile(gid: number): Tile {
    const range = this.ranges.find(({ first }) => first <= (gid & ID_BITS));
    this.level.budget.spend("steps", this.ranges.length);
    if (!range) throw new Fault(`no tileset has the tile ${gid & ID_BITS}`);
    return this.tileIn(range.tileset, (gid & ID_BITS) - range.first);
  }

  /** A template counts its GID in a tileset of its own. */
  tileOfObject({ own }: TiledObject, gid: number): Tile {
    const entry = own.has("gid") ? undefined : this.templateOf(own)?.child("tileset");
    return entry ? this.tileIn(this.tileset(entry), (gid & ID_BITS) - entry.read("firstgid", readGid)) : this.tile(gid);
  }

  private templateOf(object: Data): Data | undefined {
    return object.text("template") ? this.open(object, "template", "template") : undefined;
  }

  private open(holder: Data, key: string, type: "tileset" | "template"): Data {
    const file = this.level.files.open(holder, key, type);
    const data = this.opened.get(file) ?? tiledData(file);
    this.opened.set(file, data);
    const isRight = data.has("type")
      ? data.text("type") === type
      : data.has(type === "tileset" ? "tilewidth" : "object");
    if (!isRight) throw holder.error(`${show(file.path)} is not a ${type}`, key);
    return data;
  }

  private tileset(entry: Data): Tileset {
    // A source that starts with a colon is built into the editor, and has no shapes.
    const data = /^[^:]/.test(entry.text("source")) ? this.open(entry, "source", "tileset") : entry;
    let tileset = this.tilesets.get(data);
    if (!tileset) {
      // Before version 1.2, JSON had the tiles as an object, by id.
      const entries = isBag(data.bag.tiles)
        ? Object.keys(data.bag.tiles).map((id) => [Number(id), data.child("tiles").child(id)] as const)
        : data.children("tiles").map((tile) => [tile.number("id"), tile] as const);
      tileset = { data, traits: this.traitsOf(data, data.text("name")), entries: new Map(entries), tiles: new Map() };
      this.tilesets.set(data, tileset);
    }
    return tileset;
  }

  private tileIn({ data, traits, entries, tiles }: Tileset, id: number): Tile {
    const entry = entries.get(id);
    // All the tiles that have no entry are alike.
    const known = tiles.get(entry ? id : -1);
    if (known) return known;
    const owner = `tile ${id} of ${data.text("name")}`;
    const side = (key: string) =>
      entry?.read(key, readSize, 0) || entry?.read(`image${key}`, readSize, 0) || data.read(`tile${key}`, readSize, 0);
    const offset = (axis: string) => (data.has("tileoffset") ? data.child("tileoffset").number(axis, 0) : 0);
    const tile: Tile = {
      tileset: data,
      type: entry?.text("type") || entry?.text("class") || "",
      size: [side("width"), side("height")],
      offset: [offset("x"), offset("y")],
      traits: merged(traits, this.traitsOf(entry, owner)),
      fixtures: entry?.has("objectgroup") ? this.fixturesIn(entry.child("objectgroup"), owner) : [],
    };
    tiles.set(entry ? id : -1, tile);
    return tile;
  }

  private fixturesIn(group: Data, owner: string): Fixture[] {
    const shared = this.traitsOf(group, owner);
    return group.children("objects").flatMap((data) => {
      const object = this.object(data);
      const { shape } = object;
      if (!shape || object.number("gid") !== 0) {
        this.level.warnings.leaveOut("points, text and images among the collision shapes of", owner);
        return [];
      }
      const x = group.number("offsetx", 0) + object.number("x");
      const y = group.number("offsety", 0) + object.number("y");
      const place = placing({ x, y, angle: radians(object.number("rotation")) });
      const traits = merged(shared, this.traitsOfObject(object, owner));
      return { shape: transformed(shape, place), name: object.text("name"), traits };
    });
  }
}
