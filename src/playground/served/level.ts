// Keeps the page on the level as its editor last saved it, with the user's own edits made again on top.
import type { Edit } from "../../core/inspect.ts";
import { parseScene } from "../../index.ts";
import { messageOf } from "../../lab/errors.ts";
import type { App } from "../app.ts";

/** A preset has no text. */
export async function servedScene(): Promise<{ key: string; text?: string }> {
  const response = await fetch("/scene.json");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** False if it no longer fits, as when its entity is gone. */
function repeat({ document }: App, edit: Edit): boolean {
  try {
    if (edit.verb === "spawn") document.spawn(edit.entity);
    else if (edit.verb === "set") document.set(edit.name, edit.patch);
    else if (edit.verb === "remove") document.remove(edit.name, edit.component);
    else if (edit.verb === "configure") document.configure(edit.plugin, edit.settings);
    else if (edit.verb === "preset") document.setPreset(edit.component, edit.preset, edit.values);
    else if (edit.verb === "reorder") document.reorder(edit.order);
    else return false;
    return true;
  } catch {
    return false;
  }
}

function reopen(app: App, key: string, text: string): void {
  const { camera, playing, selection } = app;
  const framed = { ...camera };
  const edits = app.document.changes();
  const { code } = app.document.scene;
  app.open({ ...parseScene(text, { plugins: app.plugins }), code }, key, app.ownPlugins);
  const lost = edits.filter((edit) => !repeat(app, edit)).length;
  Object.assign(camera, framed);
  app.select(selection);
  app.playing = playing;
  const rest = lost > 0 ? ` ${lost} of your edits no longer fit it, and are still under File, Autosaves.` : "";
  app.notify({ id: "level", text: `Reloaded the level.${rest}` });
}

/** `scenes` is the gallery's shelf. Returns the function to call with the server's news. */
export function followLevel(app: App, scenes: Record<string, string>, first: string | undefined) {
  let version = first;
  let closeError = () => {};
  return async (latest: string | undefined, problem: string | undefined): Promise<void> => {
    closeError();
    try {
      if (problem) throw new Error(problem);
      if (latest === version) return;
      version = latest;
      const { key, text = "" } = await servedScene();
      if (text === scenes[key]) return;
      scenes[key] = text;
      if (app.preset === key) reopen(app, key, text);
    } catch (error) {
      closeError = app.notify({ kind: "error", text: `The old level is still running. ${messageOf(error)}` });
    }
  };
}
