// The dialogs that take a scene, or its changes, out of the page.
import { inspect } from "../../core/inspect.ts";
import { changesAsJson, changesAsTypeScript } from "../../lab/authoring/changes.ts";
import { writeLink } from "../../lab/share/link.ts";
import type { App } from "../app.ts";
import { formOf, labelled, textInput } from "../build/fields.ts";
import { button, el } from "../dom.ts";
import { copyButton, showDialog } from "./dialog.ts";
import { versioned } from "./save.ts";

/** Many chat and mail programs cut a link at about this length. */
const SAFE_LINK = 4000;

export async function showLink(app: App, saveFile: () => void): Promise<void> {
  const { scene } = app.document;
  const link = location.origin + location.pathname + (await writeLink(versioned(scene)));
  const field = el("input", { class: "carom-field", readonly: true, "aria-label": "Link", value: link });
  const files = Object.keys(scene.code ?? {});
  // One with no components may act on any scene.
  const absent = app.sitePlugins
    .filter((plugin) => app.plugins.includes(plugin))
    .filter(({ name, components = [] }) => scene.plugins?.includes(name) || components.length === 0)
    .map(({ name }) => name);
  const notes = [
    `The link holds the whole scene from its start, in ${link.length.toLocaleString("en-US")} characters. Nothing is uploaded.`,
    link.length > SAFE_LINK && "Some chat and mail programs cut a link this long. A file is safer.",
    files.length > 0 &&
      `It also holds ${files.join(", ")}. Whoever opens it sees the code and is asked before it runs.`,
    absent.length > 0 &&
      `The scene runs with ${absent.join(", ")} from this site's plugins, which the link does not hold.`,
    /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname) &&
      "This address is your own machine's. Others can add the part from # on to their own playground's address.",
  ];
  const status = el("p", { role: "status" });
  const body = [field, ...notes.map((note) => note !== false && el("p", {}, note)), status];
  showDialog(app, "Share this scene", body, [
    button("Save as a file", saveFile),
    copyButton("Copy link", field, status),
  ]);
  field.setSelectionRange(0, link.length, "backward");
}

export function showChanges(app: App): void {
  const edits = app.document.changes();
  if (edits.length === 0) {
    app.notify({ text: "Nothing has changed since the scene was opened." });
    return;
  }
  const builtIn = inspect(app.sim)
    .components()
    .filter((info) => info.plugin === undefined);
  const texts = {
    JSON: changesAsJson(edits),
    TypeScript: changesAsTypeScript(edits, (name) => builtIn.some((info) => info.component.name === name)),
  };
  const field = el("textarea", { class: "carom-field", readonly: true, rows: 12, "aria-label": "Changes" });
  const status = el("p", { role: "status" });
  const tabs = Object.entries(texts).map(([language, text]) =>
    button(language, ({ currentTarget }) => {
      field.value = text;
      status.textContent = "";
      for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab === currentTarget));
    }),
  );
  tabs[0].click();
  const choice = el("div", { class: "carom-row", role: "group", "aria-label": "Language" }, ...tabs);
  showDialog(app, "Changes to this scene", [choice, field, status], [copyButton("Copy", field, status)]);
}

export function showRename(app: App): void {
  const field = textInput("Untitled");
  field.value = app.document.scene.name ?? "";
  const form = formOf([labelled("Name", field, true)], "Rename", () => {
    app.document.annotate({ name: field.value.trim() || undefined });
    dialog.close();
  });
  const dialog = showDialog(app, "Rename this scene", [form], [], "Cancel");
  field.select();
}
