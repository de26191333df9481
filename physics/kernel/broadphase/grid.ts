// A grid of the awake shapes' boxes. Each box is filed once, by its centre, on the level whose cells suit its size, and the entries are
// sorted by cell, so that a row of cells is one run of memory, tested four boxes at a time. Each level wraps round at
// its edges, which is why a far-away body costs nothing.
import { awakeBodies, bodies } from "../world/body.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { colliderOf, Shape, ShapeKind, shapes } from "../world/shape.ts";
import { NONE } from "../world/world.ts";
import { halfSizeOf, outwards, probeFor } from "./box.ts";
import { filterKey } from "./filter.ts";
import { survey, takeSurvey } from "./survey.ts";

const LEVELS = 10;
const LEVEL_RATIO: f32 = 3;
/** A level with no more boxes than this is one cell. */
const FEW = 32;
/** A margin with which the first level takes every finite box. */
const ONE_LEVEL: f32 = 1e30;
/** A search reads this many entries at a time, even past the last. */
const OVERRUN = 4;

@unmanaged
class Level {
  /** No box reaches further than this out of its cell. */
  margin: f32;
  cellsPerUnit: f32;
  columns: i32;
  rows: i32;
  firstCell: i32;
  population: i32;
}

const levels = changetype<List<Level>>(memory.data(LIST));
/** Each cell's first entry. After the last cell come the strays: boxes that are new or have outgrown their cell. */
const starts = changetype<Numbers<i32>>(memory.data(LIST));

@unmanaged
export class Entry {
  /** The box, as `outwards` gives it. */
  sides: v128;
  shape: i32;
  /** The body's `filterKey`. */
  owner: i32;
}

const ENTRY = offsetof<Entry>();

export const entries = changetype<List<Entry>>(memory.data(LIST));
/** Right after `fileAll`, each entry's cell. */
const homes = changetype<Numbers<i32>>(memory.data(LIST));
/** The entries that the last search found. */
export const found = changetype<Numbers<i32>>(memory.data(LIST));
/** After `findAllOverlaps`, the entry that found each one. */
export const finders = changetype<Numbers<i32>>(memory.data(LIST));

export function boxOf(entry: i32): v128 {
  return outwards(entries.at(entry).sides);
}

function writeBox(entry: i32, box: v128): void {
  entries.at(entry).sides = outwards(box);
}

// @inline
function writeEntry(entry: i32, slot: i32, shape: Shape): void {
  shape.entry = entry;
  writeBox(entry, shape.box);
  entries.at(entry).shape = slot;
  entries.at(entry).owner = filterKey(shape.body);
}

/** The column and row of two points. Rows run across the scene's short side, so that neighbours stay close in memory. */
// @inline
function cellsOf(level: Level, points: v128): v128 {
  const turned = survey.wide ? v128.shuffle<f32>(points, points, 1, 0, 3, 2) : points;
  return i32x4.trunc_sat_f32x4_s(f32x4.floor(f32x4.mul(turned, f32x4.splat(level.cellsPerUnit))));
}

/** The lowest and highest cells whose boxes can overlap this one. */
// @inline
function cellsAround(level: Level, box: v128): v128 {
  return cellsOf(level, f32x4.add(box, f32x4.mul(f32x4.splat(level.margin), f32x4(-1, -1, 1, 1))));
}

// @inline
function cellIndex(level: Level, x: i32, y: i32): i32 {
  return level.firstCell + (y & (level.rows - 1)) * level.columns + (x & (level.columns - 1));
}

/** The shapes that `fileAll` files. */
export const awakeShapes = changetype<Numbers<i32>>(memory.data(LIST));

export function listAwakeShapes(): void {
  awakeShapes.length = 0;
  for (let index = 0; index < awakeBodies.length; index++) {
    for (let slot = bodies.at(awakeBodies.get(index)).firstShape; slot !== NONE; slot = shapes.at(slot).next) {
      if (shapes.at(slot).kind !== ShapeKind.Plane) awakeShapes.push(slot);
    }
  }
}

