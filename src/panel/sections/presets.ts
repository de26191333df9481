// A preset's values. A change reaches every entity that has the preset, and those that are spawned later.
import { inspect } from "../../core/inspect.ts";
import { el } from "../dom.ts";
import type { PanelHost } from "../host.ts";
import { Section } from "../section.ts";
import { fieldsThatApply, living, spaced } from "../values.ts";

export function presetSection(host: PanelHost): Section {
  const all = () =>
    inspect(host.sim)
      .components()
      .flatMap(({ component, presets }) =>
        Object.entries(presets).map(([name, values]) => ({
          key: `${component.name}: ${name}`,
          component,
          name,
          values,
        })),
      );
  let chosen: string | undefined;
  let selected: string | undefined;

  /** Follows the selection until another preset is picked from the list. */
  function current() {
    const presets = all();
    const [first] = living(host, host.selection.slice(0, 1));
    if (first !== undefined && first !== selected) {
      const own = presets.find(({ component, name }) => inspect(host.sim).presetOf(first, component) === name);
      chosen = own?.key ?? chosen;
    }
    selected = first;
    return presets.find(({ key }) => key === chosen);
  }
  const fieldsOf = (preset: ReturnType<typeof current>) =>
    preset ? fieldsThatApply(preset.component.fields, (field) => preset.values[field]) : [];

  const section: Section = new Section(host, "Presets", {
    subject: () => host.selection[0],
    shape() {
      const preset = current();
      return [all().length, preset?.key, fieldsOf(preset).map(([key]) => key)];
    },
    build() {
      let preset = current();
      const options = all().map(({ key }) => el("option", { value: key, selected: key === preset?.key }, key));
      const prompt = el("option", { value: "" }, "Choose a preset…");
      const list = el("select", { class: "carom-field", "aria-label": "Preset to tune" }, prompt, ...options);
      list.addEventListener("change", () => {
        chosen = list.value;
        section.invalidate();
      });
      const note = "A change reaches everything that has the preset, and whatever is spawned with it later.";
      section.add("above", list, el("p", { class: "carom-note" }, note));
      if (!preset) return;
      const { component, name } = preset;
      const reread = () => {
        preset = all().find(({ key }) => key === chosen);
      };
      section.onRefresh(reread);
      for (const [key, field] of fieldsOf(preset)) {
        const write = (value: unknown) => {
          host.edits.setPreset(component.name, name, { [key]: value });
          reread();
        };
        const naming = { label: spaced(key), name: `${spaced(key)} of the ${name} preset` };
        section.field(field, naming, { read: () => preset?.values[key], write });
      }
    },
  });
  return section;
}
