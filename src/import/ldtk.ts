// LDtk projects, and the files of their separate levels.
import type { Point } from "../../components/schema.ts";
import { expected, Fault, isBag, show } from "../scene/fault.ts";
import { listOf, numberReader, readNumber } from "../scene/values.ts";
import { isPhysical } from "./bodies.ts";
import { Data } from "./data.ts";
import { forEachRun } from "./geometry/runs.ts";
import { box, cornersOf, ellipse, type Ring } from "./geometry/shapes.ts";
import { type Fixture, type Frame, type Level, PIXELS } from "./level.ts";
import { merged, type Traits } from "./properties.ts";
import { pick, type Selection } from "./selection.ts";
import { listed } from "./warnings.ts";

const readCount = numberReader({ min: 0, integer: true });
const readSize = numberReader({ above: 0 });
const readCells = listOf(readCount, "a list of cells");

function readPair(input: unknown): Point {
  const pair = listOf(readNumber, "[x, y]")(input);
  if (pair.length !== 2) throw expected("[x, y]", input);
  return [pair[0], pair[1]];
}

interface Project {
  readonly level: Level;
  readonly solid: Selection;
  /** Those of layers and entities, by uid. A level's own file has none. */
  readonly definitions: ReadonlyMap<number, Data>;
  /** What the level's fields give to all that is in it. */
  readonly traits: Traits;
}

const offsetOf = (layer: Data): Point => [layer.number("__pxTotalOffsetX", 0), layer.number("__pxTotalOffsetY", 0)];

const fieldsOf = (holder: Data, level: Level, owner: string): Traits =>
  level.properties.read(
    holder.children("fieldInstances").map((field) => [field.text("__identifier"), field.bag.__value]),
    owner,
  );

/** For each value of an IntGrid layer, its own name and then its group's. */
function namesOfValues(definition: Data | undefined): Map<number, string[]> {
  const groups = definition?.children("intGridValuesGroups") ?? [];
  const groupNames = new Map(groups.map((group) => [group.number("uid"), group.text("identifier")]));
  return new Map(
    definition
      ?.children("intGridValues")
      .map((value, i) => [
        value.number("value", i + 1),
        [value.text("identifier"), groupNames.get(value.number("groupUid", 0)) ?? ""],
      ]),
  );
}

function readIntGrid({ level, solid, definitions, traits }: Project, layer: Data, name: string, isChosen: boolean) {
  const names = namesOfValues(definitions.get(layer.number("layerDefUid", -1)));
  const [columns, size, [left, top]] = [
    layer.read("__cWid", readCount),
    layer.read("__gridSize", readSize),
    offsetOf(layer),
  ];
  const count = columns * layer.read("__cHei", readCount);
  const cells = layer.read("intGridCsv", (input) => {
    level.budget.spend("cells", count);
    const values = readCells(input);
    if (values.length !== count) throw new Fault(`expected ${count} cells, got ${values.length}`);
    return values;
  });
  // Values that have a name stay apart, so that a game can tell lava from rock.
  const areas = new Map<string, Ring[]>();
  const areaOfValue = new Map<number, Ring[]>();
  const used = new Set(cells);
  for (const value of new Set([...names.keys(), ...used])) {
    const [own = "", group = ""] = names.get(value) ?? [];
    const isSolid = solid.has(own, group, `${value}`) || isChosen || solid.isEmpty;
    if (value === 0 || !used.has(value)) continue;
    if (isSolid) {
      areas.set(own, areas.get(own) ?? []);
      areaOfValue.set(value, areas.get(own) as Ring[]);
    } else level.warnings.leaveOut('IntGrid values that "solid" does not name', `${name}: ${own || value}`);
  }
  forEachRun(
    cells,
    columns,
    (value) => areaOfValue.get(value),
    (rings, column, row, length) => {
      level.budget.spend("corners", 4);
      rings.push(cornersOf({ x: left + column * size, y: top + row * size, width: length * size, height: size }));
    },
  );
  const fixtures = Array.from(areas, ([name, rings]): Fixture => ({ name, shape: { kind: "area", rings } }));
  if (fixtures.length > 0) level.add({ name, source: layer, traits, fixtures });
}

