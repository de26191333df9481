import { gzipSync } from "node:zlib";
import { build } from "vite";
import { expect, test } from "vitest";
import { pureEnums } from "../../scripts/pure-enums.ts";

test("the carom entry is under 160 kB gzipped, with its dependencies", async () => {
  const rolldownOptions = { input: "src/index.ts", preserveEntrySignatures: "strict" };
  // As in the library's own build. `npm run test:package` measures an installed copy.
  const plugins = [pureEnums()];
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    plugins,
    build: { write: false, rolldownOptions },
  });
  const bytes = output.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0);
  // Far less would mean that the exports were shaken out.
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(160_000);
});
