// Tiled maps, in XML or JSON.
import type { Point } from "../../../components/schema.ts";
import { show } from "../../scene/fault.ts";
import { numberReader } from "../../scene/values.ts";
import { isPhysical } from "../bodies.ts";
import type { Data } from "../data.ts";
import type { ParsedFile } from "../files.ts";
import { apply, compose, placing, radians, translation } from "../geometry/matrix.ts";
import { box, cornerCount, Extent, transformed } from "../geometry/shapes.ts";
import { type Fixture, type Frame, type Level, PIXELS } from "../level.ts";
import { merged } from "../properties.ts";
import type { Selection } from "../selection.ts";
import { readGid, type TiledObject } from "./objects.ts";
import { type Layer, readTileLayer, type TiledMap } from "./tile-layer.ts";
import { drawing, Library, type Tile } from "./tilesets.ts";
import { tiledData } from "./xml.ts";

const readCellSide = numberReader({ above: 0 });

/** The middle of a tile object, from its position, as a share of its size. */
function middleOf({ tileset }: Tile): Point {
  const given = tileset.text("objectalignment");
  const alignment = given === "" || given === "unspecified" ? "bottomleft" : given;
  const away = (low: string, high: string) => (alignment.includes(low) ? 0.5 : alignment.includes(high) ? -0.5 : 0);
  return [away("left", "right"), away("top", "bottom")];
}

/** The fixtures lie around `origin`, which is in the object's own frame. */
interface Form {
  readonly origin: Point;
  readonly fixtures: readonly Fixture[];
}

function formOfShape({ shape }: TiledObject): Form {
  if (!shape) return { origin: [0, 0], fixtures: [] };
  const hasCorners = shape.kind === "area" || shape.kind === "line";
  const origin: Point = hasCorners ? [0, 0] : new Extent().addShape(shape).centre;
  return { origin, fixtures: [{ shape: transformed(shape, translation(-origin[0], -origin[1])) }] };
}

/** `isBody` gives a tile that has no collision shapes its rectangle. */
function formOfTile(object: TiledObject, tile: Tile, gid: number, isBody: boolean): Form {
  const [width, height] = [object.number("width") || tile.size[0], object.number("height") || tile.size[1]];
  const matrix = compose(translation(-width / 2, -height / 2), drawing(tile, gid, [width, height]));
  const whole = isBody ? [{ shape: box({ x: 0, y: 0, width: tile.size[0], height: tile.size[1] }) }] : [];
  const fixtures: readonly Fixture[] = tile.fixtures.length > 0 ? tile.fixtures : whole;
  const [across, down] = middleOf(tile);
  return {
    origin: [across * width, down * height],
    fixtures: fixtures.map((fixture) => ({ ...fixture, shape: transformed(fixture.shape, matrix) })),
  };
}

function readObject({ level, library }: TiledMap, layer: Layer, data: Data): void {
  const object = library.object(data);
  const gid = object.holderOf("gid").read("gid", readGid, 0);
  const tile = gid === 0 ? undefined : library.tileOfObject(object, gid);
  const ownName = object.text("name") || object.type || tile?.type;
  const name = ownName || layer.name;
  if (object.isText) {
    level.warnings.leaveOut("text", name);
    return;
  }
  const traits = merged(layer.traits, tile?.traits ?? {}, library.traitsOfObject(object, name));
  const { origin, fixtures } = tile
    ? formOfTile(object, tile, gid, layer.isSolid || isPhysical(traits))
    : formOfShape(object);
  if (tile && fixtures.length === 0) {
    if (ownName)
      level.warnings.add("Only the positions are kept of tile objects with no collision shape or bodyType", name);
    else {
      level.warnings.leaveOut("unnamed tile objects with no collision shape or bodyType, in the layers", layer.name);
      return;
    }
  }
  for (const { shape } of fixtures) level.budget.spend("corners", cornerCount(shape));
  const angle = radians(object.number("rotation"));
  const anchor = { x: layer.offset[0] + object.number("x"), y: layer.offset[1] + object.number("y"), angle };
  const [x, y] = apply(placing(anchor), origin);
  level.add({ name, id: data.number("id", 0), source: data, pose: { x, y, angle }, traits, fixtures });
}

function readLayers(map: TiledMap, parent: Layer, solid: Selection): void {
  for (const data of parent.data.children("layers")) {
    const [type, name] = [data.text("type"), data.text("name") || "layer"];
    const [x, y] = ["x", "y"].map(
      (axis, i) => parent.offset[i] + data.number(`offset${axis}`, 0) + data.number(axis, 0) * map.cell[i],
    );
    const traits = merged(parent.traits, map.library.traitsOf(data, name));
    const layer: Layer = { data, name, offset: [x, y], traits, isSolid: solid.has(name) || parent.isSolid };
    if (data.number("parallaxx", 1) !== 1 || data.number("parallaxy", 1) !== 1) {
      map.level.warnings.leaveOut("the parallax of the layers", name);
    }
    if (type === "group") readLayers(map, layer, solid);
    else if (type === "tilelayer") data.within(() => readTileLayer(map, layer));
    else if (type === "objectgroup") {
      for (const object of data.children("objects")) object.within(() => readObject(map, layer, object));
    } else map.level.warnings.leaveOut(type === "imagelayer" ? "image layers" : "layers of an unknown type", name);
  }
}

export function readTiled(file: ParsedFile, level: Level, solid: Selection): Frame {
  const data = tiledData(file);
  const type = data.text("type") || (data.has("layers") ? "map" : "tileset");
  if (type !== "map") throw data.error(`this is a Tiled ${type.slice(0, 60)}. Import the map that uses it.`);
  const orientation = data.text("orientation") || "orthogonal";
  if (orientation !== "orthogonal") {
    throw data.error(`the map is ${show(orientation)}, and only orthogonal maps can be imported`, "orientation");
  }
  const cell: Point = [data.read("tilewidth", readCellSide), data.read("tileheight", readCellSide)];
  const library = new Library(data, level);
  const map = { level, library, cell, isInfinite: data.flag("infinite") };
  readLayers(map, { data, name: "", offset: [0, 0], traits: library.traitsOf(data, "the map"), isSolid: false }, solid);
  solid.checkAllSeen("layer");
  const page = { x: 0, y: 0, width: data.number("width", 0) * cell[0], height: data.number("height", 0) * cell[1] };
  return { ...PIXELS, page: map.isInfinite ? undefined : page };
}