function readEntity({ level, solid, definitions, ...project }: Project, layer: Data, entity: Data, isChosen: boolean) {
  const name = entity.text("__identifier");
  const definition = definitions.get(entity.number("defUid", -1));
  const [width, height] = ["width", "height"].map((key) => entity.number(key, definition?.number(key, 0) ?? 0));
  const [px, pivot, offset] = [entity.read("px", readPair), entity.read("__pivot", readPair, [0, 0]), offsetOf(layer)];
  const [x, y] = [width, height].map((side, i) => offset[i] + px[i] + (0.5 - pivot[i]) * side);
  const own = fieldsOf(entity, level, name);
  const isBody = solid.has(name) || isChosen || isPhysical(own);
  if (!isBody)
    level.warnings.add('Only the positions are kept of entities with no bodyType, which "solid" does not name', name);
  const form = definition?.text("renderMode") === "Ellipse" ? ellipse : box;
  const fixtures = isBody ? [{ shape: form({ x: -width / 2, y: -height / 2, width, height }) }] : [];
  level.add({ name, source: entity, pose: { x, y, angle: 0 }, traits: merged(project.traits, own), fixtures });
}

interface Entry {
  readonly data: Data;
  /** Its own, the same after its world's, and its iid. */
  readonly names: string[];
}

function levelsOf(root: Data): Entry[] {
  const entryOf = (data: Data, world: Data) => {
    const name = data.text("identifier");
    return { data, names: [name, `${world.text("identifier")}/${name}`, data.text("iid")] };
  };
  if (root.has("layerInstances")) return [entryOf(root, root)];
  const levels = [root, ...root.children("worlds")].flatMap((world) =>
    world.children("levels").map((data) => entryOf(data, world)),
  );
  if (levels.length === 0) throw root.error("the project has no levels");
  return levels;
}

/** A level with its layers, which may be in a file of its own. */
function loaded(data: Data, level: Level): Data {
  if (data.has("layerInstances") || !data.has("externalRelPath")) return data;
  const file = level.files.open(data, "externalRelPath", "level file");
  if (!isBag(file.json) || !file.json.layerInstances) throw data.error(`${show(file.path)} is not an LDtk level`);
  return new Data(file.json, file);
}

export function readLdtk(root: Data, level: Level, solid: Selection, wanted: string | undefined): Frame {
  const entries = levelsOf(root);
  const hasWorlds = root.children("worlds").length > 1;
  const levels = entries.map(({ names }) => names[hasWorlds ? 1 : 0]);
  if (wanted === undefined && levels.length > 1) {
    level.warnings.add(`Left out the other levels, which "level" picks: ${listed(levels.slice(1))}.`);
  }
  const data = loaded(
    (wanted === undefined ? entries[0] : pick("level", wanted, entries, ({ names }) => names)).data,
    level,
  );
  if (!data.has("layerInstances")) throw data.error("the level has neither layers nor a file of its own");
  const defined = root.has("defs") ? ["layers", "entities"].flatMap((key) => root.child("defs").children(key)) : [];
  const definitions = new Map(defined.map((definition) => [definition.number("uid"), definition]));
  // What the project defines may be asked for in a level that has none of it.
  for (const definition of defined) solid.has(definition.text("identifier"));
  const project = { level, solid, definitions, traits: fieldsOf(data, level, data.text("identifier")) };

  // They are listed from the top down.
  for (const layer of data.children("layerInstances").reverse()) {
    const [type, name] = [layer.text("__type"), layer.text("__identifier")];
    const isChosen = solid.has(name);
    const tiles = [...layer.children("gridTiles"), ...(type === "IntGrid" ? [] : layer.children("autoLayerTiles"))];
    if (type === "IntGrid") layer.within(() => readIntGrid(project, layer, name, isChosen));
    for (const entity of layer.children("entityInstances")) readEntity(project, layer, entity, isChosen);
    if (tiles.length === 0) continue;
    if (isChosen) {
      const [size, [left, top]] = [layer.read("__gridSize", readSize), offsetOf(layer)];
      const corners = tiles.map((tile) => tile.read("px", readPair));
      const rings = corners.map(([x, y]) => cornersOf({ x: left + x, y: top + y, width: size, height: size }));
      level.add({ name, source: layer, traits: project.traits, fixtures: [{ shape: { kind: "area", rings } }] });
    } else level.warnings.leaveOut('tile layers that "solid" does not name', name);
  }
  solid.checkAllSeen("layer, value or entity");
  const page = { x: 0, y: 0, width: data.number("pxWid", 0), height: data.number("pxHei", 0) };
  return { ...PIXELS, name: data.text("identifier"), page, levels };
}
