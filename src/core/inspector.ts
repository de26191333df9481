// Builds what `inspect` returns.

import { publishing } from "../scene/fault.ts";
import type { Edit, Inspector } from "./inspect.ts";
import { listed } from "./schedule/order.ts";
import type { State } from "./state.ts";
import { draw, previews } from "./tick.ts";
import { instancesOf, writeEntity } from "./to-scene.ts";

/** How edits from outside reach a simulation. */
export interface Editor {
  /** Makes the edit, and tells the listeners. */
  enter(edit: Edit): unknown;
  apply(edit: Edit): unknown;
  listeners: readonly Parameters<Inspector["onEdit"]>[0][];
}

/** The lists are replaced, not changed, so that one may leave while it is being called. */
function subscribe<Key extends string, Item>(
  owner: NoInfer<Record<Key, readonly Item[]>>,
  key: Key,
  item: Item,
): () => void {
  owner[key] = [...owner[key], item];
  return () => {
    owner[key] = owner[key].filter((other) => other !== item);
  };
}

export function createInspector(state: State, editor: Editor): Inspector {
  const indexOf = (name: string) => publishing(() => state.indexOf(name));
  return {
    world: state.world,
    get revision() {
      return state.revision;
    },
    get notes() {
      return state.notes;
    },
    get failure() {
      return state.failure;
    },
    components: () =>
      state.reader.catalog.components.values.map(({ layout, owner }) => ({
        component: layout.component,
        plugin: owner?.name,
        presets: Object.fromEntries(
          state.reader.presetsOf(layout).values.map(({ name, row }) => [name, layout.values(row)]),
        ),
      })),
    plugins: () =>
      state.reader.catalog.plugins.values.map(({ name, plugin, origin, layout }) => {
        const member = state.plan.members.get(name);
        const { enabled: _, ...params } = member?.settings ?? layout.values(layout.defaults);
        const presence = { present: member !== undefined, enabled: member?.enabled ?? false };
        return {
          name,
          plugin,
          origin,
          ...presence,
          params,
          state: member?.context.state,
          replaces: listed(plugin.replaces),
        };
      }),
    systems: () => [...state.plan.all],
    names: () => state.store.slots.names.filter(Boolean),
    componentsOf: (name) => instancesOf(state, indexOf(name)).map(({ layout }) => layout.component),
    entity: (name) => writeEntity(state, indexOf(name)),
    presetOf: (name, component) => publishing(() => state.tableOf(component)).presets[indexOf(name)],
    draw: (pen, standIn) => draw(state, pen, standIn),
    previews: () => previews(state),
    probe: (probe) => subscribe(state, "probes", probe),
    onPhaseEnd: (listener) => subscribe(state, "phaseListeners", listener),
    get order() {
      return state.plan.order;
    },
    setPreset: (component, preset, values) => void editor.enter({ verb: "preset", component, preset, values }),
    reorder: (order) => void editor.enter({ verb: "reorder", order }),
    removePlugin: (plugin) => void editor.enter({ verb: "removePlugin", plugin }),
    onEdit: (listener) => subscribe(editor, "listeners", listener),
    enter: (edit) => void editor.enter(edit),
    apply: (edit) => void editor.apply(edit),
  };
}
