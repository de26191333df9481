import { request } from "node:http";
import { expect, test } from "@playwright/test";
import { setUp } from "../cli/harness.ts";
import { ball } from "../lab/scenes.ts";

const STEER = `import { definePlugin, Velocity } from "carom";
import { speed } from "./speed";
export default definePlugin({ name: "steer", systems: [{ phase: "input", run(world) {
  world.columns(Velocity).x[world.indexOf("puck")] = speed;
} }] });`;

let cli: Awaited<ReturnType<typeof setUp>>;
let url = "";
test.beforeAll(async () => {
  cli = await setUp();
  await cli.buildPage();
  cli.write("rink.json", { settings: { gravity: { y: 0 } }, plugins: ["steer"], entities: [ball("puck", 0, 0)] });
  cli.write("steer.ts", STEER);
  cli.write("speed.ts", "export const speed: number = 0.1;");
  cli.write("notes.txt", "private");
  url = await cli.play("rink.json --plugin steer.ts");
});
test.afterAll(() => cli.tearDown());

test("carom play swaps a saved plugin, outlives a broken save and keeps the world", async ({ page }) => {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const speed = () => page.evaluate(() => window.carom?.sim.body("puck").vx);
  await page.goto(url);
  await expect.poll(speed).toBe(0.1);
  await page.evaluate(() => window.carom.sim.spawn({ name: "witness", position: { x: 7 } }));

  cli.write("speed.ts", "export const speed = ;");
  await expect(page.getByText(/old code is still running.*speed.ts:1/)).toBeVisible();
  expect(await speed()).toBe(0.1);

  cli.write("speed.ts", "export const speed: number = -0.2;");
  await expect.poll(speed).toBe(-0.2);
  await expect(page.getByText(/old code is still running/)).toBeHidden();
  expect(await page.evaluate(() => window.carom.sim.body("witness").x)).toBe(7);
  expect(errors).toEqual([]);
});

test("carom play serves the page, the scene and the plugins, to this machine, and nothing else", async () => {
  const statusOf = (path, options = {}) =>
    new Promise((resolve, reject) => {
      request(url, { path, ...options }, (response) => resolve(response.resume().statusCode))
        .on("error", reject)
        .end();
    });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  for (const path of ["/", "/scene.json", "/plugins.js?1"]) expect(await statusOf(path)).toBe(200);
  for (const path of ["/notes.txt", "/steer.ts", "/../carom.js", "/assets/"]) expect(await statusOf(path)).toBe(404);
  expect(await statusOf("/scene.json", { headers: { host: "elsewhere.invalid" } })).toBe(403);
  expect(await statusOf("/scene.json", { method: "PUT" })).toBe(405);
  expect(cli.run(`play --port ${new URL(url).port}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--port"),
  });
});
