// `npm run test:package [alone] [pack] [git] [site]`: uses Carom as someone who has installed it. It needs the npm registry.
// The git install is of the last commit. Screenshots go to test-results/package/.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { build } from "vite";
import { CHROMIUM_FLAGS, findChromium, whyNoChromium } from "../../scripts/chromium.mjs";
import { root } from "../../scripts/programs.mjs";
import { useAlone } from "./alone.mjs";
import { failures, filesIn, hosting, run, seesBallsBounce, serving, shot, step, visit } from "./tools.mjs";

const MAX_GZIPPED_BYTES = 160_000;
const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const scratch = mkdtempSync(join(tmpdir(), "carom-package-"));

const PROJECT = {
  ...filesIn(readFileSync(join(root, "docs/game.md"), "utf8")),
  "package.json": '{ "private": true, "type": "module" }',
  "tsconfig.json": JSON.stringify({
    compilerOptions: { strict: true, noEmit: true, target: "ES2022", moduleResolution: "bundler", skipLibCheck: true },
    include: ["*.ts"],
  }),
  "vite.config.js": `export default { base: "./", build: { rolldownOptions: { input: ["index.html", "tune.html", "threads.html"] } } };`,
  "plain.config.js": "export default {};",
  "threads.html": `<link rel="icon" href="data:,"><script type="module">
    import "./worker.ts"; new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });</script>`,
  // Had the types decayed to `any`, these lines would compile.
  "misuse.mts": `import { createSimulation, Material } from "carom";
    // @ts-expect-error
    createSimulation().get("ball", Material)?.restitutoin;`,
  "misuse.ts": `import { createView } from "carom/view"; import { mountPlayground } from "carom/playground";
    // @ts-expect-error
    createView(1, 2).draw();
    // @ts-expect-error
    mountPlayground(document.body, { presets: "no" });`,
};

async function winsTheGame(page) {
  await page.locator("canvas").waitFor();
  await page.keyboard.down("ArrowRight");
  await page.waitForFunction(() => document.querySelector("#score").textContent !== "0");
}

async function gzippedSize(project) {
  writeFileSync(join(project, "all.js"), 'import * as carom from "carom"; globalThis.carom = carom;');
  const options = { write: false, rolldownOptions: { input: join(project, "all.js") } };
  const { output } = await build({ root: project, configFile: false, logLevel: "error", build: options });
  const bytes = output.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0);
  assert.ok(bytes < MAX_GZIPPED_BYTES, `${bytes} bytes`);
  return `${(bytes / 1000).toFixed(1)} kB`;
}

async function useInstalled(browser, way, address) {
  const project = join(scratch, way);
  const program = (name, path) => join(project, "node_modules", name, path);
  const npx = (...args) => run(project, "npx", "--no", "--", ...args);
  const check = (title, action) => step(`${way}: ${title}`, action);
  mkdirSync(project);
  for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(project, name), text);
  const tools = ["vite", "typescript", "pixi.js"].map((name) => `${name}@${devDependencies[name]}`);
  const install = () => void run(project, "npm", "install", "--no-audit", "--no-fund", address(), ...tools);
  if (!(await check("installs", install))) return;

  await check("carom check rube-goldberg passes", () =>
    npx("carom", "check", "rube-goldberg").trim().split("\n").at(-1),
  );
  await check("carom run takes a plugin in TypeScript", () => {
    const { bodies } = JSON.parse(npx("carom", "run", "box", "--plugin", "vent.ts", "--json"));
    const sweep = "sweep box --plugin vent.ts --vary vent.from --from -9 --to 500 --runs 2 --measure ball.position.y";
    const { runs } = JSON.parse(npx("carom", ...sweep.split(" "), "--json"));
    const [blown, calm] = runs.map(({ outcomes }) => outcomes["ball.position.y"]);
    assert.equal(calm, bodies[0].y);
    assert.notEqual(blown, calm);
  });
  await check("carom play shows bouncing balls", () =>
    serving(project, [program("carom", "dist/cli/carom.js"), "play", "--port", "0"], (url) =>
      visit(browser, url, shot(`${way}-play`), seesBallsBounce),
    ),
  );
  await check("carom is under 160 kB gzipped with its dependencies", () => gzippedSize(project));
  await check("the game type-checks, and carom does so with Node's resolution and no DOM", () => {
    npx("tsc");
    npx("tsc", ..."--ignoreConfig --noEmit --strict --module nodenext --lib es2022 misuse.mts".split(" "));
  });
  await check("the game runs on Vite's server", () =>
    serving(project, [program("vite", "bin/vite.js"), "--host", "127.0.0.1"], (url) =>
      visit(browser, url, shot(`${way}-game-dev`), winsTheGame),
    ),
  );
  if (!(await check("the game builds", () => void npx("vite", "build")))) return;
  await hosting(join(project, "dist"), async (url) => {
    await check("the built game runs", () => visit(browser, url, shot(`${way}-game`), winsTheGame));
    await check("carom/playground mounts its scene and plugin", () =>
      visit(browser, `${url}tune.html`, shot(`${way}-playground`), (page) =>
        page.waitForFunction(
          () => window.carom?.sim.tick > 30 && window.carom.sim.systems.some(({ name }) => name === "vent"),
        ),
      ),
    );
    await check("Node, the browser and a worker reach one hash", async () => {
      npx("vite", "build", "--ssr", "worker.ts", "--outDir", "server", "--config", "plain.config.js");
      const hash = run(project, process.execPath, "server/worker.js").trim();
      await visit(browser, "about:blank", shot(`${way}-threads`), async (page) => {
        const heard = [];
        const both = page.waitForEvent("console", (message) => heard.push(message.text()) === 2);
        await page.goto(`${url}threads.html`);
        await both;
        assert.deepEqual(heard, [hash, hash]);
      });
      return hash;
    });
  });
}

let packing = "";
function packed() {
  packing ||= run(root, "npm", "pack", "--pack-destination", scratch);
  return join(scratch, packing.trim().split("\n").at(-1));
}

const WAYS = {
  alone: (browser) => useAlone(browser, join(scratch, "alone"), packed),
  pack: (browser) => useInstalled(browser, "pack", packed),
  git: (browser) => useInstalled(browser, "git", () => `git+${pathToFileURL(root).href.replace(/\/$/, "")}`),
  site: (browser) =>
    step("site: works under a sub-path", async () => {
      const outDir = join(scratch, "site");
      await build({ root, logLevel: "error", build: { outDir } });
      await hosting(outDir, (url) => visit(browser, url, shot("site"), seesBallsBounce));
    }),
};

const ways = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS);
for (const way of ways) assert.ok(way in WAYS, `Expected alone, pack, git or site, got ${way}.`);
const executablePath = findChromium();
assert.ok(executablePath, whyNoChromium());
const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
try {
  for (const way of ways) await WAYS[way](browser);
} finally {
  await browser.close();
}
if (failures.length === 0) rmSync(scratch, { recursive: true, force: true });
else console.log(`\n${failures.length} failed. The projects are kept in ${scratch}`);
process.exitCode = failures.length === 0 ? 0 : 1;
