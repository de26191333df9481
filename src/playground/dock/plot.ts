// The plot over the timeline, and the choice of what it shows.
import { inspect } from "../../core/inspect.ts";
import { type Recording, recordEnergy, recordField } from "../../lab/recording.ts";
import { fieldsOf } from "../../lab/series.ts";
import { spaced } from "../../panel/values.ts";
import { button, download, el } from "../dom.ts";
import { ICONS } from "../icons.ts";
import type { Session } from "../session.ts";
import type { Chart } from "./chart.ts";

const ENERGY = "energy";
/** The field and entities that the scene asks for. Any other choice is a field of the selection. */
const SCENE = "scene";

const nameOfPath = (path: string) => spaced(path.replace(".", " "));

class Plot {
  readonly toggle = button("Plot", () => this.show(Boolean(this.element.hidden)), ICONS.plot);
  private readonly app: Session;
  private readonly list = el("select", { class: "carom-field", "aria-label": "What to plot" });
  private readonly legend = el("ul", { class: "carom-legend", "aria-label": "Plotted values" });
  private readonly area = el("div", { class: "carom-chart", role: "img", "aria-label": "Plot against time" });
  private readonly element: HTMLElement;
  private choice = ENERGY;
  /** Kept when the selection is cleared, so that a stray click does not wipe the plot. */
  private entities: readonly string[] = [];
  private recording: Recording | undefined;
  private chart: Chart | undefined;

  constructor(app: Session) {
    this.app = app;
    const save = button("CSV", () => this.save());
    save.setAttribute("aria-label", "Export CSV");
    this.element = el("div", { class: "carom-plot" }, el("div", {}, this.list, this.legend, save), this.area);
    app.layout.dock.append(this.element);
    this.list.addEventListener("change", () => {
      this.choice = this.list.value;
      this.record();
    });
    app.on("opened", () => {
      const { plot } = inspect(app.sim).notes;
      this.entities = [];
      this.choice = typeof plot === "object" ? SCENE : ENERGY;
      this.listChoices();
      this.show(plot !== undefined && !app.layout.isPhone());
    });
    app.on("restarted", () => this.record());
    // A new system needs a line of its own in the energy books.
    for (const type of ["plugins", "edited"] as const) app.on(type, () => this.lacksSystem() && this.record());
    app.on("selected", () => {
      if (app.selection.length === 0) return;
      this.entities = app.selection;
      const followed = this.choice !== ENERGY && this.choice !== SCENE;
      this.listChoices();
      if (followed) this.record();
    });
    for (const type of ["tick", "edited", "plugins"] as const) app.on(type, () => this.recording?.sample());
    app.on("refresh", () => this.chart?.update(app.sim.time));
  }

  private lacksSystem(): boolean {
    const known = (name: string) => this.recording?.lines.some(({ label }) => label === name) ?? true;
    return this.choice === ENERGY && this.app.sim.systems.some(({ name, phase }) => phase !== "draw" && !known(name));
  }

  private show(shown: boolean): void {
    this.element.hidden = !shown;
    this.toggle.setAttribute("aria-pressed", String(shown));
    this.record();
  }

  private listChoices(): void {
    const { sim } = this.app;
    const { plot } = inspect(sim).notes;
    const [first] = this.entities;
    const paths = first === undefined ? [] : fieldsOf(sim, first);
    const option = (value: string, text: string) => el("option", { value }, text);
    const label = this.entities.length > 1 ? "The selection" : (first ?? "Select a body for its fields");
    this.list.replaceChildren(
      ...(typeof plot === "object" ? [option(SCENE, nameOfPath(`${plot.component}.${plot.field}`))] : []),
      option(ENERGY, "energy"),
      el("optgroup", { label }, ...paths.map((path) => option(path, nameOfPath(path)))),
    );
    if (![...this.list.options].some(({ value }) => value === this.choice)) this.choice = ENERGY;
    this.list.value = this.choice;
  }

  private record(): void {
    const { sim } = this.app;
    const { plot } = inspect(sim).notes;
    this.recording?.dispose();
    this.chart?.destroy();
    this.recording = this.chart = undefined;
    if (this.element.hidden) return;
    let recording: Recording;
    if (this.choice === ENERGY) recording = recordEnergy(this.app);
    else if (this.choice === SCENE && typeof plot === "object") {
      recording = recordField(this.app, plot.entities, `${plot.component}.${plot.field}`);
    } else recording = recordField(this.app, this.entities, this.choice);
    this.recording = recording;
    import("./chart.ts").then(
      ({ Chart }) => {
        if (this.recording === recording) this.chart = new Chart(this.area, this.legend, recording);
      },
      (error) => this.app.refuse(error),
    );
  }

  private save(): void {
    const name = `${this.app.preset ?? "scene"}-${this.list.selectedOptions[0].text.replaceAll(" ", "-")}.csv`;
    if (this.recording) download(name, this.recording.series.toCsv(), "text/csv");
  }
}

/** Returns the button that shows and hides the plot. */
export const installPlot = (app: Session): HTMLElement => new Plot(app).toggle;
