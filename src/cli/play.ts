import { readdirSync, readFileSync, watchFile } from "node:fs";
import { basename, extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Imported } from "../import/index.ts";
import { CaromError } from "../index.ts";
import { messageOf } from "../lab/errors.ts";
import { bundleOptions, describeErrors, type PluginSources } from "./bundle.ts";
import { isFile, readBytes } from "./files.ts";
import type { LevelFile } from "./levels.ts";
import { load, sceneText } from "./load.ts";
import type { Command } from "./options.ts";
import { PlayServer } from "./server.ts";
import { print, printJson, warn } from "./terminal.ts";

const USUAL_PORT = 5600;
const WATCH_MS = 200;
const OPENING_SCENE = "three-balls";

/** The playground, which is built beside the command. */
function pageFiles(): [string, () => Uint8Array][] {
  const folder = join(fileURLToPath(import.meta.url), "../page");
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => isFile(join(folder, name)))
    .map((name) => {
      const bytes = readFileSync(join(folder, name));
      return [name === "index.html" ? "/" : `/${name.replaceAll(sep, "/")}`, () => bytes];
    });
}

/** Bundles the plugins for the page, now and whenever one of their files is saved. Returns the function that ends it. */
async function watch(sources: PluginSources, built: (result: { code?: string; error?: string }) => void) {
  const { context, stop } = await import("esbuild");
  const options = bundleOptions(sources, "browser");
  await new Promise<void>((resolve, reject) => {
    options.plugins.push({
      name: "report",
      setup: (build) =>
        build.onEnd(({ errors, outputFiles }) => {
          built(errors.length > 0 ? { error: describeErrors(errors) } : { code: outputFiles?.[0].text });
          resolve();
        }),
    });
    context(options)
      .then((builder) => builder.watch())
      .catch(reject);
  });
  return stop;
}

/** Imports a level again whenever one of its files is saved. Polling also sees a file that an editor replaces. */
function watchLevel(level: LevelFile, imported: (result: Partial<Imported> & { error?: string }) => void): void {
  const watched = new Set<string>();
  let queue = Promise.resolve();
  const follow = () => {
    for (const path of level.paths) if (!watched.has(path)) watchFile(path, { interval: WATCH_MS }, again);
    for (const path of level.paths) watched.add(path);
  };
  const again = () => {
    queue = queue
      .then(async () => imported(await level.import(await readBytes(level.path))))
      .catch((error) => imported({ error: messageOf(error) }))
      .then(follow);
  };
  follow();
}

export const play: Command = {
  usage: "[SCENE] [--plugin FILE]",
  doc: "Serves the playground to this machine. Saving a plugin or a level updates the page.",
  options: { port: { value: "N", doc: `By default ${USUAL_PORT}, or a free one if that is taken.` } },
  async run(args) {
    const port = args.number("port", USUAL_PORT, { min: 0, max: 65535, whole: true });
    const name = args.scene ?? OPENING_SCENE;
    const { sources, level, scene, warnings } = await load(args, name);
    const key = isFile(name) ? basename(name, extname(name)) : name.toLowerCase();
    let code = "";
    let imported = level && { text: JSON.stringify(scene), warnings };
    // A scene file is read anew each time, so that reloading the page shows it as it is now.
    const current = () => imported?.text ?? (isFile(name) ? sceneText(name) : undefined);
    const server = new PlayServer(
      new Map<string, () => string | Uint8Array | Promise<string>>([
        ...pageFiles(),
        ["/scene.json", async () => JSON.stringify({ key, text: await current() })],
        ["/plugins.js", () => code],
      ]),
    );
    const news: { version: string; error?: string; levelVersion?: string; levelError?: string } = { version: "" };
    const announce = (change: Partial<typeof news>) => server.announce(Object.assign(news, change));

    let firstError: string | undefined;
    const stopWatching = await watch(sources, (result) => {
      if (!news.version) firstError = result.error;
      else warn(result.error ? `${result.error}\nThe old code is still running.` : "Reloaded the plugins.");
      if (result.code && result.code !== code) [code, news.version] = [result.code, String(Date.now())];
      announce({ error: result.error });
    });
    // While it watches, esbuild's process can outlive this one.
    process.once("exit", stopWatching);
    if (firstError) throw new CaromError(firstError);
    if (level) {
      watchLevel(level, ({ scene, warnings = [], error }) => {
        const fresh = warnings.filter((warning) => !imported?.warnings.includes(warning));
        warn(error ? `${error}\nThe old level is still running.` : [`Reloaded ${name}.`, ...fresh].join("\n"));
        if (scene) [imported, news.levelVersion] = [{ text: JSON.stringify(scene), warnings }, String(Date.now())];
        announce({ levelError: error });
      });
    }

    const url = await server.listen(port, !args.has("port"));
    if (args.has("json")) printJson({ url });
    else print(`Carom is playing ${name} at ${url}\nPress Ctrl+C to stop.`);
    await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
    return 0;
  },
};
