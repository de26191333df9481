// The editor for a scene's own plugins. A file joins the scene when it is run.

import { javascript } from "@codemirror/lang-javascript";
import { forceParsing } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { basicSetup, EditorView } from "codemirror";
import { messageOf } from "../../lab/errors.ts";
import type { App } from "../app.ts";
import { fillChoices } from "../build/fields.ts";
import { ICONS } from "../build/icons.ts";
import { button, download, el } from "../dom.ts";
import { chordOf } from "../key-names.ts";
import { keepDrafts, readDrafts } from "./drafts.ts";
import { CodeError } from "./module.ts";
import { removeFromScene, runInScene } from "./own.ts";
import { ownFileOf } from "./sources.ts";
import { STARTERS } from "./starters.ts";
import { theme } from "./theme.ts";

interface Buffer {
  state: EditorState;
  /** Its text when it was last run, or was made. Anything typed since exists only here. */
  kept: string;
}

const RUN_KEYS = ["Mod+Enter", "Mod+NumpadEnter", "Mod+KeyS"];

const isTyped = ({ state, kept }: Buffer) => state.doc.toString() !== kept;

export class Editor {
  private readonly app: App;
  private readonly opener: HTMLElement;
  private readonly buffers = new Map<string, Buffer>();
  private readonly files = el("select", { class: "carom-field", "aria-label": "Plugin file" });
  private readonly status = el("p", { class: "carom-status", role: "status" });
  private readonly element = el("section", { class: "carom-card carom-editor", "aria-label": "Editor", hidden: true });
  private readonly view: EditorView;
  private file = "";

  constructor(app: App, opener: HTMLElement) {
    this.app = app;
    this.opener = opener;
    const starters = el("select", { class: "carom-field", "aria-label": "New plugin" }, el("option", {}, "New…"));
    starters.append(...STARTERS.map(({ label }) => el("option", {}, label)));
    starters.addEventListener("change", () => {
      if (starters.selectedIndex > 0) this.show(this.add(STARTERS[starters.selectedIndex - 1]));
      starters.selectedIndex = 0;
    });
    this.files.addEventListener("change", () => this.show(this.files.value));
    const run = button("Run", () => this.run());
    run.classList.add("carom-primary");
    const actions = [
      button("Download", () => this.download(), ICONS.download),
      button("Remove plugin", () => app.attempt(() => this.remove()), ICONS.remove),
      button("Close the editor", () => this.toggle(), ICONS.close),
    ];
    const code = el("div", { class: "carom-code" });
    this.element.append(el("div", { class: "carom-row" }, run, this.files, starters, ...actions), code, this.status);
    // In a shadow root its styles are constructed sheets, which a Content Security Policy lets through.
    this.view = new EditorView({ parent: code.attachShadow({ mode: "open" }) });
    const onKey = (event: KeyboardEvent) => {
      if (!RUN_KEYS.includes(chordOf(event))) return;
      event.preventDefault();
      event.stopPropagation();
      this.run();
    };
    this.element.addEventListener("keydown", onKey, { capture: true });
    app.slots.drawer.append(this.element);

    let shown = app.document.scene.code;
    app.on("edited", () => {
      if (shown !== app.document.scene.code) this.takeSceneCode();
      shown = app.document.scene.code;
    });
    app.on("opened", () => {
      for (const [file, buffer] of this.buffers) if (!isTyped(buffer)) this.buffers.delete(file);
      this.takeSceneCode();
    });
    app.on("plugins", () => this.describe());
    const guard = (event: Event) => [...this.buffers.values()].some(isTyped) && event.preventDefault();
    addEventListener("beforeunload", guard, { signal: app.signal });
    app.signal.addEventListener("abort", () => this.view.destroy());
    for (const [file, text] of readDrafts()) {
      this.buffers.set(file, this.bufferOf(text, app.document.scene.code?.[file] ?? ""));
      this.file = file;
    }
    this.takeSceneCode();
  }

  toggle(): void {
    const opening = Boolean(this.element.hidden);
    this.element.hidden = !opening;
    this.opener.setAttribute("aria-expanded", String(opening));
    (opening ? this.view : this.opener).focus();
  }

  /** Shows a plugin's file, or makes one with this text. Typing that has not been run is never replaced. */
  open(plugin: string, text: string): void {
    const own = ownFileOf(this.app, plugin);
    const isBegun = this.buffers.get(`${plugin}.ts`)?.kept === text;
    this.show(own ?? (isBegun ? `${plugin}.ts` : this.addFile(plugin, () => text)));
    if (this.element.hidden) this.toggle();
    else this.view.focus();
  }

