// Every export is a promise. After adding to one on purpose: npx vitest run test/core/exports --update
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ENTRIES, project, ROOT } from "./compile.ts";
import { surfaceOf } from "./declarations.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const manual = /```ts\r?\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/types.md"), "utf8"))[1];
const games = { "game.ts": fixture("game.ts"), "released-game.ts": fixture("released-game.ts"), "manual.ts": manual };
const { folder, compile } = project({ "misuse.ts": fixture("misuse.ts"), ...games });

test("a misspelt field or a wrong type does not compile", () => expect(compile({}, ["misuse.ts"])).toBe(""));

const outDir = join(folder, "types");

test("the exported names and types are as pinned", async () => {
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

// Against the declarations that the test above wrote, as a user has them. Each is a program of its own.
test.each(Object.keys(games))("%s compiles, apart from its marked lines", (game) => {
  expect(compile({ paths: { carom: [join(outDir, "src/index.d.ts")] } }, [game])).toBe("");
});
