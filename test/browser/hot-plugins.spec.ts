// The dev server runs on a copy of the project, so that a failure leaves nothing in plugins/.
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test as base, expect } from "@playwright/test";
import { createServer } from "vite";
import { box, button, group, type } from "./page.ts";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  copy: async ({}, use) => {
    const root = realpathSync(mkdtempSync(join(tmpdir(), "carom-")));
    const folders = ["components", "api", "physics", "systems", "scenes", "plugins", "scripts", "src"];
    const files = readdirSync(".").filter((name) => /\.(html|ts|json)$/.test(name));
    for (const name of [...folders, ...files]) cpSync(name, join(root, name), { recursive: true });
    symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
    // A file of this name goes at the worst moment: after the folder is listed, and before the imports are resolved.
    const remover = {
      name: "remover",
      enforce: "post",
      transform(code: string) {
        if (code.includes("short-lived.ts")) rmSync(join(root, "plugins/short-lived.ts"), { force: true });
      },
    };
    const options = {
      root,
      cacheDir: join(root, ".cache"),
      logLevel: "silent",
      plugins: [remover],
      server: { host: "127.0.0.1", port: 0, watch: {} },
    };
    const server = await (await createServer(options)).listen();
    await use({ url: server.resolvedUrls.local[0], path: (file: string) => join(root, "plugins", file) });
    await server.close();
    rmSync(root, { recursive: true, force: true });
  },
});

const counter = (name: string, step: number | string) => `import { definePlugin } from "carom";
export default definePlugin({
  name: "${name}",
  params: { loudness: { default: 4 } },
  state: () => ({ count: 0 }),
  systems: [
    { phase: "react", run(_world, { state }) { state.count += ${step}; } },
    { phase: "draw", run(_world, { state, pen }) { pen.readout("${name}", String(state.count)); } },
  ],
});
`;

test("files in plugins/ come on, swap, break and go without losing the world", async ({ page, copy }) => {
  writeFileSync(copy.path("late.ts"), counter("late", "* 2"));
  await page.goto(`${copy.url}?scene=box`);
  await page.waitForFunction(() => window.carom?.sim.tick > 0);
  await button(page, "Pause").click();
  await page.evaluate(() => Object.assign(window, { first: carom.sim }));
  const systems = () => page.evaluate(() => carom.sim.systems.map(({ name }) => name));
  const alert = page.getByRole("alert");
  const stepsTo = async (count: number) => {
    await button(page, "Step").click();
    await expect(page.getByLabel("Readout")).toContainText(`counter${count}`);
  };
  expect(await systems()).toContain("water");

  await test.step("a file that was broken from the start comes on once it is mended", async () => {
    await expect(alert).toContainText(/plugins\/late\.ts: line 7: Unexpected token/);
    writeFileSync(copy.path("late.ts"), counter("late", 1));
    await expect.poll(systems).toContain("late");
    await expect(alert).toBeHidden();
  });

  await test.step("a new file comes on and gets its panel", async () => {
    writeFileSync(copy.path("counter.ts"), counter("counter", 1));
    await expect(box(group(page, "World"), "counter loudness")).toBeVisible();
    await stepsTo(1);
  });

  await test.step("saving swaps the code and keeps its state", async () => {
    writeFileSync(copy.path("counter.ts"), counter("counter", 10));
    await expect(page.getByText("plugins/counter.ts was swapped in")).toBeVisible();
    await stepsTo(11);
  });

  await test.step("a broken file shows its error, and the old code runs on", async () => {
    const faults = [
      [counter("counter", "10 +"), /line 7: Unexpected token/],
      [`${counter("counter", 100)}throw new Error("<b>oops</b>");`, /<b>oops<\/b>/],
      [`import "./missing.ts";\n${counter("counter", 100)}`, /missing\.ts/],
      [counter("counter", 100).replace('"react"', '"reakt"'), /reakt/],
      ["export const nothing = 1;", /export default/],
      [counter("late", 100), /late\.ts already defines/],
    ];
    for (const [i, [source, message]] of faults.entries()) {
      writeFileSync(copy.path("counter.ts"), source);
      await expect(alert).toContainText(message);
      await expect(alert).toContainText(/^plugins\/counter\.ts.*The old code is still running/s);
      await stepsTo(21 + 10 * i);
    }
    writeFileSync(copy.path("counter.ts"), counter("counter", 1000));
    await expect(alert).toBeHidden();
    await stepsTo(1071);
  });

  await test.step("a file created with a syntax error comes on once it is mended", async () => {
    writeFileSync(copy.path("third.ts"), "export default {");
    await expect(alert).toContainText("plugins/third.ts");
    writeFileSync(copy.path("third.ts"), counter("third", 1));
    await expect.poll(systems).toContain("third");
  });

  await test.step("a plugin's values and their undo outlast the deleting, restoring and renaming of its file", async () => {
    const loudness = box(group(page, "World"), "third loudness");
    await type(loudness, "9");
    rmSync(copy.path("third.ts"));
    await expect(page.getByText(/Dormant.*the plugin "third"/)).toBeVisible();
    expect(await systems()).not.toContain("third");
    writeFileSync(copy.path("third.ts"), counter("third", 1));
    await expect(loudness).toHaveValue(/^9/);
    for (const [from, to] of [
      ["third.ts", "moved.ts"],
      ["moved.ts", "third.ts"],
    ]) {
      renameSync(copy.path(from), copy.path(to));
      await expect(page.getByText(new RegExp(`plugins/${to} (was swapped in|is on)`))).toBeVisible();
    }
    await button(page, "Undo").click();
    await expect(loudness).toHaveValue(/^4/);
  });

  await test.step("a file that goes while the folder is compiled does not reload the page", async () => {
    writeFileSync(copy.path("short-lived.ts"), counter("short", 1));
    await expect.poll(() => existsSync(copy.path("short-lived.ts"))).toBe(false);
    writeFileSync(copy.path("fourth.ts"), counter("fourth", 1));
    await expect(page.getByText("plugins/fourth.ts is on")).toBeVisible();
  });

  await test.step("a deleted file goes", async () => {
    rmSync(copy.path("counter.ts"));
    await expect.poll(systems).not.toContain("counter");
  });
  expect(await page.evaluate(() => carom.sim === window.first)).toBe(true);
});
