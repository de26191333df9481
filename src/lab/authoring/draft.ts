// A scene file under edit. A simulation that never steps checks each edit and says how to write its result, and
// whatever no edit has touched stays as its author wrote it, patterns and all.

import type { Plugin } from "../../../api/plugin.ts";
import type { EntityInput } from "../../../components/schema.ts";
import { type Edit, inspect, type PluginInfo } from "../../core/inspect.ts";
import { createSimulation, Part, parseScene, type Scene, type Simulation } from "../../index.ts";
import { CaromError } from "../../scene/error.ts";
import { type Bag, isBag } from "../../scene/fault.ts";
import { fold } from "../../scene/names.ts";
import { copiesIn, readRepeat } from "../../scene/repeat.ts";
import { same } from "./difference.ts";
import { type Held, keyIn, loadLeniently, merged, ofCopy } from "./dormant.ts";
import { entityFields, referrersOf } from "./references.ts";
import { withEntityRenamed } from "./rename.ts";
import { viewWith } from "./view.ts";

/** One item of the file's `entities`, and the entities that it makes. */
interface Row {
  readonly entity: EntityInput;
  readonly names: readonly string[];
  readonly held: readonly Held[];
}

/** A value that no loaded plugin understands. */
export interface Dormant extends Omit<Held, "path"> {
  /** Left out for a setting, or another of the scene's own keys. */
  readonly entity?: string;
  /** Such as "buoyant.lift" or "settings.water". */
  readonly path: string;
}

const PATTERN = /"(repeat|random|pick|ramp|cycle)":/i;
/** Whether the row makes the same entity wherever it stands in the file. */
const isPlain = ({ entity }: Row) => entity.name !== undefined && !PATTERN.test(JSON.stringify(entity));

function settingsOf({ plugin, params, enabled }: PluginInfo): Record<string, unknown> {
  const changed = Object.entries(params).filter(([key, value]) => {
    const field = plugin.params?.[key];
    return value !== undefined && value !== null && !(field && "default" in field && same(field.default, value));
  });
  return { ...(enabled ? {} : { enabled }), ...Object.fromEntries(changed) };
}

/** A scene that came as an object may be in any letter case. The keys and names that a draft reads must be exact. */
function isSpeltExactly(scene: Scene, sim: Simulation): boolean {
  const { settings = {}, plugins = [], order = [], entities = [] } = scene;
  const known = new Set([...inspect(sim).plugins(), ...inspect(sim).systems()].map(({ name }) => name));
  const ownKeys = entities.flatMap(Object.keys).filter((key) => ["name", "repeat"].includes(fold(key)));
  return (
    [...Object.keys(scene), ...ownKeys].every((key) => key === fold(key) || ["tickRate", "yDown"].includes(key)) &&
    [...Object.keys(settings), ...plugins, ...order].every((name) => known.has(name))
  );
}

const startsWith = ({ path }: Held, start: readonly string[]) =>
  start.every((key, depth) => fold(String(path[depth] ?? "")) === fold(key));

/** The paths of the values that a patch gives. */
const pathsIn = (patch: Bag, ...lead: string[]): string[][] =>
  Object.entries(patch).flatMap(([key, values]) =>
    isBag(values) ? Object.keys(values).map((field) => [...lead, key, field]) : [[...lead, key]],
  );

const dormantOf = ({ path, ...rest }: Held, entity?: string): Dormant => ({ ...rest, entity, path: path.join(".") });

export class Draft {
  /** The scene at its start. */
  readonly sim: Simulation;
  private readonly plugins: readonly Plugin[];
  /** The plugins that the scene lists though it has no values for them. */
  private readonly required: readonly string[];
  /** Without the dormant values, and with them. */
  private written: Scene;
  private whole: Scene;
  private held: readonly Held[];
  private listed: readonly Dormant[] | undefined;
  private rows: Row[];
  private stale = false;
  private readonly hasHeld: boolean;
  /** By entity: which of its dormant values an edit has taken the place of. */
  private readonly released = new Map<string, ((held: Held) => boolean)[]>();
  private readonly touched = new Set<string>();
  /** As the scene gave it, and the entities that have been placed since. */
  private readonly view: Scene["view"];
  private readonly placed = new Set<string>();
  private readonly configured = new Set<string>();

