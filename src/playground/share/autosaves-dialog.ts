import { listAutosaves, type StoredWork } from "../../lab/authoring/autosave.ts";
import type { App } from "../app.ts";
import { later } from "../build/later.ts";
import { button, download, el } from "../dom.ts";
import type { Autosaver } from "./autosaver.ts";
import { showDialog } from "./dialog.ts";
import { saveScene, timeOf } from "./save.ts";

export function showAutosaves(app: App, autosaver: Autosaver): void {
  let all: StoredWork[];
  try {
    all = listAutosaves(localStorage);
  } catch {
    throw new Error("The browser is blocking this page's store, so there are no autosaves.");
  }

  function row(stored: StoredWork): HTMLElement {
    const { key, text, work, fault } = stored;
    const name = work ? String(work.scene.name || "Untitled") : "Unreadable";
    const isOpen = key === autosaver.key;
    const action = (verb: string, run: () => void) => {
      const element = button(verb, run);
      element.setAttribute("aria-label", `${verb} ${name}`);
      return element;
    };
    const open = action("Open", () => {
      dialog.close();
      later(app, () => autosaver.resume(stored))();
    });
    const save = action("Download", () =>
      work ? saveScene(work.scene) : download("autosave.txt", text, "text/plain"),
    );
    let isDeleted = false;
    // It stays in hand until the dialog closes, so a slip can be taken back.
    const remove = action("Delete", () =>
      app.attempt(() => {
        if (isDeleted) localStorage.setItem(key, text);
        else localStorage.removeItem(key);
        isDeleted = !isDeleted;
        remove.textContent = isDeleted ? "Keep" : "Delete";
        remove.setAttribute("aria-label", `${remove.textContent} ${name}`);
        item.classList.toggle("carom-deleted", isDeleted);
        open.disabled = isDeleted;
      }),
    );
    const about = work
      ? `${timeOf(work.savedAt)}, ${Math.ceil(text.length / 1000)} kB${isOpen ? ", open here" : ""}`
      : fault;
    const title = el("div", {}, el("b", {}, name), el("span", {}, about));
    const item = el("li", {}, title, work && !isOpen && open, save, !isOpen && remove);
    return item;
  }

  const lead =
    all.length > 0
      ? "Each scene that you edit is kept in this browser until you delete it."
      : "Nothing yet. Edit a scene, and it is kept here.";
  const dialog = showDialog(app, "Autosaves", [el("p", {}, lead), el("ul", { class: "carom-saves" }, ...all.map(row))]);
  // A deletion may have made room.
  dialog.addEventListener("close", () => autosaver.flush());
}
