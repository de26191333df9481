// Fields that name another entity: that it exists and will do, and the points that are stored in its frame.
import { math } from "../../api/math.ts";
import type { Point } from "../../components/schema.ts";
import { type Instance, instanceIn } from "./component.ts";
import type { Base, EntityReader } from "./entity.ts";
import { expected, Fault, show, under } from "./fault.ts";
import { suggestion } from "./names.ts";
import { readPoint } from "./values.ts";

/** The entities that a reference may name. */
export interface Population {
  has(name: string): boolean;
  keys(): Iterable<string>;
  baseOf(name: string): Base;
}

export const noSuchEntity = (name: string, names: Iterable<string>): Fault =>
  new Fault(`no entity is named ${show(name)}.${suggestion(name, names)}`);

export function checkReferences({ layout, row }: Instance, names: Population, self?: string): void {
  for (const slot of layout.references) {
    const target = row[slot] as string | null;
    if (target === null || target === self || names.has(target)) continue;
    throw under(noSuchEntity(target, names.keys()), layout.name, layout.fields[slot]);
  }
}

/** Asks the engine whether the entity that one field names is of the right kind. */
export function checkKind(
  reader: EntityReader,
  { layout, row }: Instance,
  slot: number,
  holder: Base,
  named: Base,
): void {
  const { field } = layout.codecs[slot];
  const wanted = reader.catalog.engine.checkReference(field, reader.valuesOf(holder), reader.valuesOf(named));
  if (wanted) throw under(expected(wanted, row[slot]), layout.name, layout.fields[slot]);
}

function toLocal(reader: EntityReader, point: Point, frame: Base): Point {
  const pose = frame(reader.catalog.components.need("position").layout);
  if (!pose) return point;
  const [x, y, angle] = pose.row as number[];
  const [dx, dy, cos, sin] = [point[0] - x, point[1] - y, math.cos(angle), math.sin(angle)];
  return readPoint([cos * dx + sin * dy, cos * dy - sin * dx]);
}

/** Checks the references in an entity's new components, and converts their world points. `base` is what else it has. */
export function link(
  reader: EntityReader,
  names: Population,
  self: string | undefined,
  instances: Instance[],
  base?: Base,
): void {
  for (let place = 0; place < instances.length; place++) {
    const instance = instances[place];
    const { layout, row, preset, worldPoints } = instance;
    if (layout.references.length === 0) continue;
    checkReferences(instance, names, self);
    const own: Base = (other) => instanceIn(instances, other) ?? base?.(other);
    const named = (slot: number) => (row[slot] === self ? own : names.baseOf(row[slot] as string));
    for (const slot of layout.references) if (row[slot] !== null) checkKind(reader, instance, slot, own, named(slot));
    if (!worldPoints) continue;
    const local = row.slice();
    for (const [slot, frame] of worldPoints) {
      if (row[frame] !== null) local[slot] = toLocal(reader, row[slot] as Point, named(frame));
    }
    instances[place] = { layout, row: local, preset };
  }
}
