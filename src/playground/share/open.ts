// Opens scenes from links, files and autosaves. Whatever fails here leaves the running scene alone.

import { messageOf } from "../../lab/errors.ts";
import { codeIn, parseLeniently } from "../../lab/scene-code.ts";
import { readLink } from "../../lab/share/link.ts";
import { pluginsOf } from "../../lab/workspace.ts";
import { MAX_BYTES } from "../../scene/limits.ts";
import { type SceneSource, textOf } from "../../scene/text.ts";
import type { App } from "../app.ts";
import { compileAll, runInScene } from "../code/own.ts";
import { askToRun } from "./consent.ts";

/** `origin` names the source to the user, who is asked about any code. Without one, the code is the user's own. */
export async function openScene(app: App, source: SceneSource, origin?: string, preset?: string): Promise<boolean> {
  const code = codeIn(source);
  if (origin && Object.keys(code).length > 0 && !(await askToRun(app, origin, code))) {
    app.notify({ text: `The ${origin} was not opened, and none of its code ran.` });
    return false;
  }
  const { own, faults } = await compileAll(app, code, origin === undefined);
  const scene = parseLeniently(source, pluginsOf(app.sitePlugins, own), origin === undefined);
  app.open(scene, preset, own, origin === undefined);
  for (const text of faults)
    app.notify({
      kind: "error",
      text: `${text.replace(/\.$/, "")}. The code is in the plugin editor, and is not running.`,
    });
  return true;
}

/** Puts what was being opened before the reason that it failed. */
export async function explaining<T>(what: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new Error(`${what} did not open: ${messageOf(error)}`);
  }
}

export const openLink = (app: App, link: string): Promise<boolean> =>
  explaining("The link", async () => openScene(app, await readLink(link), "link"));

/** A scene file takes the place of the open scene. A TypeScript or JavaScript file joins it as a plugin. */
export function openFile(app: App, file: File): Promise<boolean> {
  return explaining(file.name, async () => {
    if (file.size > MAX_BYTES) throw new Error("It is over the limit of 64 MB.");
    const bytes = await file.arrayBuffer();
    if (!/\.m?[jt]s$/i.test(file.name)) return openScene(app, bytes, "file");
    const source = textOf(bytes);
    if (!(await askToRun(app, "file", { [file.name]: source }))) return false;
    const { plugin } = await runInScene(app, file.name, source);
    app.notify({ text: `${plugin.name} is running in this scene.` });
    return false;
  });
}
