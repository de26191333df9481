// Every plugin's parameters.
import type { World } from "../../../api/world.ts";
import { inspect, type PluginInfo } from "../../core/inspect.ts";
import type { PanelHost } from "../host.ts";
import { chooser, Section } from "../section.ts";
import { fieldsThatApply, settingValue, spaced } from "../values.ts";
import { dormantList, dormantValues } from "./authored.ts";

/** Those above 0 come first, and start unfolded. */
const prominence = ({ name, origin, idle }: PluginInfo & { idle: boolean }) =>
  name === "gravity" ? 2 : origin === "user" && !idle ? 1 : 0;

/** It brings components, and no entity has one, so its parameters most likely do nothing yet. */
const isIdle = (world: World, { plugin: { components = [] } }: PluginInfo) =>
  components.length > 0 && components.every((component) => world.query(component).length === 0);

export function worldSection(host: PanelHost): Section {
  const listed = () =>
    inspect(host.sim)
      .plugins()
      .filter(({ present }) => present)
      .map((info) => ({
        ...info,
        idle: isIdle(inspect(host.sim).world, info),
        fields: fieldsThatApply(info.plugin.params ?? {}, (field) => info.params[field]),
      }));
  return new Section(host, "World", {
    subject: () => host.authored?.dormant,
    shape: () => [
      listed().map(({ name, idle, fields }) => [name, idle, fields.map(([key]) => key)]),
      dormantValues(host),
    ],
    build(section) {
      const plugins = listed().sort((one, other) => prominence(other) - prominence(one));
      for (const info of plugins) {
        const { name, plugin, fields } = info;
        // A plugin with no system has no switch in the pipeline.
        const switchless = !plugin.systems?.length;
        if (fields.length === 0 && !switchless) continue;
        const folder = section.folder(name, prominence(info) > 0, plugin.doc);
        for (const [key, field] of [...(switchless ? [["enabled", { default: true }] as const] : []), ...fields]) {
          section.field(
            field,
            { label: spaced(key), name: `${name} ${spaced(key)}` },
            settingValue(host, name, key),
            folder,
          );
        }
      }
      section.add("below", ...dormantList(host, dormantValues(host)));
      const absent = inspect(host.sim)
        .plugins()
        .filter(({ present }) => !present);
      const add = (name: string) => host.tune(() => host.edits.configure(name, { enabled: true }));
      section.add("below", chooser("Add a bundled plugin", absent.map(({ name }) => name).sort(), add));
    },
  });
}
