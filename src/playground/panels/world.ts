// Every plugin's parameters, and what is drawn over the scene.
import { inspect, type PluginInfo } from "../../core/inspect.ts";
import type { Session } from "../session.ts";
import { chooser, Section } from "./section.ts";
import { fieldsThatApply, settingValue, spaced } from "./values.ts";

const OVERLAYS = {
  velocity: ["velocity", "An arrow to where each body would be in 0.15 s."],
  force: ["force", "The applied forces, such as gravity and drag. Contacts are apart."],
  contacts: ["contacts", "Green sticks, blue rolls and red slides. The line grows with the normal force."],
  sleep: ["sleep", "Dims the bodies that are asleep."],
  whatIf: ["what-if paths", "The coming seconds, while paused or dragging a slider."],
  grid: ["grid", ""],
} as const;

/** Those above 0 come first, and start unfolded. */
const prominence = ({ name, origin }: PluginInfo) => (name === "gravity" ? 2 : origin === "user" ? 1 : 0);

export function worldSection(app: Session): Section {
  const listed = () =>
    inspect(app.sim)
      .plugins()
      .filter(({ present }) => present)
      .map((info) => ({ ...info, fields: fieldsThatApply(info.plugin.params ?? {}, (field) => info.params[field]) }));
  return new Section(app, "World", {
    shape: () => listed().map(({ name, fields }) => [name, fields.map(([key]) => key)]),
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
            settingValue(app, name, key),
            folder,
          );
        }
      }
      const absent = inspect(app.sim)
        .plugins()
        .filter(({ present }) => !present);
      const add = (name: string) => app.tune(() => app.document.configure(name, { enabled: true }));
      section.add("below", chooser("Add a bundled plugin", absent.map(({ name }) => name).sort(), add));
    },
  });
}

export function overlaySection(app: Session): Section {
  return new Section(app, "Show", {
    shape: () => 0,
    build(section) {
      section.element.classList.add("carom-switches");
      for (const key of Object.keys(OVERLAYS) as (keyof typeof OVERLAYS)[]) {
        const [label, doc] = OVERLAYS[key];
        const binding = section.pane?.addBinding(app.shown, key, { label });
        binding?.element.setAttribute("title", doc);
        binding?.element.querySelector("input")?.setAttribute("aria-label", `Show ${label}`);
        section.onRefresh(() => binding?.refresh());
      }
    },
  });
}
