// What the selected joint carries, which is the figure to know when choosing where it should break.
import { jointNamed } from "../../lab/authoring/joints.ts";
import { el, setText } from "../dom.ts";
import type { PanelHost } from "../host.ts";
import type { Section } from "../section.ts";
import { shortNumber } from "../values.ts";

const figure = (value: number) => shortNumber(Number(Math.abs(value).toFixed(2)));

export function loadNote(host: PanelHost, section: Section, name: string): HTMLElement[] {
  if (!jointNamed(host.sim, name)) return [];
  const note = el("p", { class: "carom-note" });
  section.onRefresh(() => {
    // It may have broken since the section was built.
    if (!host.sim.exists(name) || !jointNamed(host.sim, name)) return;
    const { force, torque } = host.sim.joint(name);
    setText(note, `Carries ${figure(force)} N and ${figure(torque)} N m.`);
  });
  return [note];
}
