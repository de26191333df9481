// From a scene's list to the entities that it makes: patterns expanded, names given and references checked.
import type { Point } from "../../components/schema.ts";
import { type Instance, instanceIn, writeComponent } from "./component.ts";
import { type EntityReader, type Patch, varies } from "./entity.ts";
import { Fault, show, under } from "./fault.ts";
import { MAX_BYTES, MAX_ENTITIES, tooManyEntities } from "./limits.ts";
import { Random } from "./random.ts";
import { link, type Population } from "./references.ts";
import { copiesIn, offsetsOf } from "./repeat.ts";
import { readNumber, readPoint } from "./values.ts";
import { jsonOf, numbered, resolve, Varied, variationKey } from "./variation.ts";

export interface Draft {
  name: string;
  readonly instances: Instance[];
}

export const generatedName = (count: number): string => `entity-${count}`;

function shiftWorldPoints(instance: Instance, [dx, dy]: Point): Instance {
  if (!instance.worldPoints) return instance;
  const row = instance.row.slice();
  for (const [slot] of instance.worldPoints) {
    const [x, y] = row[slot] as Point;
    row[slot] = readPoint([x + dx, y + dy]);
  }
  return { ...instance, row };
}

/** Moves a copy's position and world points. One that has neither gains a position. */
function shift(reader: EntityReader, instances: Instance[], offset: Point): void {
  for (let i = 0; i < instances.length; i++) instances[i] = shiftWorldPoints(instances[i], offset);
  const { layout } = reader.catalog.components.need("position");
  const place = instances.findIndex((instance) => instance.layout === layout);
  if (place < 0 && instances.some(({ worldPoints }) => worldPoints)) return;
  const row = (instances[place]?.row ?? layout.defaults).slice();
  row[0] = readNumber((row[0] as number) + offset[0]);
  row[1] = readNumber((row[1] as number) + offset[1]);
  instances[place < 0 ? instances.length : place] = { layout, row, preset: undefined };
}

/** A name that is still to be generated is left empty. */
function copiesOf(reader: EntityReader, patch: Patch, random: () => number): Draft[] {
  const { name = "", repeat } = patch;
  if (!repeat) return [{ name, instances: reader.resolve(patch, { index: 0, count: 1, random }) }];
  const naming = name && (numbered(name) instanceof Varied ? numbered(name) : numbered(`${name}-{n}`));
  const drafts: Draft[] = [];
  let shared: (Instance | undefined)[] | undefined;
  for (const offset of offsetsOf(repeat)) {
    const copy = { index: drafts.length, count: copiesIn(repeat), random };
    const instances = reader.resolve(patch, copy, undefined, shared);
    shared ??= patch.changes.map(({ change }, place) => (varies(change) ? undefined : instances[place]));
    if (repeat.step || repeat.rowStep) shift(reader, instances, offset);
    drafts.push({ name: resolve(naming, copy), instances });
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

/** The length of the text and points in some JSON, of which `pick` and `cycle` take one option. */
function bulkOf(json: unknown): number {
  if (typeof json !== "object" || json === null) return typeof json === "string" ? json.length : 2;
  const key = variationKey(json);
  const sizes = Object.values(key ? (json as Record<string, unknown[]>)[key] : json).map(bulkOf);
  return sizes.reduce((a, b) => (key ? Math.max(a, b) : a + b), 0);
}

/** What every copy must make and check for itself, because it cannot share it with the others. */
const unsharedLength = ({ name = "", changes }: Patch): number =>
  changes.reduce((sum, { change }) => sum + (varies(change) ? bulkOf(jsonOf(change, writeComponent)) : 0), name.length);

export function expand(reader: EntityReader, patches: readonly Patch[], seed: number) {
  let total = 0;
  let length = 0;
  forEach(patches, (patch) => {
    const copies = patch.repeat ? copiesIn(patch.repeat) : 1;
    total += copies;
    if (copies > 1) length += copies * unsharedLength(patch);
    if (length > MAX_BYTES) throw new Fault("written out, the patterns would be over the limit of 64 MB");
    if (total > MAX_ENTITIES) throw tooManyEntities();
  });
  // Not the world's stream, so that a scene runs the same with its patterns written out.
  const random = new Random(seed, 1);
  const next = () => random.next();
  const groups: Draft[][] = [];
  const named = new Map<string, Draft>();
  forEach(patches, (patch, place) => {
    groups.push(copiesOf(reader, patch, next));
    for (const draft of groups[place]) {
      const twin = named.get(draft.name);
      if (twin) {
        const first = groups.findIndex((group) => group.includes(twin));
        throw under(new Fault(`duplicate name: ${show(draft.name)} is taken by entities[${first}]`), "name");
      }
      if (draft.name) named.set(draft.name, draft);
    }
  });
  let generated = 0;
  forEach(groups, (group) => {
    for (const draft of group) {
      if (draft.name) continue;
      do draft.name = generatedName(++generated);
      while (named.has(draft.name));
      named.set(draft.name, draft);
    }
  });
  const names: Population = {
    has: (name) => named.has(name),
    keys: () => named.keys(),
    baseOf: (name) => (layout) => instanceIn(named.get(name)?.instances ?? [], layout),
  };
  forEach(groups, (group) => {
    for (const { name, instances } of group) link(reader, names, name, instances);
  });
  return { drafts: groups.flat(), names, generated };
}