/** Files the listed shapes by their present boxes. */
export function fileAll(): void {
  const count = awakeShapes.length;
  if (count > FEW) takeSurvey(awakeShapes);
  else survey.margin = ONE_LEVEL;
  levels.resize(LEVELS);
  for (let index = 0, margin = survey.margin; index < LEVELS; index++, margin *= LEVEL_RATIO) {
    levels.at(index).margin = margin;
    levels.at(index).cellsPerUnit = 0.5 / margin;
    levels.at(index).population = 0;
  }
  for (let index = 0; index < count; index++) chooseCell(shapes.at(awakeShapes.get(index)));
  while (levels.length > 0 && levels.at(levels.length - 1).population === 0) levels.length--;
  const cells = layOutLevels();

  // A counting sort. Each count becomes its cell's end, and then counts down to its start.
  starts.zeros(cells + 1);
  for (let index = 0; index < count; index++) {
    const shape = shapes.at(awakeShapes.get(index));
    shape.entry = cellIndex(levels.at(shape.level), shape.cellX, shape.cellY);
    starts.set(shape.entry, starts.get(shape.entry) + 1);
  }
  for (let cell = 0, sum = 0; cell <= cells; cell++) {
    sum += starts.get(cell);
    starts.set(cell, sum);
  }
  entries.reserve(count + OVERRUN);
  entries.length = count;
  homes.reserve(count);
  for (let index = count - 1; index >= 0; index--) {
    const slot = awakeShapes.get(index);
    const shape = shapes.at(slot);
    const entry = starts.get(shape.entry) - 1;
    starts.set(shape.entry, entry);
    homes.set(entry, shape.entry);
    writeEntry(entry, slot, shape);
  }
  awakeShapes.length = 0;
}

function chooseCell(shape: Shape): void {
  const box = shape.box;
  const halfSize = halfSizeOf(box);
  let index = 0;
  while (index < LEVELS - 1 && halfSize > levels.at(index).margin) index++;
  const level = levels.at(index);
  const cell = cellsOf(level, f32x4.mul(f32x4.add(box, v128.shuffle<f32>(box, box, 2, 3, 0, 1)), f32x4.splat(0.5)));
  level.population++;
  shape.level = <u8>index;
  shape.cellX = i32x4.extract_lane(cell, 0);
  shape.cellY = i32x4.extract_lane(cell, 1);
}

/** Gives each level about two cells a box, in the proportions of the scene. Returns the number of cells. */
function layOutLevels(): i32 {
  let cells = 0;
  for (let index = 0; index < levels.length; index++) {
    const level = levels.at(index);
    const wanted = level.population <= FEW || index === LEVELS - 1 ? 1 : 2 * level.population;
    level.columns = 1;
    level.rows = 1;
    while (level.columns * level.rows < wanted) {
      if (survey.shortSide * <f32>level.rows >= survey.longSide * <f32>level.columns) level.columns *= 2;
      else level.rows *= 2;
    }
    level.firstCell = cells;
    cells += level.columns * level.rows;
  }
  return cells;
}

export function unfile(shape: Shape): void {
  if (shape.entry !== NONE) writeBox(shape.entry, f32x4.splat(NaN));
  shape.entry = NONE;
}

/** Files a shape whose box is new or has grown. */
export function refile(slot: i32, shape: Shape): void {
  const firstStray = starts.length > 0 ? starts.get(starts.length - 1) : 0;
  if (shape.entry >= firstStray || (shape.entry !== NONE && fitsItsCell(shape))) {
    writeBox(shape.entry, shape.box);
    return;
  }
  unfile(shape);
  entries.reserve(entries.length + 1 + OVERRUN);
  writeEntry(entries.length++, slot, shape);
}

function fitsItsCell(shape: Shape): bool {
  const box = shape.box;
  const inner = cellsAround(levels.at(shape.level), v128.shuffle<f32>(box, box, 2, 3, 0, 1));
  const fitsX = i32x4.extract_lane(inner, 0) <= shape.cellX && shape.cellX <= i32x4.extract_lane(inner, 2);
  return fitsX && i32x4.extract_lane(inner, 1) <= shape.cellY && shape.cellY <= i32x4.extract_lane(inner, 3);
}

/** Every search reads all the strays, and filing afresh costs a pass over all the boxes. This balances the two. */
export function hasTooManyStrays(): bool {
  const strays = entries.length - starts.get(starts.length - 1);
  return strays > 32 && strays > (4 * entries.length) / strays;
}

/** For each 4-bit mask, the positions of its set bits. */
const SET_BITS = memory.data<u8>([
  0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 1, 2, 0, 0, 0, 1, 2, 0, 3, 0, 0, 0, 0, 3, 0,
  0, 1, 3, 0, 0, 0, 1, 3, 0, 2, 3, 0, 0, 0, 2, 3, 0, 1, 2, 3, 0, 0, 1, 2, 3,
]);

/** Appends the overlapping entries of one level, from entry `least` on, to `found`, which must have the room. */
function searchLevel(level: Level, box: v128, least: i32): void {
  const cells = cellsAround(level, box);
  const probe = probeFor(box);
  const columns = level.columns;
  const x = i32x4.extract_lane(cells, 0);
  const y = i32x4.extract_lane(cells, 1);
  const first = x & (columns - 1);
  const end = first + <i32>min<u32>(i32x4.extract_lane(cells, 2) - x, columns - 1) + 1;
  const lastRow = <i32>min<u32>(i32x4.extract_lane(cells, 3) - y, level.rows - 1);
  for (let row = 0; row <= lastRow; row++) {
    const base = cellIndex(level, 0, y + row);
    searchRun(max(least, starts.get(base + first)), starts.get(base + min(end, columns)), probe);
    if (end > columns) searchRun(max(least, starts.get(base)), starts.get(base + end - columns), probe);
  }
}

