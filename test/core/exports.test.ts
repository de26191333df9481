// Every export is a promise. After adding to one on purpose: npx vitest run test/core/exports --update
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ENTRIES, project, ROOT } from "./compile.ts";
import { surfaceOf } from "./declarations.ts";

const { folder, compile } = project({ "misuse.ts": readFileSync(new URL("fixtures/misuse.ts", import.meta.url)) });

test("a misspelt field or a wrong type does not compile", () => expect(compile()).toBe(""));

test("the exported names and types are as pinned", async () => {
  const outDir = join(folder, "types");
  const options = {
    noEmit: false,
    declaration: true,
    emitDeclarationOnly: true,
    removeComments: true,
    rootDir: ROOT,
    outDir,
  };
  const entries = Object.values(ENTRIES).map((path) => join(ROOT, path));
  expect(compile(options, entries)).toBe("");
  const known = new Set();
  for (const [name, path] of Object.entries(ENTRIES)) {
    const surface = surfaceOf(join(outDir, path), known);
    expect(surface).not.toMatch(/\bany\b/);
    await expect(surface).toMatchFileSnapshot(`fixtures/${name.replace("/", "-")}.txt`);
  }
});
