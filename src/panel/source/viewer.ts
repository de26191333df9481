// Shows a system's code in a dialog.
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { inspect, type PluginInfo } from "../../core/inspect.ts";
import { adoptStyles, button, el } from "../dom.ts";
import type { PanelHost } from "../host.ts";
import { copyOf } from "./copy.ts";
import { FILES, fileOf } from "./files.ts";
import { typescript } from "./module.ts";
import css from "./viewer.css?inline";

interface Source {
  /** Where it comes from. */
  readonly origin: string;
  readonly text: string;
  /** What the editor would be given. */
  readonly editable?: string;
  readonly isInScene?: boolean;
  /** Why it would be given nothing. */
  readonly note?: string;
}

function bundledSource(info: PluginInfo): Source | undefined {
  const path = fileOf(info.name);
  if (path === undefined) return undefined;
  const editable = copyOf(info);
  const note =
    editable === undefined ? "This is a call into the WebAssembly kernel, so it cannot be copied." : undefined;
  return { origin: path, text: FILES.get(path) as string, editable, note };
}

async function sourceOf(host: PanelHost, info: PluginInfo): Promise<Source> {
  const { name, plugin, origin } = info;
  const file = origin === "user" ? await host.code?.fileOf(name) : undefined;
  if (file) return { origin: file.name, text: file.text, editable: file.text, isInScene: file.isInScene };
  const functions = (plugin.systems ?? []).map(({ phase, run }) => `// The ${phase} phase\n${run}`);
  return (
    (origin === "user" ? undefined : bundledSource(info)) ?? {
      origin: "As the browser runs it",
      text: functions.join("\n\n"),
      note: "The page has only this plugin's functions. Edit it in its own file.",
    }
  );
}

function highlighted(text: string): HTMLElement {
  const code = el("pre", { tabindex: 0, role: "region", "aria-label": "Code", autofocus: true });
  const put = (piece: string, classes: string) => code.append(classes ? el("span", { class: classes }, piece) : piece);
  highlightCode(text, typescript.parse(text), classHighlighter, put, () => code.append("\n"));
  return code;
}

export async function showSource(host: PanelHost, plugin: string, parent: HTMLElement): Promise<void> {
  const info = inspect(host.sim)
    .plugins()
    .find(({ name }) => name === plugin);
  if (!info) return;
  const { origin, text, editable, isInScene, note } = await sourceOf(host, info);
  const close = button("Close", () => dialog.close());
  const footer = el("footer", {}, note && el("p", { class: "carom-note" }, note), close);
  const { code } = host;
  if (code && editable !== undefined) {
    const edit = button(isInScene ? "Edit" : "Edit a copy", () => {
      dialog.close();
      code.edit(plugin, editable);
    });
    edit.classList.add("carom-primary");
    footer.append(edit);
    if (!isInScene) footer.prepend(el("p", { class: "carom-note" }, "Run the copy, and it takes this one's place."));
  }
  const dialog = el(
    "dialog",
    { class: "carom-dialog carom-source", "aria-label": `Code of ${plugin}` },
    el("h2", {}, plugin, el("code", {}, origin)),
    highlighted(text),
    footer,
  );
  dialog.addEventListener("close", () => dialog.remove());
  parent.append(dialog);
  adoptStyles(dialog, css);
  dialog.showModal();
}
