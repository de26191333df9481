import { type FolderApi, Pane, type TpPluginBundle } from "tweakpane";
import type { Field } from "../../components/schema.ts";
import { inspect } from "../core/inspect.ts";
import type { Naming, Row } from "./binding.ts";
import { adoptStyles, el } from "./dom.ts";
import type { PanelHost } from "./host.ts";
import { addRows } from "./rows.ts";
import type { Value } from "./values.ts";

export interface Contents {
  /** Changes whenever the controls would. Their values need not be in it. */
  shape(): unknown;
  /** What the shape depends on besides the simulation. */
  subject?(): unknown;
  build(section: Section): void;
}

/** In pixels. */
const ENOUGH_HEIGHT = 240;

/** Tweakpane's own `style` element would miss a shadow root, and a Content Security Policy would block it. */
class StyledPane extends Pane {
  override registerPlugin(bundle: TpPluginBundle): void {
    if (bundle.css) adoptStyles(this.element, bundle.css);
    super.registerPlugin({ ...bundle, css: undefined });
  }
}

/** A titled group of controls, which is built again only when its shape changes. */
export class Section {
  readonly element: HTMLElement;
  /** Replaced by each build. */
  pane: Pane | undefined;
  private readonly host: PanelHost;
  private readonly contents: Contents;
  private readonly body = el("div");
  private readonly details: HTMLDetailsElement;
  private readonly folded = new Map<string, boolean>();
  private rows: Pick<Row, "refresh">[] = [];
  private shape: string | undefined;
  private shapedAt: readonly unknown[] = [];

  constructor(host: PanelHost, title: string, contents: Contents) {
    this.host = host;
    this.contents = contents;
    this.details = el("details", { open: true, role: "none" }, el("summary", {}, title), this.body);
    this.element = el("div", { class: "carom-section", role: "group", "aria-label": title }, this.details);
  }

  dispose(): void {
    this.pane?.dispose();
    this.pane = undefined;
  }

  invalidate(): void {
    this.shape = undefined;
  }

  open(): void {
    this.details.open = true;
  }

  /** Scrolls it to the top of the panel, if `always` or too little of it shows. The page around stays where it is. */
  reveal(always = false): void {
    const panel = this.element.closest(".carom-panel") as HTMLElement;
    const top = this.element.getBoundingClientRect().top - panel.getBoundingClientRect().top;
    if (always || top < 0 || top > panel.clientHeight - ENOUGH_HEIGHT) panel.scrollTop += top;
  }

  refresh(): void {
    const { sim, tuning } = this.host;
    const state = [sim, inspect(sim).revision, this.contents.subject?.()];
    const mayDiffer = this.shape === undefined || (!tuning && state.some((part, i) => part !== this.shapedAt[i]));
    const shape = mayDiffer ? JSON.stringify(this.contents.shape()) : this.shape;
    if (mayDiffer) this.shapedAt = state;
    if (shape !== undefined && shape !== this.shape) this.rebuild(shape);
    else if (this.details.open) for (const row of this.rows) row.refresh();
  }

  private rebuild(shape: string): void {
    const nameOf = (control: Element | null) => control?.getAttribute("aria-label");
    const focused = nameOf(this.body.querySelector(":focus-visible"));
    this.shape = shape;
    this.rows = [];
    this.dispose();
    this.body.replaceChildren();
    this.pane = new StyledPane({ container: this.body });
    this.contents.build(this);
    const controls = this.body.querySelectorAll<HTMLElement>("[aria-label]");
    if (focused) [...controls].find((control) => nameOf(control) === focused)?.focus({ preventScroll: true });
  }

  /** Whether it is open is remembered by its title. */
  folder(title: string, expanded = true, doc = ""): FolderApi {
    const folder = (this.pane as Pane).addFolder({ title, expanded: this.folded.get(title) ?? expanded });
    const toggle = folder.element.querySelector("button") as HTMLElement;
    toggle.title = doc;
    toggle.setAttribute("aria-expanded", String(folder.expanded));
    folder.on("fold", () => {
      this.folded.set(title, folder.expanded);
      toggle.setAttribute("aria-expanded", String(folder.expanded));
    });
    return folder;
  }

  field(field: Field, naming: Naming, value: Value, folder: FolderApi = this.pane as Pane): Row[] {
    const rows = addRows(this.host, folder, field, naming, value);
    this.rows.push(...rows);
    return rows;
  }

  /** Puts plain elements above or below Tweakpane's. */
  add(where: "above" | "below", ...elements: HTMLElement[]): void {
    if (where === "above") this.pane?.element.before(...elements);
    else this.body.append(...elements);
  }

  onRefresh(refresh: () => void): void {
    this.rows.push({ refresh });
    refresh();
  }
}

/** A list that acts on a choice, and goes back to its prompt. */
export function chooser(prompt: string, choices: readonly string[], choose: (choice: string) => void): HTMLElement {
  const options = choices.map((choice) => el("option", { value: choice }, choice));
  const list = el(
    "select",
    { class: "carom-field", "aria-label": prompt },
    el("option", { value: "" }, `${prompt}…`),
    ...options,
  );
  list.addEventListener("change", () => {
    const choice = list.value;
    list.value = "";
    if (choice) choose(choice);
  });
  list.hidden = choices.length === 0;
  return list;
}
