import { request } from "node:http";
import { expect, test } from "@playwright/test";
import { setUp } from "../cli/harness.ts";
import { layer, shaped, tileset, tmx } from "../import/files.ts";
import { ball } from "../lab/scenes.ts";
import { box, type } from "./page.ts";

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

test("carom play follows a level as it is saved, keeps the user's tuning, and serves any number of tabs", async ({
  page,
}) => {
  const map = (row) => tmx(layer([row]), '<tileset firstgid="1" source="tiles.tsx"/>');
  cli.write("cave.tmx", map([2, 0]));
  cli.write("tiles.tsx", tileset());
  const address = await cli.play("cave.tmx");
  const widest = () =>
    page.evaluate(() => Math.max(...(window.carom?.sim.toScene().entities[0].collider.points ?? []).map(([x]) => x)));
  await page.goto(address);
  await expect.poll(widest).toBe(10);
  await page.getByRole("button", { name: "Pause" }).click();
  await type(box(page, "gravity y"), "500");

  cli.write("cave.tmx", map([2, 2]));
  await expect.poll(widest).toBe(20);
  expect(await page.evaluate(() => window.carom.sim.toScene().settings.gravity.y)).toBe(500);
  cli.write("tiles.tsx", "<tileset");
  await expect(page.getByText(/old level is still running.*tiles.tsx: line 1/)).toBeVisible();
  cli.write("tiles.tsx", tileset(shaped(1, '<object width="15" height="10"/>')));
  await expect.poll(widest).toBe(25);
  await expect(page.getByText(/old level is still running/)).toBeHidden();

  // A browser's six connections are shared by its tabs, each of which listens as these do.
  const heard = () =>
    Promise.all(
      Array.from(
        { length: 8 },
        () => new Promise((resolve) => new EventSource("/news").addEventListener("message", () => resolve(true))),
      ),
    );
  expect(await page.evaluate(heard)).toHaveLength(8);
});
