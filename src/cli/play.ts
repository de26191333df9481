import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { CaromError } from "../index.ts";
import { bundleOptions, describeErrors, type PluginSources } from "./bundle.ts";
import { isFile } from "./files.ts";
import { load, sceneText } from "./load.ts";
import type { Command } from "./options.ts";
import { PlayServer } from "./server.ts";
import { print, printJson, warn } from "./terminal.ts";

const USUAL_PORT = 5600;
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

/** Bundles the plugins for the page, now and whenever one of their files is saved. */
async function watch(sources: PluginSources, built: (result: { code?: string; error?: string }) => void) {
  const { context } = await import("esbuild");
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
}

export const play: Command = {
  usage: "[SCENE] [--plugin FILE]",
  doc: "Serves the playground to this machine. Saving a plugin swaps its code and keeps the world.",
  options: { port: { value: "N", doc: `By default ${USUAL_PORT}, or a free one if that is taken.` } },
  async run(args) {
    const port = args.number("port", USUAL_PORT, { min: 0, max: 65535, whole: true });
    const name = args.scene ?? OPENING_SCENE;
    const { sources } = await load(args, name);
    const key = isFile(name) ? basename(name, extname(name)) : name.toLowerCase();
    let code = "";
    let version = "";
    const server = new PlayServer(
      new Map<string, () => string | Uint8Array | Promise<string>>([
        ...pageFiles(),
        // Read anew each time, so that reloading the page shows the file as it is now.
        ["/scene.json", async () => JSON.stringify({ key, text: isFile(name) ? await sceneText(name) : undefined })],
        ["/plugins.js", () => code],
      ]),
    );

    let firstError: string | undefined;
    await watch(sources, (result) => {
      if (!version) firstError = result.error;
      else warn(result.error ? `${result.error}\nThe old code is still running.` : "Reloaded the plugins.");
      if (result.code && result.code !== code) [code, version] = [result.code, String(Date.now())];
      server.announce({ version, error: result.error });
    });
    if (firstError) throw new CaromError(firstError);

    const url = await server.listen(port, !args.has("port"));
    if (args.has("json")) printJson({ url });
    else print(`Carom is playing ${name} at ${url}\nPress Ctrl+C to stop.`);
    await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
    return 0;
  },
};
