// Every component that the selected entities share, made from its schema.
import type { FolderApi } from "tweakpane";
import { ends } from "../../../components/joints/ends.ts";
import type { Component } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import { Appearance, Collider, Drive, Force, Material, Position, Trail, Velocity } from "../../index.ts";
import { drivePatch } from "../../lab/authoring/drive.ts";
import { button, el } from "../dom.ts";
import type { PanelHost } from "../host.ts";
import { ICONS } from "../icons.ts";
import { chooser, Section } from "../section.ts";
import { agreed, entityValue, fieldsThatApply, living, MAX_COMPARED, spaced, startingValues } from "../values.ts";
import { dormantList, dormantValues, madeByNote, renameControls } from "./authored.ts";
import { linkList } from "./links.ts";
import { loadNote } from "./load.ts";
import { entityPicker, sameMaterialButton } from "./picker.ts";
import { addTemplate, componentsOfTemplate } from "./template.ts";
import { touchList } from "./touches.ts";

/** The run keeps changing these, so they come last. */
const MOTION: readonly Component[] = [Position, Velocity];
const NO_PRESET = "custom";

const sample = (host: PanelHost) => living(host, host.selection.slice(0, MAX_COMPARED));

function sharedComponents(host: PanelHost): Component[] {
  const [first = [], ...others] = sample(host).map((name) => inspect(host.sim).componentsOf(name));
  const plugins = inspect(host.sim)
    .components()
    .filter(({ plugin }) => plugin !== undefined);
  const rank = (component: Component) =>
    component === Material
      ? 0
      : plugins.some((info) => info.component === component)
        ? 1
        : MOTION.includes(component)
          ? 3
          : 2;
  // Force is cleared every tick, so there is nothing in it to tune.
  return first
    .filter((component) => component !== Force && others.every((has) => has.includes(component)))
    .sort((one, other) => rank(one) - rank(other));
}

/** What every joint has comes after what its own kind is tuned by. */
function fieldsOf(host: PanelHost, component: Component) {
  const read = (field: string) => entityValue(host, host.selection, component, field).read();
  const rank = (key: string) => Number(component.fields.anchorA === ends.anchorA && key in ends);
  return fieldsThatApply(component.fields, read).sort(([one], [other]) => rank(one) - rank(other));
}

const templatesOf = (host: PanelHost, component: Component) =>
  Object.entries(component.fields)
    .filter(([, field]) => "type" in field && field.type === "template")
    .map(([key]) => entityValue(host, host.selection, component, key));

function shapeOf(host: PanelHost, component: Component): unknown {
  const inTemplates = templatesOf(host, component).flatMap((template) => componentsOfTemplate(host, template));
  const lists = [fieldsOf(host, component), ...inTemplates.map(({ fields }) => fields)];
  return [component.name, lists.map((fields) => fields.map(([key]) => key))];
}

function editAll(host: PanelHost, edit: (name: string) => void): void {
  host.tune(() => {
    for (const name of living(host, host.selection)) edit(name);
  });
}

function addPresets(host: PanelHost, section: Section, folder: FolderApi, component: Component): void {
  const presets =
    inspect(host.sim)
      .components()
      .find((info) => info.component === component)?.presets ?? {};
  if (Object.keys(presets).length === 0) return;
  const field = { choices: [NO_PRESET, ...Object.keys(presets)], default: NO_PRESET, doc: "Sets every value below." };
  const value = {
    read: () => agreed(sample(host).map((name) => inspect(host.sim).presetOf(name, component) ?? NO_PRESET)),
    write(preset: unknown) {
      if (preset === NO_PRESET) return;
      for (const name of living(host, host.selection)) host.edits.set(name, { [component.name]: preset });
    },
  };
  section.field(field, { label: "preset", name: `${component.name} preset` }, value, folder);
}

function addComponent(host: PanelHost, section: Section, component: Component): void {
  const { name } = component;
  const folder = section.folder(name, component !== Trail && component !== Appearance, component.doc);
  const remove = () => editAll(host, (entity) => host.edits.remove(entity, component));
  folder.element.append(button(`Remove ${name}`, remove, ICONS.close));
  addPresets(host, section, folder, component);
  for (const [key, field] of fieldsOf(host, component)) {
    const label = spaced(key);
    const naming = { label, name: label.length > 2 && key !== "color" ? label : `${name} ${label}` };
    section.field(field, naming, entityValue(host, host.selection, component, key), folder);
  }
  for (const template of templatesOf(host, component)) addTemplate(host, section, name, template);
}

function addMissing(host: PanelHost, section: Section, shared: readonly Component[]): void {
  const unlisted: readonly Component[] = [...shared, Force];
  // A joint or a part cannot be made without naming a body.
  const needsAName = ({ fields }: Component) =>
    Object.values(fields).some((field) => "required" in field && field.required);
  const missing = inspect(host.sim)
    .components()
    .map(({ component }) => component)
    .filter((one) => !unlisted.includes(one) && !needsAName(one));
  const add = (component: Component) =>
    editAll(host, (name) => {
      if (host.sim.get(name, component)) return;
      if (component === Drive) host.edits.set(name, drivePatch(host.sim, name));
      else host.edits.set(name, { [component.name]: startingValues(host, name, component) });
    });
  if (shared.includes(Collider) && !shared.includes(Material)) {
    const note = el("p", { class: "carom-note" }, "With no material, the values of whatever it meets apply.");
    section.add(
      "above",
      note,
      button("Give it a material", () => add(Material)),
    );
  }
  const names = missing.map(({ name }) => name);
  section.add(
    "below",
    chooser("Add a component", names.toSorted(), (name) => add(missing[names.indexOf(name)])),
  );
}

export function selectionSection(host: PanelHost): Section {
  return new Section(host, "Selected entity", {
    subject: () => host.authored?.dormant,
    shape: () => [
      sharedComponents(host).map((component) => shapeOf(host, component)),
      dormantValues(host, sample(host)),
    ],
    build(section) {
      const shared = sharedComponents(host);
      const list = entityPicker(host);
      const head = el("div", { class: "carom-picker" }, list);
      section.add("above", head);
      const [first, second] = sample(host);
      if (first === undefined) {
        section.add("above", el("p", { class: "carom-note" }, host.selectionHint));
        return;
      }
      if (second === undefined) {
        head.append(...renameControls(host, first, list));
        section.add("above", ...madeByNote(host, first), linkList(host, first), ...loadNote(host, section, first));
        if (shared.includes(Collider)) section.add("above", touchList(host, section));
      }
      if (shared.includes(Material)) head.append(sameMaterialButton(host, section));
      section.add("above", ...dormantList(host, dormantValues(host, sample(host))));
      for (const component of shared) addComponent(host, section, component);
      addMissing(host, section, shared);
    },
  });
}
