// Values that no loaded plugin understands are set aside, so that the rest of the scene runs, and put back to be saved.
import type { Plugin } from "../../../api/plugin.ts";
import type { EntityInput } from "../../../components/schema.ts";
import { engine } from "../../../systems/index.ts";
import { createSimulation, type Scene, type Simulation } from "../../index.ts";
import { Catalog } from "../../scene/catalog.ts";
import { MIDDLE_COPY } from "../../scene/component.ts";
import type { EntityReader } from "../../scene/entity.ts";
import { CaromError, type Path } from "../../scene/error.ts";
import { type Bag, Fault, isBag, publishing } from "../../scene/fault.ts";
import { fold } from "../../scene/names.ts";
import { readScene } from "../../scene/scene.ts";
import { numbered, resolve, variationKey } from "../../scene/variation.ts";

/** A value that is set aside. */
export interface Held {
  /** From the top of its entity, or of the scene. */
  readonly path: Path;
  readonly value: unknown;
  /** Where the fault is, which may be inside the value. */
  readonly at: string;
  readonly reason: string;
  /** Nothing loaded has its name. Otherwise the code knows it, and rejects it. */
  readonly isUnknown: boolean;
}

export interface Split {
  /** What loads. */
  readonly live: Scene;
  /** What is set aside from outside the entities. */
  readonly held: readonly Held[];
  /** And from each item of `entities`, by its place. */
  readonly heldOf: ReadonlyMap<number, readonly Held[]>;
}

/** The keys of a scene that can depend on code, each with how deep into it a value can be set aside. */
const DEPENDS_ON_CODE = { plugins: 2, order: 2, controls: 2, featured: 2, plot: 1, settings: 3, presets: 3 };
/** Each fault that shows only in the whole scene costs a reading of it. */
const MAX_LATE_FAULTS = 50;

/** A key as the bag spells it. */
export const keyIn = (bag: object, key: string): string | undefined =>
  Object.hasOwn(bag, key) ? key : Object.keys(bag).find((other) => fold(other) === fold(key));

const omit = (bag: Bag, key: string) => Object.fromEntries(Object.entries(bag).filter(([other]) => other !== key));

type Taken = { readonly rest: unknown; readonly path: Path; readonly value: unknown };

/** Takes out the deepest value on a path that can go alone. An item leaves a list only if `fromLists`. */
function take(root: unknown, [step, ...further]: Path, fromLists: boolean): Taken | undefined {
  if (Array.isArray(root) && typeof step === "number" && fromLists)
    return { rest: root.toSpliced(step, 1), path: [step], value: root[step] };
  const key = isBag(root) && typeof step === "string" && !variationKey(root) ? keyIn(root, step) : undefined;
  if (key === undefined) return undefined;
  const bag = root as Bag;
  const inner = take(bag[key], further, fromLists);
  if (!inner) return { rest: omit(bag, key), path: [key], value: bag[key] };
  return { rest: { ...bag, [key]: inner.rest }, path: [key, ...inner.path], value: inner.value };
}

function put(root: unknown, [step, ...further]: Path, value: unknown): unknown {
  if (typeof step === "number") return ((root ?? []) as unknown[]).toSpliced(step, 0, value);
  const bag = typeof root === "string" ? { preset: root } : isBag(root) ? root : {};
  const key = keyIn(bag, step);
  return { ...bag, [key ?? step]: further.length > 0 ? put(key && bag[key], further, value) : value };
}

/** An entity or scene with its values back in their places. */
export const merged = <T>(live: T, held: readonly Held[]): T =>
  held.reduceRight((whole, { path, value }) => put(whole, path, value) as T, live);

/** A value of a pattern as one of its copies has it. Chance is left for the entity that is written out. */
export function ofCopy(value: unknown, index: number, count: number): unknown {
  if (typeof value === "string") return resolve(numbered(value), { ...MIDDLE_COPY, index, count });
  if (Array.isArray(value)) return value.map((item) => ofCopy(item, index, count));
  if (!isBag(value)) return value;
  const key = variationKey(value) ?? "";
  const items = value[key] as number[];
  const share = index / Math.max(1, count - 1);
  if (fold(key) === "cycle") return items[index % items.length];
  if (fold(key) === "ramp") return items[0] * (1 - share) + items[1] * share;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, ofCopy(item, index, count)]));
}

