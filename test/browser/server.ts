// Serves the site to the browser tests as a bundle. From the dev server, each test would fetch some 300 modules.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { FullConfig } from "@playwright/test";
import { build, type Plugin, preview } from "vite";

const FOLDER = "test/browser";

/** The files that a test loads in the page, with a dynamic import of a path from the project's root. */
function importedModules(): string[] {
  const tests = readdirSync(FOLDER).filter((file) => file.endsWith(".ts"));
  const text = tests.map((file) => readFileSync(`${FOLDER}/${file}`, "utf8")).join("\n");
  return [...new Set(Array.from(text.matchAll(/\bimport\("\/([^"]+\.ts)"\)/g), ([, path]) => path))];
}

/** Each is served at the address of its source, as the dev server would. */
const sourceAddresses: Plugin = {
  name: "source-addresses",
  configurePreviewServer({ middlewares }) {
    middlewares.use((request, response, next) => {
      if (request.url?.endsWith(".ts")) response.setHeader("Content-Type", "text/javascript");
      next();
    });
  },
};

export default async function serve({ projects: [{ use }] }: FullConfig) {
  execFileSync(process.execPath, ["scripts/setup.mjs"], { stdio: "inherit" });
  const { hostname: host, port } = new URL(use.baseURL);
  const outDir = resolve(`node_modules/.cache/carom-tests-${port}`);
  const modules = importedModules();
  const input = Object.fromEntries(["index.html", "bench/page/index.html", ...modules].map((path) => [path, path]));
  const entryFileNames = ({ name }) => (modules.includes(name) ? "[name]" : "assets/[hash].js");
  await build({
    base: "/",
    logLevel: "error",
    build: {
      outDir,
      emptyOutDir: true,
      minify: false,
      reportCompressedSize: false,
      rolldownOptions: { input, preserveEntrySignatures: "allow-extension", output: { entryFileNames } },
    },
  });
  const server = await preview({
    base: "/",
    logLevel: "error",
    plugins: [sourceAddresses],
    build: { outDir },
    preview: { host, port: Number(port), strictPort: true },
  });
  return () => server.close();
}
