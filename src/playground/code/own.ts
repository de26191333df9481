// The plugins that belong to a scene, whose sources are its `code`.
import type { Plugin } from "../../../api/plugin.ts";
import { createSimulation } from "../../index.ts";
import { messageOf } from "../../lab/errors.ts";
import { type OwnPlugins, pluginsOf } from "../../lab/workspace.ts";
import type { App } from "../app.ts";
import { hasHung, watchForHang } from "./hangs.ts";
import { CodeError } from "./module.ts";

function checkUnique(own: OwnPlugins, file: string, plugin: Plugin): void {
  const twin = [...own].find(([other, { name }]) => other !== file && name === plugin.name);
  if (twin) throw new CodeError(file, `${twin[0]} already defines the plugin "${plugin.name}"`);
}

/** The files that can run, and why the others cannot. `unasked`: nobody has just agreed to run them. */
export async function compileAll(app: App, code: Readonly<Record<string, string>>, unasked: boolean) {
  const own = new Map<string, Plugin>();
  const faults: string[] = [];
  for (const [file, source] of Object.entries(code)) {
    const { compile } = await import("./compile.ts");
    try {
      if (unasked && hasHung(source)) throw new CodeError(file, "the page stopped responding when this last ran");
      watchForHang(app, source);
      const plugin = compile(file, source);
      checkUnique(own, file, plugin);
      own.set(file, plugin);
    } catch (error) {
      faults.push(messageOf(error));
    }
  }
  try {
    createSimulation({}, { plugins: pluginsOf(app.sitePlugins, own) });
  } catch (error) {
    faults.push(`${[...own.keys()].join(", ")}: ${messageOf(error)}`);
    own.clear();
  }
  return { own, faults };
}

function store(app: App, code: Iterable<readonly [string, string]>): void {
  const files = [...code];
  app.document.annotate({ code: files.length > 0 ? Object.fromEntries(files) : undefined });
}

/**
 * Adds or swaps a file's plugin and keeps the world. If it throws, the old code is still running.
 * The file takes its plugin's name where `isFree` allows.
 */
export async function runInScene(app: App, given: string, source: string, isFree?: (file: string) => boolean) {
  const { compile, refuseNamespaces } = await import("./compile.ts");
  refuseNamespaces(given, source);
  const before = Object.entries(app.document.scene.code ?? {});
  const code = new Map(before).set(given, source);
  // The text is saved first, in case it never returns.
  store(app, code);
  watchForHang(app, source);
  app.emit("trying");
  try {
    const plugin = compile(given, source);
    checkUnique(app.ownPlugins, given, plugin);
    const file = isFree?.(`${plugin.name}.ts`) ? `${plugin.name}.ts` : given;
    app.useOwn(file, plugin, given);
    store(
      app,
      [...code].map(([name, text]) => [name === given ? file : name, text]),
    );
    app.emit("trying");
    return { file, plugin };
  } catch (error) {
    store(app, before);
    throw error;
  }
}

/** Its values lie dormant. */
export function removeFromScene(app: App, file: string): void {
  app.dropOwn(file);
  store(
    app,
    Object.entries(app.document.scene.code ?? {}).filter(([name]) => name !== file),
  );
}
