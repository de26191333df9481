// Every component that the selected entities share, made from its schema.
import type { FolderApi } from "tweakpane";
import { JOINTS } from "../../../components/joints/index.ts";
import type { Component } from "../../../components/schema.ts";
import { inspect } from "../../core/inspect.ts";
import { Appearance, Collider, Force, Material, Position, Trail, Velocity } from "../../index.ts";
import { button, el } from "../dom.ts";
import { ICONS } from "../icons.ts";
import type { Session } from "../session.ts";
import { entityPicker, sameMaterialButton } from "./picker.ts";
import { chooser, Section } from "./section.ts";
import { touchList } from "./touches.ts";
import { agreed, entityValue, fieldsThatApply, living, MOST_COMPARED, spaced, startingValues } from "./values.ts";

/** The run keeps changing these, so they come last. */
const MOTION: readonly Component[] = [Position, Velocity];
const NO_PRESET = "custom";

const sample = (app: Session) => living(app, app.selection.slice(0, MOST_COMPARED));

function sharedComponents(app: Session): Component[] {
  const [first = [], ...others] = sample(app).map((name) => inspect(app.sim).componentsOf(name));
  const plugins = inspect(app.sim)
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

const fieldsOf = (app: Session, component: Component) =>
  fieldsThatApply(component.fields, (field) => entityValue(app, app.selection, component, field).read());

function editAll(app: Session, edit: (name: string) => void): void {
  app.tune(() => {
    for (const name of living(app, app.selection)) edit(name);
  });
}

function addPresets(app: Session, section: Section, folder: FolderApi, component: Component): void {
  const presets =
    inspect(app.sim)
      .components()
      .find((info) => info.component === component)?.presets ?? {};
  if (Object.keys(presets).length === 0) return;
  const field = { choices: [NO_PRESET, ...Object.keys(presets)], default: NO_PRESET, doc: "Sets every value below." };
  const value = {
    read: () => agreed(sample(app).map((name) => inspect(app.sim).presetOf(name, component) ?? NO_PRESET)),
    write(preset: unknown) {
      if (preset === NO_PRESET) return;
      for (const name of living(app, app.selection)) app.document.set(name, { [component.name]: preset });
    },
  };
  section.field(field, { label: "preset", name: `${component.name} preset` }, value, folder);
}

function addComponent(app: Session, section: Section, component: Component): void {
  const { name } = component;
  const folder = section.folder(name, component !== Trail && component !== Appearance, component.doc);
  const remove = () => editAll(app, (entity) => app.document.remove(entity, component));
  folder.element.append(button(`Remove ${name}`, remove, ICONS.close));
  addPresets(app, section, folder, component);
  for (const [key, field] of fieldsOf(app, component)) {
    const label = spaced(key);
    const naming = { label, name: label.length > 2 && key !== "color" ? label : `${name} ${label}` };
    section.field(field, naming, entityValue(app, app.selection, component, key), folder);
  }
}

function addMissing(app: Session, section: Section, shared: readonly Component[]): void {
  const unlisted: readonly Component[] = [...shared, Force, ...JOINTS];
  const missing = inspect(app.sim)
    .components()
    .map(({ component }) => component)
    .filter((one) => !unlisted.includes(one));
  const add = (component: Component) =>
    editAll(app, (name) => {
      if (!app.sim.get(name, component))
        app.document.set(name, { [component.name]: startingValues(app, name, component) });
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

export function selectionSection(app: Session): Section {
  const section = new Section(app, "Selected entity", {
    shape: () =>
      sharedComponents(app).map((component) => [component.name, fieldsOf(app, component).map(([key]) => key)]),
    build() {
      const shared = sharedComponents(app);
      const head = el("div", { class: "carom-picker" }, entityPicker(app));
      section.add("above", head);
      if (app.selection.length === 0) {
        section.add("above", el("p", { class: "carom-note" }, "Click a body, a wall or a joint. Shift adds more."));
        return;
      }
      if (shared.includes(Material)) head.append(sameMaterialButton(app, section));
      if (app.selection.length === 1 && shared.includes(Collider)) section.add("above", touchList(app, section));
      for (const component of shared) addComponent(app, section, component);
      addMissing(app, section, shared);
    },
  });
  app.on("selected", () => {
    section.invalidate();
    if (app.selection.length > 0) section.open();
    section.refresh();
  });
  return section;
}
