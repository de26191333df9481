// A scene's changes as text to take home.

import type { EntityInput } from "../../../components/schema.ts";
import type { Edit } from "../../core/inspect.ts";
import type { Bag } from "../../scene/fault.ts";
import { formatJson, formatLiteral } from "./format.ts";

/** As a scene's `presets`. */
function presetsIn(edits: readonly Edit[]): Record<string, Record<string, Bag>> {
  const presets = new Map<string, Record<string, Bag>>();
  for (const edit of edits) {
    if (edit.verb === "preset")
      presets.set(edit.component, { ...presets.get(edit.component), [edit.preset]: edit.values });
  }
  return Object.fromEntries(presets);
}

/** `settings`, `presets` and `entities` as in a scene file, with only what differs. */
export function changesAsJson(edits: readonly Edit[]): string {
  const settings: [string, unknown][] = [];
  const entities = new Map<string, Bag>();
  const added: EntityInput[] = [];
  const removed: string[] = [];
  let order: readonly string[] = [];
  const patch = (name: string, components: Bag) => entities.set(name, { name, ...entities.get(name), ...components });
  for (const edit of edits) {
    if (edit.verb === "configure") settings.push([edit.plugin, edit.settings]);
    else if (edit.verb === "removePlugin") settings.push([edit.plugin, { enabled: false }]);
    else if (edit.verb === "reorder") order = edit.order;
    else if (edit.verb === "spawn") added.push(edit.entity);
    else if (edit.verb === "set") patch(edit.name, edit.patch);
    else if (edit.verb === "remove" && edit.component) patch(edit.name, { [edit.component.name]: null });
    else if (edit.verb === "remove") removed.push(edit.name);
  }
  const parts = {
    settings: Object.fromEntries(settings),
    order,
    presets: presetsIn(edits),
    entities: [...entities.values()],
    added,
    removed,
  };
  return formatJson(Object.fromEntries(Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0)));
}

/** A module whose function makes the changes to a simulation of the original scene. */
export function changesAsTypeScript(edits: readonly Edit[], isBuiltIn: (component: string) => boolean): string {
  const imports = new Set<string>();
  const call = (verb: string, ...values: unknown[]) => `sim.${verb}(${values.map(formatLiteral).join(", ")});`;
  const lines = edits.map((edit) => {
    if (edit.verb === "spawn") return call("spawn", edit.entity);
    if (edit.verb === "set") return call("set", edit.name, edit.patch);
    if (edit.verb === "configure") return call("configure", edit.plugin, edit.settings);
    if (edit.verb === "removePlugin") return call("configure", edit.plugin, { enabled: false });
    if (edit.verb === "reorder") return `// In the scene file: "order": ${formatLiteral(edit.order)}`;
    if (edit.verb !== "remove") return "";
    if (!edit.component) return call("remove", edit.name);
    const { name } = edit.component;
    if (!isBuiltIn(name))
      return `// Also remove the component ${formatLiteral(name)} from ${formatLiteral(edit.name)}.`;
    const identifier = name[0].toUpperCase() + name.slice(1);
    imports.add(identifier);
    return `sim.remove(${formatLiteral(edit.name)}, ${identifier});`;
  });
  const presets = presetsIn(edits);
  const forScene = [
    "",
    "/** Give these to the scene as its `presets`. */",
    `export const presets = ${formatLiteral(presets)};`,
  ];
  return [
    `import { ${[...imports, "type Simulation"].join(", ")} } from "carom";`,
    ...(Object.keys(presets).length > 0 ? forScene : []),
    "",
    "export function applyChanges(sim: Simulation): void {",
    ...lines.filter(Boolean).map((line) => `  ${line}`),
    "}",
    "",
  ].join("\n");
}
