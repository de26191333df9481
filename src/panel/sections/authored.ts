// What only a page with an authored scene can offer: renaming, dormant values, and the way to a template.
import type { Dormant } from "../../lab/authoring/draft.ts";
import { templateOf } from "../../lab/authoring/templates.ts";
import { button, el } from "../dom.ts";
import type { PanelHost } from "../host.ts";
import { ICONS } from "../icons.ts";
import { living } from "../values.ts";

const MAX_LISTED = 30;

/** A button that turns the list of entities into a box for the selected one's name. */
export function renameControls(host: PanelHost, name: string, list: HTMLElement): HTMLElement[] {
  const { authored } = host;
  if (!authored?.has(name)) return [];
  const box = el("input", { class: "carom-field", "aria-label": "New name", spellcheck: "false", hidden: true });
  const show = (naming: boolean) => {
    box.value = name;
    box.hidden = !naming;
    list.hidden = naming;
    if (naming) box.select();
  };
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") box.value = name;
  });
  box.addEventListener("blur", () => {
    const wanted = box.value.trim();
    show(false);
    try {
      if (wanted !== name) authored.rename(name, wanted);
    } catch (error) {
      host.refuse(error);
    }
  });
  return [box, button("Rename", () => show(true), ICONS.rename)];
}

/** For an entity that the run made, whose edits a reset would lose. */
export function madeByNote(host: PanelHost, name: string): HTMLElement[] {
  if (!host.authored || host.authored.has(name)) return [];
  const maker = templateOf(host.sim, name)?.entity;
  const text = `Made ${maker === undefined ? "" : `by ${maker} `}during the run, so a change lasts until Reset.`;
  const link = maker !== undefined && button("Tune its template", () => host.select([maker]));
  return [el("p", { class: "carom-links" }, text, link)];
}

/** Those of some entities or, with none given, those that no entity's panel can show. */
export function dormantValues(host: PanelHost, names?: readonly string[]): Dormant[] {
  return (host.authored?.dormant ?? []).filter(({ entity }) =>
    names
      ? entity !== undefined && names.includes(entity)
      : entity === undefined || living(host, [entity]).length === 0,
  );
}

export function dormantList(host: PanelHost, values: readonly Dormant[]): HTMLElement[] {
  if (values.length === 0) return [];
  const item = (dormant: Dormant) => {
    const { entity, path, value, reason } = dormant;
    const label = entity === undefined || host.selection.join() === entity ? path : `${entity} ${path}`;
    const discard = button(`Discard ${label}`, () => host.tune(() => host.authored?.discard([dormant])), ICONS.close);
    return el("li", { title: reason }, el("b", {}, label), el("code", {}, JSON.stringify(value)), discard);
  };
  const more = values.length > MAX_LISTED && el("li", {}, `and ${values.length - MAX_LISTED} more`);
  const note = el(
    "p",
    {},
    el("b", {}, "Dormant. "),
    "No loaded plugin knows these. They are saved, and return with its code.",
  );
  const list = el("ul", { "aria-label": "Dormant values" }, ...values.slice(0, MAX_LISTED).map(item), more);
  return [el("div", { class: "carom-dormant" }, note, list)];
}