/** Searches an entry's own level for the later entries. Away from the level's edges, they are in two known runs. */
// @inline
function searchOnwards(level: Level, entry: i32, box: v128): void {
  const home = homes.get(entry);
  const columns = level.columns;
  const column = (home - level.firstCell) & (columns - 1);
  const inner = home - level.firstCell >= columns && home - level.firstCell < (level.rows - 1) * columns;
  if (inner && column > 0 && column < columns - 1) {
    searchRun(entry + 1, starts.get(home + 2), probeFor(box));
    searchRun(starts.get(home + columns - 1), starts.get(home + columns + 2), probeFor(box));
  } else searchLevel(level, box, entry + 1);
}

/** While `findAllOverlaps` runs: the entry that searches, and the layers of each block of entries. */
let searcher = NONE;
const blockLayers = changetype<Numbers<u32>>(memory.data(LIST));
const BLOCK = 32;

// @inline
function searchRun(from: i32, to: i32, probe: v128): void {
  if (to - from > 2 * BLOCK && searcher !== NONE) searchBlocks(from, to, probe);
  else testRun(from, to, probe);
}

/** Shapes that cannot collide may be heaped in one cell by the thousand. Their layers rule out whole blocks. */
function searchBlocks(from: i32, to: i32, probe: v128): void {
  if (blockLayers.length === 0) {
    blockLayers.zeros(entries.length / BLOCK + 1);
    for (let entry = 0; entry < entries.length; entry++) {
      blockLayers.set(entry / BLOCK, blockLayers.get(entry / BLOCK) | colliderOf(entries.at(entry).shape).layer);
    }
  }
  const mask = colliderOf(entries.at(searcher).shape).mask;
  for (let block = from / BLOCK; block * BLOCK < to; block++) {
    if ((blockLayers.get(block) & mask) !== 0) testRun(max(from, block * BLOCK), min(to, (block + 1) * BLOCK), probe);
  }
}

/** Tests a run of entries four at a time, without a branch on the outcome. */
// @inline
function testRun(from: i32, to: i32, probe: v128): void {
  let count = found.length;
  let entry = from;
  do {
    const sides = changetype<usize>(entries.at(entry));
    const low = i16x8.narrow_i32x4_s(f32x4.ge(v128.load(sides), probe), f32x4.ge(v128.load(sides, ENTRY), probe));
    const high = i16x8.narrow_i32x4_s(
      f32x4.ge(v128.load(sides, 2 * ENTRY), probe),
      f32x4.ge(v128.load(sides, 3 * ENTRY), probe),
    );
    const overlaps = i32x4.eq(i8x16.narrow_i16x8_s(low, high), i32x4.splat(-1));
    const mask = i32x4.bitmask(overlaps) & ((1 << min(max(to - entry, 0), 4)) - 1);
    const lanes = i32x4.extend_low_i16x8_u(v128.load8x8_u(SET_BITS + 4 * mask));
    v128.store(found.address(count), i32x4.add(i32x4.splat(entry), lanes));
    count += popcnt(mask);
    entry += 4;
  } while (entry < to);
  found.length = count;
}

/** Fills `found` with the entries that overlap a box. */
export function findOverlaps(box: v128): void {
  found.length = 0;
  found.reserve(entries.length + 4);
  for (let index = 0; index < levels.length; index++) {
    if (levels.at(index).population > 0) searchLevel(levels.at(index), box, 0);
  }
  searchRun(starts.get(starts.length - 1), entries.length, probeFor(box));
}

/** Fills `found` and `finders` with every overlapping pair, once. Call it right after `fileAll`. */
export function findAllOverlaps(): void {
  found.length = 0;
  finders.length = 0;
  for (let own = 0, entry = 0; own < levels.length; own++) {
    for (const end = entry + levels.at(own).population; entry < end; entry++) {
      searcher = entry;
      const box = boxOf(entry);
      const before = found.length;
      found.reserve(before + entries.length + 4);
      searchOnwards(levels.at(own), entry, box);
      // Large boxes look for small ones, as there are fewer of them to do the looking.
      for (let index = 0; index < own; index++) {
        if (levels.at(index).population > 0) searchLevel(levels.at(index), box, 0);
      }
      finders.reserve(found.length + 4);
      v128.store(finders.address(before), i32x4.splat(entry));
      for (let at = before + 4; at < found.length; at += 4) v128.store(finders.address(at), i32x4.splat(entry));
      finders.length = found.length;
    }
  }
  searcher = NONE;
  blockLayers.length = 0;
}