  constructor(scene: Scene, plugins: readonly Plugin[]) {
    const { sim, live, held, heldOf } = loadLeniently(scene, plugins);
    this.sim = sim;
    this.plugins = plugins;
    this.whole = scene;
    this.held = held;
    this.written = isSpeltExactly(live, sim) ? live : parseScene(JSON.stringify(live), { plugins });
    this.view = this.written.view;
    const used = inspect(sim)
      .plugins()
      .filter(({ plugin }) => this.hasComponentsOf(plugin));
    this.required = (this.written.plugins ?? []).filter((name) => !used.some((info) => info.name === name));
    const names = inspect(sim).names();
    let next = 0;
    this.rows = (this.written.entities ?? []).map((entity, place) => {
      const first = next;
      next += entity.repeat === undefined ? 1 : copiesIn(readRepeat(entity.repeat));
      return { entity, names: names.slice(first, next), held: heldOf.get(place) ?? [] };
    });
    this.hasHeld = held.length > 0 || heldOf.size > 0;
  }

  /** The same array until they change. */
  get dormant(): readonly Dormant[] {
    this.listed ??= [
      ...this.held.map((held) => dormantOf(held)),
      ...this.rows.flatMap(({ names, held }) => held.flatMap((each) => names.map((name) => dormantOf(each, name)))),
    ];
    return this.listed;
  }

  apply(edit: Edit): void {
    const inside = inspect(this.sim);
    // A joint's length follows from where its bodies start, so it is written down before one of them moves.
    const affects = edit.verb === "remove" || (edit.verb === "set" && "position" in edit.patch);
    const referrers = affects ? referrersOf(this.sim, new Set([edit.name])) : [];
    inside.apply(edit);
    this.stale = true;
    for (const name of referrers) this.touched.add(name);
    if (edit.verb === "set" || edit.verb === "remove") this.touched.add(edit.name);
    if (edit.verb === "set" && "position" in edit.patch) this.placed.add(edit.name);
    if (edit.verb === "configure") this.configured.add(edit.plugin);
    if (edit.verb === "reorder") this.written = { ...this.written, order: edit.order };
    if (edit.verb === "preset") this.followPreset(edit.component, edit.values);
    if (edit.verb === "spawn") {
      const name = edit.entity.name as string;
      this.placed.add(name);
      this.rows.push({ entity: this.entityOf(name), names: [name], held: [] });
    }
    if (!this.hasHeld) return;
    // A new value takes the place of a dormant one.
    if (edit.verb === "set") this.release(edit.name, pathsIn(edit.patch));
    if (edit.verb === "remove") this.release(edit.name, [edit.component ? [edit.component.name] : []]);
    if (edit.verb === "configure") this.release(undefined, pathsIn({ [edit.plugin]: edit.settings }, "settings"));
  }

  discard(values: readonly Dormant[]): void {
    const places = new Set(values.map(({ entity, path, value }) => JSON.stringify([entity, path, value])));
    const stays = (entity?: string) => (held: Held) =>
      !places.has(JSON.stringify([entity, held.path.join("."), held.value]));
    this.held = this.held.filter(stays());
    this.rows = this.rows.map((row) => ({
      ...row,
      held: row.held.filter((held) => row.names.every((name) => stays(name)(held))),
    }));
    this.listed = undefined;
    this.stale = true;
  }

  /** The scene with an entity under another name. The draft is of no further use. */
  renamed(name: string, to: string): Scene {
    if (!this.sim.exists(name)) throw new CaromError(`"${name}" was made during the run, so it cannot be renamed`);
    if (to === "") throw new CaromError("an entity needs a name");
    if (this.sim.exists(to)) throw new CaromError(`duplicate name: ${JSON.stringify(to)} is taken`);
    // A generated name that is set free would go to the next entity without one.
    const unnamed = /^entity-\d+$/.test(name) ? this.rows.filter(({ entity }) => entity.name === undefined) : [];
    for (const each of [name, ...referrersOf(this.sim, new Set([name])), ...unnamed.map(({ names }) => names[0])])
      this.touched.add(each);
    this.stale = true;
    return withEntityRenamed(this.scene, this.sim, name, to);
  }

  /** The same object until the next edit. */
  get scene(): Scene {
    if (!this.stale) return this.whole;
    const before = this.rows;
    const isEdited = (name: string) => this.touched.has(name) || !this.sim.exists(name);
    if (this.touched.size > 0) this.writeOut((row) => row.names.some(isEdited));
    const kept = new Set(this.rows);
    const shifted = this.rows.length !== before.length || before.some((row) => !kept.has(row) && !isPlain(row));
    this.written = this.write();
    // Generated names and random values depend on the rows before them.
    if (shifted && !this.rows.every(isPlain) && !this.loadsTheSame()) {
      this.writeOut((row) => row.names.length === 1 && !isPlain(row));
      this.written = this.write();
      if (!this.loadsTheSame()) this.writeOut((row) => !isPlain(row));
      this.written = this.write();
    }
    this.touched.clear();
    this.configured.clear();
    this.stale = false;
    const entities = this.rows.map(({ entity, held }) => merged(entity, held));
    this.whole = merged({ ...this.written, entities }, this.held);
    return this.whole;
  }

