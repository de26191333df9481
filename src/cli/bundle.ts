// Turns plugin files, and whatever they import, into one module whose default export lists the plugins.
import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Message, Plugin as Step } from "esbuild";
import * as carom from "../index.ts";
import { ENGINE_KEY, LIBRARIES } from "../lab/bundled.ts";
import { isFile } from "./files.ts";

export interface PluginSources {
  readonly files: readonly string[];
  /** A scene's code, by file name. */
  readonly embedded: Readonly<Record<string, string>>;
}

const ENTRY = "the list of plugins";
const EMBEDDED = "scene:";
const UNTYPED = /\.[cm]?js$/;

/** "carom" is the engine that runs the scene, whichever copy of the package lies beside the plugin, if any. */
const engine: Step = {
  name: "carom",
  setup(build) {
    build.onResolve({ filter: /^carom(\/extras)?$/ }, ({ path }) => ({ path, namespace: "engine" }));
    build.onLoad({ filter: /./, namespace: "engine" }, ({ path }) => ({
      contents: `export const { ${Object.keys(LIBRARIES[path])} } = globalThis[Symbol.for("${ENGINE_KEY}")]["${path}"];`,
    }));
  },
};

const embeddedFiles = (embedded: PluginSources["embedded"]): Step => ({
  name: "scene",
  setup(build) {
    build.onResolve({ filter: /^scene:/ }, ({ path }) => ({ path: path.slice(EMBEDDED.length), namespace: "scene" }));
    build.onResolve({ filter: /./, namespace: "scene" }, () => ({
      errors: [{ text: 'Code in a scene can import only "carom" and "carom/extras".' }],
    }));
    build.onLoad({ filter: /./, namespace: "scene" }, ({ path }) => ({
      contents: embedded[path],
      loader: UNTYPED.test(path) ? "js" : "ts",
    }));
  },
});

/** In a bundle, a file would lose its own place, from which packages find their data. */
const ownPlaces: Step = {
  name: "places",
  setup(build) {
    build.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: "file" }, async ({ path }) => {
      const source = readFileSync(path, "utf8");
      if (!/__dirname|__filename|import\.meta/.test(source)) return undefined;
      const [file, folder, url] = [path, dirname(path), pathToFileURL(path).href].map((text) => JSON.stringify(text));
      const meta = { "import.meta.filename": file, "import.meta.dirname": folder, "import.meta.url": url };
      const define = { __filename: file, __dirname: folder, ...meta };
      const loader = UNTYPED.test(path) ? "js" : "ts";
      const placed = build.esbuild.transform(source, {
        define,
        loader,
        sourcemap: "inline",
        sourcefile: basename(path),
      });
      // The build itself reports a syntax error, with its place.
      return placed.then(({ code }) => ({ contents: code })).catch(() => undefined);
    });
  },
};

export function bundleOptions({ files, embedded }: PluginSources, platform: "node" | "browser") {
  const missing = files.find((file) => !isFile(file));
  if (missing) throw new carom.CaromError(`--plugin: there is no file ${missing}`);
  const paths = new Set([
    ...Object.keys(embedded).map((name) => EMBEDDED + name),
    ...files.map((file) => resolve(file)),
  ]);
  const imports = [...paths].map((path, i) => `import plugin${i} from ${JSON.stringify(path)};`);
  const contents = `${imports.join("\n")}\nexport default [${imports.map((_, i) => `plugin${i}`)}];`;
  const here = pathToFileURL(`${process.cwd()}/`).href;
  // A package in CommonJS may require Node's own modules.
  const require = `const require = (await import("node:module")).createRequire(${JSON.stringify(here)});`;
  return {
    stdin: { contents, resolveDir: process.cwd(), sourcefile: ENTRY },
    bundle: true,
    write: false,
    format: "esm",
    target: "es2023",
    platform,
    sourcemap: "inline",
    ...(platform === "node" && { sourcesContent: false, banner: { js: require } }),
    logLevel: "silent",
    plugins: [engine, embeddedFiles(embedded), ...(platform === "node" ? [ownPlaces] : [])],
  } satisfies BuildOptions;
}

function describeError({ text, location }: Message): string {
  const [, file, name] = /^No matching export in "(.*)" for import "(.*)"$/.exec(text) ?? [];
  if (!location) return text;
  if (location.file === ENTRY) return file ? `${file}: expected \`export default definePlugin({ ... })\`` : text;
  const problem = file?.startsWith("engine:")
    ? `"${file.slice("engine:".length)}" has no export named "${name}"`
    : text;
  return `${location.file}:${location.line}:${location.column + 1}: ${problem}`;
}

export const describeErrors = (errors: readonly Message[]): string => errors.map(describeError).join("\n");

/** For Node. With no plugins, esbuild is not even loaded. */
export async function bundle(sources: PluginSources): Promise<string> {
  if (sources.files.length + Object.keys(sources.embedded).length === 0) return "export default [];";
  const options = bundleOptions(sources, "node");
  const { build } = await import("esbuild");
  try {
    return (await build(options)).outputFiles[0].text;
  } catch (error) {
    const { errors } = error as { errors?: Message[] };
    throw errors ? new carom.CaromError(describeErrors(errors)) : error;
  }
}