  private get buffer(): Buffer {
    return this.buffers.get(this.file) as Buffer;
  }

  /** Typing that has not been run is never replaced. */
  private takeSceneCode(): void {
    let newest = this.buffers.has(this.file) ? this.file : undefined;
    for (const [file, source] of Object.entries(this.app.document.scene.code ?? {})) {
      const old = this.buffers.get(file);
      if (old && (isTyped(old) || old.kept === source)) continue;
      this.buffers.set(file, this.bufferOf(source));
      newest = file;
    }
    this.show(newest ?? [...this.buffers.keys()][0] ?? this.add(STARTERS[0]));
  }

  private bufferOf(doc: string, kept?: string): Buffer {
    const onUpdate = EditorView.updateListener.of(({ state, docChanged }) => {
      buffer.state = state;
      if (docChanged) this.onChange();
    });
    const name = EditorView.contentAttributes.of({ "aria-label": "Plugin code" });
    const state = EditorState.create({
      doc,
      extensions: [basicSetup, javascript({ typescript: true }), theme, name, onUpdate],
    });
    const buffer = { state, kept: kept ?? state.doc.toString() };
    return buffer;
  }

  private add({ name, source }: (typeof STARTERS)[number]): string {
    return this.addFile(name, (free) => source.replaceAll(`"${name}"`, `"${free}"`));
  }

  private addFile(name: string, sourceFor: (free: string) => string): string {
    let free = name;
    const isInUse = (file: string) => {
      const buffer = this.buffers.get(file);
      return buffer && (isTyped(buffer) || buffer.kept !== sourceFor(name) || this.app.ownPlugins.has(file));
    };
    for (let number = 2; isInUse(`${free}.ts`); number++) free = name + number;
    this.buffers.set(`${free}.ts`, this.bufferOf(sourceFor(free)));
    return `${free}.ts`;
  }

  private show(file: string): void {
    this.file = file;
    fillChoices(this.files, [...this.buffers.keys()]);
    this.files.value = file;
    if (this.view.state !== this.buffer.state) this.view.setState(this.buffer.state);
    // Left to itself it colours the text in idle time, of which a running scene may leave none.
    forceParsing(this.view, this.view.state.doc.length);
    this.onChange();
  }

  private onChange(): void {
    const typed = [...this.buffers].filter(([, buffer]) => isTyped(buffer));
    keepDrafts(typed.map(([file, { state }]) => [file, state.doc.toString()]));
    this.describe();
  }

  private say(text: string, kind = ""): void {
    this.status.textContent = text;
    this.status.dataset.kind = kind;
  }

  private describe(): void {
    const plugin = this.app.ownPlugins.get(this.file);
    if (!plugin) this.say("Not running yet. Run, or Ctrl+Enter, adds it to this scene.");
    else if (isTyped(this.buffer)) this.say("Changed. Run, or Ctrl+Enter, swaps the code and keeps the world.");
    else this.say(`${plugin.name} is running, and is saved and shared with this scene.`, "good");
  }

  private async run(): Promise<void> {
    const { file, buffer, app } = this;
    const source = buffer.state.doc.toString();
    try {
      const named = await runInScene(app, file, source, (wanted) => !this.buffers.has(wanted));
      buffer.kept = source;
      this.buffers.delete(file);
      this.buffers.set(named.file, buffer);
      this.show(named.file);
    } catch (error) {
      const isOldRunning = app.ownPlugins.has(file);
      this.say(
        `${messageOf(error).replace(/\.$/, "")}.${isOldRunning ? " The old code is still running." : ""}`,
        "bad",
      );
      const { doc } = this.view.state;
      if (!(error instanceof CodeError && error.line && error.line <= doc.lines)) return;
      this.view.dispatch({ selection: { anchor: doc.line(error.line).to }, scrollIntoView: true });
      this.view.focus();
    }
  }

  private download(): void {
    download(this.file, this.buffer.state.doc.toString(), "text/plain");
  }

  /** The text stays within reach of the notice's button. */
  private remove(): void {
    const { file, buffer, app } = this;
    if (app.document.scene.code?.[file] !== undefined) removeFromScene(app, file);
    this.buffers.delete(file);
    this.takeSceneCode();
    const back = () => {
      this.buffers.set(file, buffer);
      this.show(file);
    };
    app.notify({
      id: "removed plugin",
      text: `${file} was removed.`,
      actions: [{ label: "Bring its text back", run: back }],
    });
  }
}
