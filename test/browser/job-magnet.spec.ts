// From start to finish: write a magnet plugin in the page.
import { expect } from "@playwright/test";
import { click, hashAt, newScene, ready, shareLink, tool } from "./building.ts";
import { box, button, downloaded, selection, test, type } from "./page.ts";

const MAGNET = `import { defineComponent, definePlugin, Force, Mass, math, Position } from "carom";

export const Magnet = defineComponent("magnet", { strength: { default: 5, slider: [-50, 50], unit: "N m" } });

export default definePlugin({
  name: "magnet",
  components: [Magnet],
  systems: [{
    phase: "forces",
    run(world) {
      const { x, y } = world.columns(Position), force = world.columns(Force);
      for (const m of world.query(Magnet)) for (const e of world.query(Mass)) {
        const dx: number = x[m] - x[e], dy: number = y[m] - y[e];
        const pull = world.columns(Magnet).strength[m] / math.pow(math.hypot(dx, dy), 2);
        force.x[e] += pull * dx;
        force.y[e] += pull * dy;
      }
    },
  }],
});
`;

test("write a magnet plugin", async ({ page, browser }) => {
  const loaded: string[] = [];
  page.on("request", (request) => loaded.push(request.url()));
  const editor = page.getByRole("region", { name: "Editor" });
  const status = editor.getByRole("status");
  const run = async (source: string) => {
    await box(editor, "Plugin code").fill(source);
    await page.keyboard.press("Control+Enter");
  };
  const ballAfter = (ticks: number) =>
    page.evaluate((ticks) => {
      const trial = carom.sim.fork();
      trial.step(ticks);
      return trial.body("ball");
    }, ticks);

  await newScene(page);
  await tool(page, "Circle");
  await click(page, -1, 0.2);
  await tool(page, "Box");
  await page.getByRole("combobox", { name: "Body" }).selectOption("fixed");
  await click(page, 0, 2);
  expect(loaded.join()).not.toMatch(/codemirror|sucrase/);

  await button(page, "Plugin editor").click();
  await expect(box(editor, "Plugin code")).toContainText("definePlugin");
  await run(MAGNET.replace("pull * dx;", "pull * ;"));
  await expect(status).toContainText("line 15");
  await run(MAGNET);
  await expect(status).toContainText("magnet is running");

  await page.getByRole("combobox", { name: "Add a component" }).selectOption("magnet");
  await type(box(selection(page), "strength"), "40");
  expect((await ballAfter(30)).y).toBeGreaterThan(0.6);

  await test.step("a swap keeps the world and the tuned value, and a mistake keeps the old code", async () => {
    for (let n = 0; n < 3; n++) await button(page, "Step").click();
    const body = await ballAfter(0);
    await run(MAGNET.replace("force.x[e] +=", "force.x[e] -="));
    await expect.poll(async () => (await ballAfter(20)).vx).toBeLessThan(0);
    await run(MAGNET.replace('"carom"', '"lodash"'));
    await expect(status).toContainText(/can import only "carom".*The old code is still running/);
    expect((await ballAfter(20)).vx).toBeLessThan(0);
    await run(MAGNET);
    await expect(status).toContainText("magnet is running");
    expect(await ballAfter(0)).toEqual(body);
    await expect(box(selection(page), "strength")).toHaveValue(/^40/);
  });

  await test.step("renaming the plugin keeps its component on the box", async () => {
    await run(MAGNET.replace('name: "magnet"', 'name: "lodestone"'));
    await expect(status).toContainText("lodestone is running");
    await run(MAGNET);
    await expect(status).toContainText("magnet is running");
    await expect(box(selection(page), "strength")).toHaveValue(/^40/);
  });

  await expect(editor.getByRole("combobox", { name: "Plugin file" })).toHaveValue("magnet.ts");
  expect(await downloaded(page, () => button(editor, "Download").click())).toBe(MAGNET);
  const hash = await hashAt(page, 120);

  await test.step("it outlasts a reload, and travels in a link", async () => {
    await page.reload();
    await ready(page);
    expect(await hashAt(page, 120)).toBe(hash);
    const link = await shareLink(page);
    await page.locator('[data-scene="box"]').click();
    expect(await page.evaluate(() => carom.sim.systems.map(({ name }) => name))).not.toContain("magnet");
    await button(page, "Pause").click();
    const friend = await (await browser.newContext()).newPage();
    await friend.goto(link);
    await expect(friend.getByRole("dialog")).toContainText("force.y[e] += pull * dy;");
    await button(friend, "Run the code").click();
    await expect(friend.getByRole("heading", { level: 1 })).toHaveText("Untitled");
    expect(await hashAt(friend, 120)).toBe(hash);
    await friend.context().close();
  });
});

test("every starter runs as it comes, and can be removed again", async ({ page }) => {
  await newScene(page);
  await button(page, "Plugin editor").click();
  const starters = page.getByRole("combobox", { name: "New plugin" });
  const systems = () => page.evaluate(() => carom.sim.systems.map(({ name }) => name));
  await expect(starters).toBeVisible();
  for (let index = 1; index < (await starters.getByRole("option").count()); index++) {
    await starters.selectOption({ index });
    await button(page, "Run").click();
    await expect(page.getByRole("region", { name: "Editor" }).getByRole("status")).toContainText("is running");
  }
  expect(await systems()).toContain("blank");
  await button(page, "Remove plugin").click();
  expect(await systems()).not.toContain("blank");
  await button(page, "Bring its text back").click();
  await expect(box(page, "Plugin code")).toContainText('name: "blank"');
});
