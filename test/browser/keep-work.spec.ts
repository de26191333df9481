// Work outlasts reloads, broken code and hangs, and the tools do what they seem to.
import { expect, type Page } from "@playwright/test";
import { card, click, drag, drop, fill, names, newScene, ready, saved, tool } from "./building.ts";
import { box, button, onScreen, test } from "./page.ts";

test.use({ viewport: { width: 1366, height: 650 } });

const source = (field: string, body = "") => `import { defineComponent } from "carom";
const Tag = defineComponent("tag", { ${field}: { default: 1 } });
export default { name: "tags", components: [Tag], systems: [{ phase: "react", run() {
  ${body}
} }] };`;

const scene = { name: "Mine", code: { "tags.ts": source("size") }, entities: [{ name: "it", tag: { size: 7 } }] };
const status = (page: Page) => page.getByRole("region", { name: "Editor" }).getByRole("status");
const tag = (page: Page) => page.evaluate(() => carom.sim.toScene().entities[0].tag);

async function write(page: Page, text: string) {
  await box(page, "Plugin code").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

test("a file's scene outlasts a reload, a cut-off link, mistyped code and an endless loop", async ({
  page,
  context,
}) => {
  await page.goto("./?scene=box");
  await ready(page);
  await button(page, "Plugin editor").click();
  await drop(page, "mine.json", JSON.stringify(scene));
  await button(page, "Run the code").click();
  await expect(status(page)).toContainText("tags is running");
  await page.goto("./#scene=1.500.eJyr");
  await page.reload();
  await ready(page);
  await expect(page.getByRole("alert")).toContainText("cut off");
  expect(await tag(page)).toEqual({ size: 7 });

  await button(page, "Plugin editor").click();
  await write(page, source("szie", "null.x;"));
  await button(page, "Run").click();
  await expect(page.getByText(/Dormant.*tag\.size of "it"/)).toBeVisible();
  await expect(page.getByRole("alert").last()).toContainText("(line 4)");
  await write(page, source("size"));
  await button(page, "Run").click();
  await expect.poll(() => tag(page)).toEqual({ size: 7 });

  // It ends by itself, long after the tab has been given up.
  await write(page, `for (const end = Date.now() + 20_000; Date.now() < end; );\n${source("size")}`);
  const next = await context.newPage();
  await next.goto("./bench/page/index.html");
  await page.evaluate(() => void setTimeout(() => document.querySelector(".carom-editor button").click()));
  await next.waitForFunction(() => Object.values(localStorage).some((text) => text.includes("20_000")));
  await next.goto("./");
  await button(next, "Restore").click();
  await expect(next.getByRole("alert")).toContainText("stopped responding");
  await button(next, "Plugin editor").click();
  await expect(box(next, "Plugin code")).toContainText("20_000");
  expect((await saved(next)).entities).toEqual(scene.entities);
});

test("a car is built and renamed on a low screen", async ({ page }) => {
  await newScene(page);
  for (const each of await page.getByRole("group", { name: "Building tools" }).getByRole("button").all())
    await expect(each).toBeInViewport({ ratio: 1 });
  await tool(page, "Box");
  await drag(page, [-1.5, 0.6], [1.5, 1.2]);
  await drag(page, [-0.5, 1.2], [0.5, 2]);
  await tool(page, "Circle");
  await fill(page, { Radius: 0.5 });
  for (const x of [-1, 1]) await page.mouse.dblclick(...(await onScreen(page, x, 0.5)));
  await tool(page, "Chain");
  for (const x of [2, 3]) await click(page, x, 3);
  for (const _ of [1, 2]) await page.keyboard.press("Backspace");
  expect(await names(page)).toEqual(["floor", "box", "box 2", "ball", "ball 2"]);

  await tool(page, "Part");
  await drag(page, [0, 1.7], [0, 0.9]);
  await tool(page, "Wheel");
  await card(page).getByLabel("Driven").check();
  for (const x of [-1, 1]) await drag(page, [x, 0.3], [0, 0.9]);
  const before = await onScreen(page, 0, 0);
  await tool(page, "Checkpoint");
  await drag(page, [1, 0.3], [3, -0.3]);
  await expect(page.getByText("0 of 1 passed")).toBeVisible();
  expect(await onScreen(page, 0, 0)).toEqual(before);

  await tool(page, "Move");
  await click(page, 0, 1.7);
  await fill(page, { Name: "car" });
  const { entities } = await saved(page);
  expect(entities.flatMap(({ part, wheel }) => part?.of ?? wheel?.b ?? [])).toEqual(["car", "car", "car"]);
  expect(entities.find(({ wheel }) => wheel)).toMatchObject({ drive: { speed: -10 } });
  await click(page, 1, 0.3);
  await tool(page, "Delete");
  await expect(page.getByText('"stage 1" is a checkpoint with no body')).toBeVisible();
});

test("a scene that is left by a slip has a way back, and typed code outlasts a reload", async ({ page }) => {
  await newScene(page);
  await tool(page, "Circle");
  await click(page, 0, 1);
  await page.locator('[data-scene="box"]').click();
  await button(page, "Go back to it").click();
  await expect.poll(() => names(page)).toEqual(["floor", "ball"]);

  await button(page, "Plugin editor").click();
  await write(page, source("unfinished"));
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await button(page, "Show it").click();
  await expect(box(page, "Plugin code")).toContainText("unfinished");
  await button(page, "Run").click();
  await expect(status(page)).toContainText("tags is running");
  await page.reload();
  await ready(page);
  await expect(button(page, "Show it")).toBeHidden();
});
