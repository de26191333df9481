// A scene file under edit. A simulation that never steps checks each edit and says how to write its result, and
// whatever no edit has touched stays as its author wrote it, patterns and all.

import type { Plugin } from "../../../api/plugin.ts";
import type { EntityInput } from "../../../components/schema.ts";
import { type Edit, inspect, type PluginInfo } from "../../core/inspect.ts";
import { createSimulation, parseScene, type Scene, type Simulation } from "../../index.ts";
import { fold } from "../../scene/names.ts";
import { copiesIn, readRepeat } from "../../scene/repeat.ts";
import { same } from "./difference.ts";
import { entityFields, exists, referrersOf } from "./references.ts";

/** One item of the file's `entities`, and the entities that it makes. */
interface Row {
  readonly entity: EntityInput;
  readonly names: readonly string[];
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
    [...Object.keys(scene), ...ownKeys].every((key) => key === fold(key)) &&
    [...Object.keys(settings), ...plugins, ...order].every((name) => known.has(name))
  );
}

export class Draft {
  /** The scene at its start. */
  readonly sim: Simulation;
  plugins: readonly Plugin[];
  private written: Scene;
  private rows: Row[];
  private stale = false;
  private readonly touched = new Set<string>();
  private readonly configured = new Set<string>();

  constructor(scene: Scene, plugins: readonly Plugin[]) {
    this.sim = createSimulation(scene, { plugins });
    this.plugins = plugins;
    this.written = isSpeltExactly(scene, this.sim) ? scene : parseScene(JSON.stringify(scene), { plugins });
    const names = inspect(this.sim).names();
    let next = 0;
    this.rows = (this.written.entities ?? []).map((entity) => {
      const first = next;
      next += entity.repeat === undefined ? 1 : copiesIn(readRepeat(entity.repeat));
      return { entity, names: names.slice(first, next) };
    });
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
    if (edit.verb === "configure") this.configured.add(edit.plugin);
    if (edit.verb === "reorder") this.written = { ...this.written, order: edit.order };
    if (edit.verb === "spawn") {
      const name = edit.entity.name as string;
      this.rows.push({ entity: inside.entity(name), names: [name] });
    }
  }

  /** Follows a change of the user's plugins, which may have gained or lost fields and components. */
  usePlugins(plugins: readonly Plugin[]): void {
    const inside = inspect(this.sim);
    for (const old of this.plugins.filter((plugin) => !plugins.includes(plugin))) {
      for (const component of old.components ?? []) {
        for (const e of inside.world.query(component)) this.touched.add(inside.world.nameOf(e));
      }
      if (this.written.settings?.[old.name]) this.configured.add(old.name);
      if (!plugins.some(({ name }) => name === old.name)) inside.removePlugin(old.name);
      this.stale = true;
    }
    for (const plugin of plugins) if (!this.plugins.includes(plugin)) this.sim.use(plugin);
    this.plugins = plugins;
  }

  /** The same object until the next edit. */
  get scene(): Scene {
    if (!this.stale) return this.written;
    const before = this.rows;
    const isEdited = (name: string) => this.touched.has(name) || !exists(this.sim, name);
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
    return this.written;
  }

  /** Replaces rows with one plain row for each of their entities that is left. */
  private writeOut(wanted: (row: Row) => boolean): void {
    const rowOf = (name: string) => ({ entity: inspect(this.sim).entity(name), names: [name] });
    this.rows = this.rows.flatMap((row) =>
      wanted(row) ? row.names.filter((name) => exists(this.sim, name)).map(rowOf) : [row],
    );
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
      const isUsed = plugin.components?.some((component) => inside.world.query(component).length > 0);
      if (this.written.plugins?.includes(name) || (origin === "user" && (isUsed || name in settings)))
        plugins.push(name);
    }
    const order = this.written.order?.filter((name) => inside.systems().some((system) => system.name === name));
    const { plugins: _plugins, settings: _settings, order: _order, entities: _entities, ...notes } = this.written;
    return {
      ...notes,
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