  /** Drops what is dormant at or under these paths. */
  private release(name: string | undefined, paths: readonly string[][]): void {
    const goes = (held: Held) => paths.some((path) => startsWith(held, path));
    if (name === undefined) {
      if (this.held.some(goes)) this.listed = undefined;
      this.held = this.held.filter((held) => !goes(held));
    } else if (this.rows.some((row) => row.held.some(goes) && row.names.includes(name))) {
      this.listed = undefined;
      this.touched.add(name);
      this.released.set(name, [...(this.released.get(name) ?? []), goes]);
    }
  }

  /** A row that spells out a value which followed the preset has to say the new one. */
  private followPreset(component: string, values: Bag): void {
    this.written = { ...this.written, presets: inspect(this.sim).notes.presets };
    for (const row of this.rows) {
      const given = row.entity[keyIn(row.entity, component) ?? component];
      if (isBag(given) && (isPlain(row) || Object.keys(values).some((key) => keyIn(given, key))))
        this.touched.add(row.names[0]);
    }
  }

  /** With what a user's component brings along, which has to stay when that component lies dormant. */
  private entityOf(name: string): EntityInput {
    const inside = inspect(this.sim);
    const needs = this.plugins.flatMap(({ components = [] }) => components.filter((own) => this.sim.get(name, own)));
    const needed = needs.flatMap((own) => own.needs ?? []).filter((need) => !(need.name in inside.entity(name)));
    // A part's position follows from its body's.
    const { position, ...rest } = inside.entity(name);
    return {
      name,
      ...(!this.sim.get(name, Part) && position !== undefined && { position }),
      ...rest,
      ...Object.fromEntries(needed.map((need) => [need.name, {}])),
    };
  }

  private hasComponentsOf({ components = [], contact }: Plugin): boolean {
    const { world } = inspect(this.sim);
    return [...components, ...(contact ? [contact.component] : [])].some(
      (component) => world.query(component).length > 0,
    );
  }

  /** Replaces rows with one plain row for each of their entities that is left. */
  private writeOut(wanted: (row: Row) => boolean): void {
    const rowsOf = ({ entity, names, held }: Row) =>
      names.flatMap((name, index) => {
        if (!this.sim.exists(name)) return [];
        const own = held
          .filter((each) => !this.released.get(name)?.some((goes) => goes(each)))
          .map((each) =>
            entity.repeat === undefined ? each : { ...each, value: ofCopy(each.value, index, names.length) },
          );
        return { entity: this.entityOf(name), names: [name], held: own };
      });
    this.rows = this.rows.flatMap((row) => (wanted(row) ? rowsOf(row) : [row]));
    this.released.clear();
  }

  private write(): Scene {
    const inside = inspect(this.sim);
    const present = inside.plugins().filter((info) => info.present);
    const settings: Record<string, Record<string, unknown>> = {};
    const plugins: string[] = [];
    for (const info of present) {
      const { name, plugin, origin } = info;
      const old = this.written.settings?.[name];
      const mayHaveChanged = this.configured.has(name) || (old && entityFields(plugin.params ?? {}).length > 0);
      const now = mayHaveChanged ? settingsOf(info) : old;
      // An extra is there only while something mentions it.
      if (now && (origin === "extra" || Object.keys(now).length > 0)) settings[name] = now;
      const isListed = this.written.plugins?.includes(name) && (origin !== "user" || this.required.includes(name));
      if (isListed || (origin === "user" && (this.hasComponentsOf(plugin) || name in settings))) plugins.push(name);
    }
    const order = this.written.order?.filter((name) => inside.systems().some((system) => system.name === name));
    const { plugins: _plugins, settings: _settings, order: _order, entities: _entities, ...notes } = this.written;
    return {
      ...notes,
      ...(this.view && { view: viewWith(this.view, this.sim, this.placed) }),
      ...(plugins.length > 0 && { plugins }),
      ...(Object.keys(settings).length > 0 && { settings }),
      ...(order && { order }),
      entities: this.rows.map((row) => row.entity),
    };
  }

  private loadsTheSame(): boolean {
    try {
      const loaded = inspect(createSimulation(this.written, { plugins: this.plugins }));
      return this.rows.every((row) =>
        row.names.every((name) => same(loaded.entity(name), inspect(this.sim).entity(name))),
      );
    } catch {
      return false;
    }
  }
}
