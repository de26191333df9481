// The systems in running order, each with a switch, its cost, its code and buttons to move it.
import { inspect, type SystemInfo } from "../../core/inspect.ts";
import type { Simulation } from "../../index.ts";
import { button, el, setText } from "../dom.ts";
import type { PanelHost } from "../host.ts";
import { ICONS } from "../icons.ts";
import { Section } from "../section.ts";
import { settingValue } from "../values.ts";
import { addClassicSwitch } from "./classic.ts";

const keyOf = ({ phase, name }: SystemInfo) => `${phase} ${name}`;

/** The browser's clock is coarse and a flickering figure is hard to read, so each is a mean over this many runs. */
const RUNS_PER_FIGURE = 30;

class Timings {
  private readonly totals = new Map<string, { milliseconds: number; runs: number; text: string }>();

  private watched: Simulation | undefined;
  stop = () => {};

  watch(sim: Simulation): void {
    if (sim === this.watched) return;
    this.watched = sim;
    this.totals.clear();
    this.stop();
    this.stop = inspect(sim).probe((system, run, dt) => {
      const began = performance.now();
      run();
      if (dt > 0 || system.phase === "draw") this.add(keyOf(system), performance.now() - began);
    });
  }

  private add(key: string, milliseconds: number): void {
    const total = this.totals.get(key) ?? { milliseconds: 0, runs: 0, text: "" };
    this.totals.set(key, total);
    total.milliseconds += milliseconds;
    if (++total.runs < RUNS_PER_FIGURE && total.text) return;
    const mean = total.milliseconds / total.runs;
    total.text = mean < 1 ? `${Math.round(1000 * mean)} µs` : `${mean.toFixed(1)} ms`;
    total.milliseconds = total.runs = 0;
  }

  text(system: SystemInfo): string {
    return this.totals.get(keyOf(system))?.text ?? "";
  }
}

function moveButton(host: PanelHost, systems: readonly SystemInfo[], index: number, by: -1 | 1): HTMLElement {
  const names = systems.map(({ name }) => name);
  const swapped = names.map((name, i) => (i === index ? names[index + by] : i === index + by ? names[index] : name));
  // Only this phase is named anew, since a plugin may use one name in several.
  const here = swapped.filter((_, i) => systems[i].phase === systems[index].phase);
  const order = () => [...inspect(host.sim).order.filter((name) => !here.includes(name)), ...here];
  const label = `Run ${names[index]} ${by < 0 ? "earlier" : "later"}`;
  const element = button(label, () => host.tune(() => host.edits.reorder(order())), by < 0 ? ICONS.up : ICONS.down);
  element.disabled = systems[index + by]?.phase !== systems[index].phase;
  return element;
}

function sourceButton(host: PanelHost, section: Section, { name, plugin }: SystemInfo): HTMLElement {
  const show = () =>
    import("../source/viewer.ts")
      .then(({ showSource }) => showSource(host, plugin, section.element.closest(".carom") as HTMLElement))
      .catch((error) => host.refuse(error));
  return button(`Code of ${name}`, show, ICONS.code);
}

export function pipelineSection(host: PanelHost, signal: AbortSignal): Section {
  const timings = new Timings();
  signal.addEventListener("abort", () => timings.stop());
  return new Section(host, "Pipeline", {
    shape: () =>
      inspect(host.sim)
        .systems()
        .map((system) => [keyOf(system), system.replacedBy]),
    build(section) {
      section.element.classList.add("carom-pipeline");
      section.onRefresh(() => timings.watch(host.sim));
      addClassicSwitch(host, section);
      const systems = inspect(host.sim).systems();
      for (const [index, system] of systems.entries()) {
        const { name, phase, plugin, replacedBy } = system;
        const doc = inspect(host.sim)
          .plugins()
          .find((info) => info.name === plugin)?.plugin.doc;
        const enabled = settingValue(host, plugin, "enabled");
        const [{ element }] = section.field({ default: true, doc }, { label: name }, enabled);
        if (phase !== systems[index - 1]?.phase) element.dataset.phase = phase;
        element.classList.toggle("carom-replaced", replacedBy !== undefined);
        const cost = el("output", { "aria-live": "off", "aria-label": `Time in ${name}` });
        element.append(
          cost,
          sourceButton(host, section, system),
          moveButton(host, systems, index, -1),
          moveButton(host, systems, index, 1),
        );
        section.onRefresh(() => setText(cost, replacedBy ? "replaced" : enabled.read() ? timings.text(system) : "off"));
      }
    },
  });
}
