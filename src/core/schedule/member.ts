// A plugin that is present in a world, with its settings and state.
import type { Plugin } from "../../../api/plugin.ts";
import type { KnownPlugin } from "../../scene/catalog.ts";
import { type Bag, isBag } from "../../scene/fault.ts";
import type { Row } from "../../scene/layout.ts";
import { differences } from "../../scene/write.ts";
import { copyState } from "./copy.ts";

export class Member {
  readonly known: KnownPlugin;
  /** What its systems get. One object serves every call. */
  readonly context: { params: Bag; state: unknown; dt: number };
  row: Readonly<Row> = [];
  /** Its parameters and `enabled`. */
  settings: Bag = {};
  #changed: Bag | undefined;

  constructor(known: KnownPlugin, row: Readonly<Row>, state: unknown = freshState(known.plugin)) {
    this.known = known;
    this.context = { params: {}, state, dt: 0 };
    this.configure(row);
  }

  get enabled(): boolean {
    return this.row[0] === 1;
  }

  /** The settings that differ from their defaults. */
  get changedSettings(): Bag {
    this.#changed ??= differences(this.known.layout, this.row);
    return this.#changed;
  }

  configure(row: Readonly<Row>): void {
    this.#changed = undefined;
    this.row = row;
    this.settings = Object.freeze(this.known.layout.values(row));
    const { enabled: _, ...params } = this.settings;
    this.context.params = Object.freeze(params);
  }
}

/** Copied, in case `state` returns the same object to every world. */
const freshState = (plugin: Plugin): unknown => copyState(plugin.name, plugin.state?.());

const kindOf = (value: unknown) => Object.prototype.toString.call(value);

const shapes = new WeakMap<Plugin, string>();

/** The keys and types of a plugin's starting state, which tell whether new code can carry on with the old state. */
export function stateShape(plugin: Plugin): string {
  if (!shapes.has(plugin)) {
    const state = plugin.state?.();
    shapes.set(plugin, isBag(state) ? `${Object.keys(state).map((key) => key + kindOf(state[key]))}` : kindOf(state));
  }
  return shapes.get(plugin) as string;
}

/** The state that a plugin continues with. After a swap that changed its shape, keys of the same type carry over. */
export function carriedState(plugin: Plugin, saved: unknown, savedShape: string): unknown {
  const old = copyState(plugin.name, saved);
  if (savedShape === stateShape(plugin)) return old;
  const fresh = freshState(plugin);
  if (!isBag(fresh) || !isBag(old)) return fresh;
  const fits = (key: string) => key in old && (fresh[key] == null || kindOf(old[key]) === kindOf(fresh[key]));
  return Object.fromEntries(Object.keys(fresh).map((key) => [key, fits(key) ? old[key] : fresh[key]]));
}
