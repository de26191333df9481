// Keeps the playground in step with plugin files on disk, as the dev server reloads them.
import type { Plugin } from "../../../api/plugin.ts";
import { messageOf } from "../../lab/errors.ts";
import type { App } from "../app.ts";
import { pluginOf } from "./module.ts";

/** By the name that the user knows the file by. */
export type Loaders = Readonly<Record<string, () => Promise<unknown>>>;
type Loaded = ReadonlyMap<string, Plugin | Error>;

/** What the dev server says of a file that it could not transform. The failed import itself says nothing of use. */
export interface ServerError {
  readonly message: string;
  readonly id?: string;
  readonly loc?: { readonly line: number };
}

export async function loadFiles(loaders: Loaders): Promise<Loaded> {
  const load = ([file, loader]: [string, Loaders[string]]) =>
    loader()
      .then(pluginOf)
      .catch((error) => new Error(messageOf(error)))
      .then((outcome) => [file, outcome] as const);
  return new Map(await Promise.all(Object.entries(loaders).map(load)));
}

/** The first line that says what is wrong, and its place, from a message laid out for a terminal. */
function summaryOf({ message, loc }: ServerError): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the terminal's colour codes
  const plain = message.replace(/\u001b\[[\d;]*m/g, "");
  const problem = /\[\w+\] (?:Error: )?(.+)/.exec(plain)?.[1] ?? plain.split("\n")[0];
  const line = /\.m?[jt]s:(\d+):\d+/.exec(plain)?.[1] ?? loc?.line;
  return line ? `line ${line}: ${problem}` : problem;
}

export class PluginFiles {
  private app: App | undefined;
  private readonly running = new Map<string, Plugin>();
  private readonly faults = new Map<string, { problem: string; close(): void }>();
  private heard: ServerError[] = [];
  private queue = Promise.resolve();

  /** Brings in the files that were loaded before the page was there. */
  attach(app: App, loaded: Loaded): void {
    this.app = app;
    this.apply(app, loaded, false);
  }

  /** One at a time, so that an older save cannot land after a newer one. */
  update(loaders: Loaders): void {
    this.queue = this.queue.then(async () => {
      const loaded = await loadFiles(loaders);
      if (this.app) this.apply(this.app, loaded, true);
    });
  }

  /** It may come before or after the import fails. */
  hear(error: ServerError): void {
    this.heard = [error, ...this.heard.filter(({ id }) => id !== error.id)];
    for (const [file, { problem }] of this.faults) if (this.app) this.report(this.app, file, problem);
  }

  private apply(app: App, loaded: Loaded, announces: boolean): void {
    for (const file of new Set([...this.running.keys(), ...this.faults.keys()])) {
      if (loaded.has(file)) continue;
      const gone = this.running.get(file);
      this.running.delete(file);
      this.clear(file);
      // A file that was only renamed goes on as a swap, which keeps its plugin's state.
      const [heir] =
        [...loaded].find(
          ([other, plugin]) => !this.running.has(other) && !(plugin instanceof Error) && plugin.name === gone?.name,
        ) ?? [];
      if (gone && heir !== undefined) this.running.set(heir, gone);
      if (!gone || heir !== undefined || !app.attempt(() => app.drop(gone.name))) continue;
      app.notify({ id: file, text: `${file} is gone, so ${gone.name} is off.` });
    }
    for (const [file, plugin] of loaded) {
      const old = this.running.get(file);
      try {
        if (plugin instanceof Error) throw plugin;
        if (plugin === old) continue;
        const twin = [...this.running].find(([other, { name }]) => other !== file && name === plugin.name);
        if (twin) throw new Error(`${twin[0]} already defines the plugin "${plugin.name}"`);
        app.use(plugin, old?.name);
        this.running.set(file, plugin);
        this.clear(file);
        if (announces) app.notify({ id: file, text: `${file} ${old ? "was swapped in" : "is on"}.` });
      } catch (error) {
        this.report(app, file, messageOf(error));
      }
    }
  }

  private clear(file: string): void {
    this.faults.get(file)?.close();
    this.faults.delete(file);
    this.heard = this.heard.filter(({ id }) => !id?.endsWith(file));
  }

  private report(app: App, file: string, problem: string): void {
    const isFetchFailure = /dynamically imported module|module script failed/i.test(problem);
    const told = isFetchFailure && (this.heard.find(({ id }) => id?.endsWith(file)) ?? this.heard[0]);
    const cause = (told ? summaryOf(told) : problem).replace(/\.$/, "");
    const text = `${file}: ${cause}.${this.running.has(file) ? " The old code is still running." : ""}`;
    this.faults.set(file, { problem, close: app.notify({ id: file, kind: "error", text }) });
  }
}
