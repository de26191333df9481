// From a scene's list to the entities that it makes: patterns expanded, names given and references checked.
import { Random } from "../core/random.ts";
import { type EntityReader, type Patch, varies } from "./entity.ts";
import { Fault, show, under } from "./fault.ts";
import { MOST_BYTES, MOST_ENTITIES, tooManyEntities } from "./limits.ts";
import { suggestion } from "./names.ts";
import { type Piece, writePart } from "./part.ts";
import { copiesIn, offsetsOf } from "./repeat.ts";
import { readNumber } from "./values.ts";
import { jsonOf, numbered, settle, Varied, variationKey } from "./variation.ts";

export interface Draft {
  name: string;
  readonly pieces: Piece[];
}

interface Population {
  has(name: string): boolean;
  keys(): Iterable<string>;
}

export const generatedName = (count: number): string => `entity-${count}`;

export const noSuchEntity = (name: string, names: Iterable<string>): Fault =>
  new Fault(`no entity is named ${show(name)}.${suggestion(name, names)}`);

export function checkReferences({ layout, row }: Piece, names: Population, self?: string): void {
  for (const slot of layout.references) {
    const target = row[slot] as string | null;
    if (target === null || target === self || names.has(target)) continue;
    throw under(noSuchEntity(target, names.keys()), layout.name, layout.fields[slot]);
  }
}

function shift(reader: EntityReader, pieces: Piece[], offset: readonly number[]): void {
  const { layout } = reader.catalog.components.need("position");
  const place = pieces.findIndex((piece) => piece.layout === layout);
  const row = (pieces[place]?.row ?? layout.defaults).slice();
  row[0] = readNumber((row[0] as number) + offset[0]);
  row[1] = readNumber((row[1] as number) + offset[1]);
  pieces[place < 0 ? pieces.length : place] = { layout, row, preset: undefined };
}

/** A name that is still to be generated is left empty. */
function copiesOf(reader: EntityReader, patch: Patch, random: () => number): Draft[] {
  const { name = "", repeat } = patch;
  if (!repeat) return [{ name, pieces: reader.settle(patch, { index: 0, count: 1, random }) }];
  const naming = name && (numbered(name) instanceof Varied ? numbered(name) : numbered(`${name}-{n}`));
  const drafts: Draft[] = [];
  let shared: (Piece | undefined)[] | undefined;
  for (const offset of offsetsOf(repeat)) {
    const copy = { index: drafts.length, count: copiesIn(repeat), random };
    const pieces = reader.settle(patch, copy, undefined, shared);
    shared ??= patch.parts.map(({ part }, place) => (varies(part) ? undefined : pieces[place]));
    if (repeat.step || repeat.rowStep) shift(reader, pieces, offset);
    drafts.push({ name: settle(naming, copy), pieces });
  }
  return drafts;
}

function forEach<T>(items: readonly T[], visit: (item: T, place: number) => void): void {
  let place = 0;
  try {
    for (; place < items.length; place++) visit(items[place], place);
  } catch (error) {
    throw under(error, "entities", place);
  }
}

/** The length of the text and points in a piece of JSON, of which `pick` and `cycle` take one option. */
function bulkOf(json: unknown): number {
  if (typeof json !== "object" || json === null) return typeof json === "string" ? json.length : 2;
  const key = variationKey(json);
  const sizes = Object.values(key ? (json as Record<string, unknown[]>)[key] : json).map(bulkOf);
  return sizes.reduce((a, b) => (key ? Math.max(a, b) : a + b), 0);
}

/** What every copy must make and check for itself, because it cannot share it with the others. */
const unsharedLength = ({ name = "", parts }: Patch): number =>
  parts.reduce((sum, { part }) => sum + (varies(part) ? bulkOf(jsonOf(part, writePart)) : 0), name.length);

export function expand(reader: EntityReader, patches: readonly Patch[], seed: number) {
  let total = 0;
  let length = 0;
  forEach(patches, (patch) => {
    const copies = patch.repeat ? copiesIn(patch.repeat) : 1;
    total += copies;
    if (copies > 1) length += copies * unsharedLength(patch);
    if (length > MOST_BYTES) throw new Fault("written out, the patterns would be over the limit of 64 MB");
    if (total > MOST_ENTITIES) throw tooManyEntities();
  });
  // Not the world's stream, so that a scene runs the same with its patterns written out.
  const random = new Random(seed, 1);
  const next = () => random.next();
  const groups: Draft[][] = [];
  const names = new Map<string, number>();
  forEach(patches, (patch, place) => {
    groups.push(copiesOf(reader, patch, next));
    for (const { name } of groups[place]) {
      if (names.has(name)) {
        throw under(new Fault(`duplicate name: ${show(name)} is taken by entities[${names.get(name)}]`), "name");
      }
      if (name) names.set(name, place);
    }
  });
  let generated = 0;
  forEach(groups, (group, place) => {
    for (const draft of group) {
      if (draft.name) continue;
      do draft.name = generatedName(++generated);
      while (names.has(draft.name));
      names.set(draft.name, place);
    }
  });
  forEach(groups, (group) => {
    for (const { pieces } of group) for (const piece of pieces) checkReferences(piece, names);
  });
  return { drafts: groups.flat(), names, generated };
}
