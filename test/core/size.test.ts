import { gzipSync } from "node:zlib";
import { build } from "vite";
import { expect, test } from "vitest";

test("the carom entry is under 160 kB gzipped, with its dependencies", async () => {
  const rolldownOptions = { input: "src/index.ts", preserveEntrySignatures: "strict" };
  const { output } = await build({ configFile: false, logLevel: "error", build: { write: false, rolldownOptions } });
  const bytes = output.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0);
  // Far less would mean that the exports were shaken out.
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(160_000);
});
