// The package in a project that has nothing else, as on a server.
import assert from "node:assert/strict";
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { root } from "../../scripts/programs.mjs";
import { hosting, run, seesBallsBounce, serving, shot, step, visit } from "./tools.mjs";

const MAX_INSTALLED_BYTES = 25_000_000;
const LEVEL = `<svg viewBox="0 0 60 60"><rect y="50" width="60" height="10"/>
  <circle id="ball" cx="30" r="5" data-body-type="dynamic" data-restitution="0"/></svg>`;

const SERVER = `import { createSimulation } from "carom";
import * as extras from "carom/extras";
import { importScene } from "carom/import";
const sim = createSimulation(importScene(${JSON.stringify(LEVEL)}).scene);
sim.step(120);
console.log(Math.round(sim.body("ball").y), Object.keys(extras).length > 0);
`;

const PAGE = `import { createSimulation } from "carom";
import { importScene } from "carom/import";
import { mountPanel } from "carom/panel";
import { mountPlayground } from "carom/playground";
const { scene } = importScene(${JSON.stringify(LEVEL)});
const [left, right] = Array.from(document.querySelectorAll("div"));
left.style.cssText = "float: left; width: 1100px; height: 800px";
right.style.cssText = "float: left; width: 300px";
mountPanel(right, createSimulation(scene)).select("ball");
mountPlayground(left, { scenes: { scene }, presets: false });
`;

const PROJECT = {
  "package.json": '{ "private": true, "type": "module" }',
  "level.svg": LEVEL,
  "server.js": SERVER,
  "server.mts": SERVER.replace("console.log", "Array.of<unknown>"),
  "page.ts": PAGE,
};

/** In whole blocks of 4 kB, as on a disk. esbuild gives its program a second name by a hard link, which takes no room. */
function bytesIn(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => lstatSync(join(folder, name), { bigint: true }));
  const sizes = new Map(files.map(({ ino, size }) => [ino, Math.ceil(Number(size) / 4096) * 4096]));
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

export async function useAlone(browser, project, tarball) {
  const check = (title, action) => step(`alone: ${title}`, action);
  const node = (...args) => run(project, process.execPath, ...args).trim();
  const command = join(project, "node_modules/carom/dist/cli/carom.js");
  mkdirSync(join(project, "site"), { recursive: true });
  for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(project, name), text);
  if (!(await check("installs", () => void run(project, "npm", "install", "--no-audit", "--no-fund", tarball()))))
    return;

  await check("takes under 25 MB, without Pixi", () => {
    const bytes = bytesIn(join(project, "node_modules"));
    assert.ok(bytes < MAX_INSTALLED_BYTES && !existsSync(join(project, "node_modules/pixi.js")), `${bytes} bytes`);
    return `${(bytes / 1e6).toFixed(1)} MB`;
  });
  await check("no entry is left untried", () => {
    const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    const isTried = (entry) => `${SERVER}${PAGE}`.includes(`"carom${entry.slice(1)}"`) || entry.endsWith(".json");
    // The game in docs/game.md has the view.
    assert.deepEqual(
      Object.keys(exports).filter((entry) => !isTried(entry)),
      ["./view"],
    );
    for (const target of Object.values(exports).flatMap((each) => (each.types ? Object.values(each) : each))) {
      assert.ok(existsSync(join(project, "node_modules/carom", target)), target);
    }
  });
  await check("a server runs, as it is and bundled by esbuild", () => {
    assert.equal(node("server.js"), "45 true");
    for (const [format, outfile] of Object.entries({ cjs: "out.cjs", esm: "out.mjs" })) {
      buildSync({
        absWorkingDir: project,
        entryPoints: ["server.js"],
        bundle: true,
        platform: "node",
        format,
        outfile,
      });
      assert.equal(node(outfile), "45 true");
    }
  });
  await check("the types need no other package", () => {
    const tsc = [
      join(root, "node_modules/typescript/bin/tsc"),
      ..."--ignoreConfig --noEmit --strict --module nodenext".split(" "),
    ];
    node(...tsc, "--lib", "es2022", "server.mts");
    node(...tsc, "--lib", "es2022,dom", "page.ts");
  });
  await check("carom import writes a scene that runs", () => {
    node(command, "import", "level.svg", "--out", "level.json");
    assert.equal(Math.round(JSON.parse(node(command, "run", "level.json", "--json")).bodies[0].y), 45);
  });
  await check("carom play shows bouncing balls", () =>
    serving(project, [command, "play", "--port", "0"], (url) =>
      visit(browser, url, shot("alone-play"), seesBallsBounce),
    ),
  );
  await check("the playground and the panel run under the documented policy", () => {
    const [, policy] = /Content-Security-Policy: (.*)/.exec(readFileSync(join(root, "docs/install.md"), "utf8"));
    const head = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">`;
    const body = '<link rel="icon" href="data:,"><div></div><div></div><script type="module" src="page.js"></script>';
    writeFileSync(join(project, "site/index.html"), head + body);
    buildSync({
      absWorkingDir: project,
      entryPoints: ["page.ts"],
      bundle: true,
      format: "esm",
      splitting: true,
      outdir: "site",
    });
    return hosting(join(project, "site"), (url) =>
      visit(browser, url, shot("alone-page"), async (page) => {
        // Polling with a function would need eval.
        while (!(await page.evaluate(() => window.carom?.sim.tick > 10))) await page.locator(".carom-canvas").waitFor();
        await page.locator("body > div + div").getByText("restitution").first().waitFor();
        const { height } = await page.locator("body > div + div").boundingBox();
        assert.ok(height > 300, `the panel is ${height} pixels high`);
      }),
    );
  });
}
