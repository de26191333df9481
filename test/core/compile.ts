// A user's project in a temporary folder, in which "carom" means these sources.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const ENTRIES = {
  carom: "src/index.ts",
  "carom/extras": "src/extras.ts",
  "carom/view": "src/view/index.ts",
  "carom/import": "src/import/index.ts",
  "carom/panel": "src/panel/index.ts",
  "carom/playground": "src/playground/index.ts",
};

export function project(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "carom-")));
  afterAll(() => rmSync(folder, { recursive: true }));
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  for (const [name, text] of Object.entries({ ...files, "package.json": '{ "type": "module" }' })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  /** Returns the compiler's complaints. */
  function compile(options = {}, include = ["."]) {
    const paths = Object.fromEntries(Object.entries(ENTRIES).map(([name, path]) => [name, [join(ROOT, path)]]));
    const config = {
      extends: join(ROOT, "tsconfig.json"),
      compilerOptions: { paths, ...options },
      include,
      exclude: ["node_modules"],
    };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
    const tsc = spawnSync(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")], {
      cwd: folder,
      encoding: "utf8",
    });
    return tsc.status === 0 ? "" : `${tsc.stdout}${tsc.stderr}` || "tsc failed";
  }
  return { folder, compile };
}
