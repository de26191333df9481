// Files, links and autosaves.

import { LEVEL_ENDINGS, REFERRED_ENDINGS } from "../../import/formats.ts";
import type { Scene } from "../../index.ts";
import { messageOf } from "../../lab/errors.ts";
import type { App } from "../app.ts";
import { ICONS } from "../build/icons.ts";
import { later } from "../build/later.ts";
import { button, el } from "../dom.ts";
import { Autosaver } from "./autosaver.ts";
import { ASKING } from "./dialog.ts";

const BLANK: Scene = {
  version: 1,
  name: "Untitled",
  view: { x: 0, y: 2.5, width: 10, height: 6.5 },
  entities: [{ name: "floor", collider: { shape: "plane" } }],
};

const hasLink = () => location.hash.startsWith("#scene=");

/** The address stops naming a preset or a link once a reload should no longer open it. */
function forget(part: "preset" | "link"): void {
  const address = new URL(location.href);
  if (part === "preset") address.searchParams.delete("scene");
  else if (hasLink()) address.hash = "";
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

function fileMenu(app: App, items: Record<string, () => void>): HTMLElement[] {
  const menu = el("div", { class: "carom-menu", popover: true, role: "group", "aria-label": "File menu" });
  for (const [label, action] of Object.entries(items)) {
    const choose = () => {
      menu.hidePopover();
      app.attempt(action);
    };
    menu.append(button(label, choose));
  }
  const place = () => {
    const { bottom, right } = opener.getBoundingClientRect();
    menu.style.inset = `${bottom + 6}px ${document.documentElement.clientWidth - right}px auto auto`;
  };
  const opener = button("File", place, ICONS.file);
  opener.popoverTargetElement = menu;
  return [opener, menu];
}

function fileOrFolder(item: DataTransferItem): File | FileSystemEntry | [] {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? entry : (item.getAsFile() ?? []);
}

function acceptDrops({ root }: App, open: (files: readonly (File | FileSystemEntry)[]) => void): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      // Or the editor would paste the file's text as well.
      event.stopPropagation();
      root.classList.toggle("carom-dropping", type === "dragover");
      if (type === "drop") open([...(event.dataTransfer?.items ?? [])].flatMap(fileOrFolder));
    };
    root.addEventListener(type, listener, { capture: true });
  }
}

/** Resolves once the link or autosave that the page was loaded for is open, has failed, or is waiting for consent. */
export function installSharing(app: App, startBuilding: () => void): Promise<unknown> {
  const autosaver = new Autosaver(app);
  const dialogs = () => import("./dialogs.ts");
  let linkOpened = false;
  const openLink = later(app, async () => {
    const link = location.hash;
    linkOpened = hasLink() && (await (await import("./open.ts")).openLink(app, link));
    // Until the first edit, a reload opens the link again.
    if (linkOpened) history.replaceState(history.state, "", link);
  });
  const openFiles = (files: readonly (File | FileSystemEntry)[]) =>
    later(app, async () => files.length > 0 && (await import("./levels.ts")).openDropped(app, files))();

  const picker = el("input", {
    type: "file",
    accept: [".json,.jsonc,.ts,.mts,.js,.mjs,.xml", ...LEVEL_ENDINGS, ...REFERRED_ENDINGS].join(),
    multiple: true,
    hidden: true,
    "aria-label": "File to open",
  });
  picker.addEventListener("change", () => {
    openFiles([...(picker.files ?? [])]);
    picker.value = "";
  });
  const save = () => autosaver.saveFile();
  const menu = fileMenu(app, {
    "New scene"() {
      app.open(BLANK);
      startBuilding();
    },
    "Open…": () => picker.click(),
    "Save as a file": save,
    "Rename…": later(app, async () => (await dialogs()).showRename(app)),
    "Copy the changes…": later(app, async () => (await dialogs()).showChanges(app)),
    "Autosaves…": later(app, autosaver.showList),
  });
  const share = later(app, async () => (await dialogs()).showLink(app, save));
  app.slots.actions.append(...menu, picker, button("Share", share, ICONS.share));
  app.shortcut({ keys: ["Mod+KeyO"], label: "Open a file", run: () => picker.click() });
  app.shortcut({ keys: ["Mod+KeyS"], label: "Save the scene as a file", run: save });
  acceptDrops(app, openFiles);

  app.on("edited", () => forget("link"));
  app.on("opened", () => {
    forget("link");
    if (app.preset === undefined) forget("preset");
  });
  addEventListener("hashchange", openLink, { signal: app.signal });
  const asked = new URLSearchParams(location.search).get("scene");
  // Not through `later`, which would close the notice of a link that has failed.
  const resume = () => autosaver.start(asked).catch((error) => app.notify({ kind: "error", text: messageOf(error) }));
  if (!hasLink()) return resume();
  const asking = new Promise((resolve) => app.root.addEventListener(ASKING, resolve, { once: true }));
  return Promise.race([openLink().then(() => (linkOpened ? undefined : resume())), asking]);
}