function heldFor({ path, value }: Taken, at: Path, { message, inKey }: Fault): Held {
  return {
    path,
    value,
    at: at.join("."),
    reason: message,
    isUnknown: inKey || /^unknown |needs the plugin/.test(message),
  };
}

function faultOf(read: () => unknown): Fault | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

class Splitter {
  private readonly catalog: Catalog;
  private readonly held: Held[] = [];
  private readonly heldOf = new Map<number, Held[]>();
  /** By key. Wording a fault is slow, and thousands of entities may have the same one. */
  private readonly strangers = new Map<string, Fault>();
  private rest: Scene;
  private entities: EntityInput[];

  constructor(scene: Scene, plugins: readonly Plugin[]) {
    const key = keyIn(scene, "entities") ?? "entities";
    const entities = (scene as Bag)[key] ?? [];
    this.catalog = new Catalog(engine, plugins);
    this.rest = omit(scene as Bag, key);
    this.entities = Array.isArray(entities) ? [...entities] : (entities as never);
  }

  split(): Split {
    const { catalog, entities, held, heldOf } = this;
    let reader: EntityReader | undefined;
    for (let late = 0; ; ) {
      const live = { ...this.rest, entities };
      const fault = faultOf(() => readScene(catalog, live));
      if (!fault) return { live, held, heldOf };
      const [top, place, ...inside] = fault.path;
      if (top !== "entities") this.holdFromScene(fault);
      else if (typeof place !== "number" || ++late > MAX_LATE_FAULTS) throw fault;
      else if (reader) {
        if (!this.holdFromEntity(place, inside, fault)) throw fault;
      } else {
        const presets = (this.rest as Bag)[keyIn(this.rest, "presets") ?? "presets"];
        reader = readScene(catalog, { presets }).reader;
        for (const each of entities.keys()) this.sift(reader, each);
      }
    }
  }

  private holdFromScene(fault: Fault): void {
    const top = fold(String(fault.path[0]));
    const depth = Object.hasOwn(DEPENDS_ON_CODE, top) ? DEPENDS_ON_CODE[top as keyof typeof DEPENDS_ON_CODE] : Infinity;
    const taken = depth < Infinity && fault.path.length > 1 && take(this.rest, fault.path.slice(0, depth), true);
    if (!taken) throw fault;
    this.rest = taken.rest as Scene;
    this.held.push(heldFor(taken, fault.path, fault));
  }

  private holdFromEntity(place: number, path: Path, fault: Fault): boolean {
    const taken = !["name", "repeat"].includes(fold(String(path[0]))) && take(this.entities[place], path, false);
    if (!taken) return false;
    this.entities[place] = taken.rest as EntityInput;
    this.heldOf.set(place, [...(this.heldOf.get(place) ?? []), heldFor(taken, path, fault)]);
    return true;
  }

  /** Sets aside what can be seen to be wrong with an entity on its own. */
  private sift(reader: EntityReader, place: number): void {
    for (;;) {
      const entity = this.entities[place];
      const stranger = Object.keys(entity ?? {}).find((key) => this.strangers.has(key));
      const fault =
        stranger === undefined
          ? faultOf(() => reader.resolve(reader.read(entity, true), MIDDLE_COPY))
          : this.strangers.get(stranger);
      if (!fault || !this.holdFromEntity(place, fault.path, fault)) return;
      if (fault.path.length === 1 && fault.message.startsWith("unknown component"))
        this.strangers.set(fault.path[0] as string, fault);
    }
  }
}

/** Loads as much of a scene as these plugins can run. It throws only for a fault that no code could mend. */
export function loadLeniently(scene: Scene, plugins: readonly Plugin[]): Split & { readonly sim: Simulation } {
  try {
    return { sim: createSimulation(scene, { plugins }), live: scene, held: [], heldOf: new Map() };
  } catch (error) {
    if (!(error instanceof CaromError) || !isBag(scene)) throw error;
  }
  const split = publishing(() => new Splitter(scene, plugins).split());
  return { ...split, sim: createSimulation(split.live, { plugins }) };
}
