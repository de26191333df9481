import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { expect, test } from "vitest";

test("the carom entry is under 160 kB gzipped, with its dependencies", async () => {
  // The library as it is published, and then a game that uses all of it.
  const outDir = resolve("node_modules/.cache/carom/size");
  await build({ configFile: "vite.library.config.ts", logLevel: "error", build: { outDir, emptyOutDir: true } });
  const input = resolve(outDir, "game.js");
  writeFileSync(input, 'import * as carom from "./index.js"; globalThis.carom = carom;');
  const options = { write: false, rolldownOptions: { input } };
  const { output } = await build({ configFile: false, logLevel: "error", build: options });
  const bytes = output.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0);
  // Far less would mean that the exports were shaken out.
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(160_000);
});
