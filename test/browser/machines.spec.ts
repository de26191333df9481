// Parts, wheels, gears, pulleys and targets, from the tools to a friend's browser.
import { expect, type Page } from "@playwright/test";
import { card, click, drag, fill, hashAt, newScene, ready, shareLink, tool } from "./building.ts";
import { box, button, hash, selection, test, tick, type } from "./page.ts";
import { body, ticks } from "./playing.ts";

async function buildCar(page: Page) {
  await tool(page, "Box");
  await drag(page, [-4.4, 0.6], [-2.4, 1]);
  await drag(page, [-3.8, 1], [-3, 1.4]);
  await tool(page, "Part");
  await drag(page, [-3.4, 1.3], [-3.4, 0.8]);
  await tool(page, "Circle");
  await fill(page, { Name: "tyre", Radius: 0.4 });
  for (const x of [-4.2, -2.6]) await click(page, x, 0.4);
  await tool(page, "Wheel");
  await card(page).getByLabel("Driven").check();
  for (const x of [-4.2, -2.6]) await drag(page, [x, 0.2], [-3.4, 0.8]);
}

async function buildGears(page: Page) {
  await tool(page, "Circle");
  await fill(page, { Name: "small", Radius: 0.4 });
  await click(page, -1.6, 4);
  await fill(page, { Name: "large", Radius: 0.8 });
  await click(page, -0.4, 4);
  await tool(page, "Hinge");
  await click(page, -0.4, 4);
  await card(page).getByLabel("Driven").check();
  await click(page, -1.6, 4);
  await tool(page, "Gear");
  await drag(page, [-1.6, 4.2], [-0.4, 4.4]);
}

async function buildWeights(page: Page) {
  await tool(page, "Circle");
  await fill(page, { Name: "weight", Radius: 0.2 });
  for (const x of [1, 3, 4]) await click(page, x, 3);
  await tool(page, "Pulley");
  await drag(page, [1, 3], [3, 3]);
  await tool(page, "Target");
  await drag(page, [4, 3], [4, 4]);
}

test("machines are built, work, are tuned, rewound and shared", async ({ page, context }) => {
  await newScene(page);
  await fill(page, { Grid: 0.2 });
  for (const build of [buildCar, buildGears, buildWeights]) await build(page);
  await tool(page, "Move");

  await button(page, "Play").click();
  await page.keyboard.down("ArrowRight");
  await ticks(page, 60);
  await page.keyboard.up("ArrowRight");
  await button(page, "Pause").click();
  expect((await body(page, "box")).x).toBeGreaterThan(-3);
  const [small, large] = [await body(page, "small"), await body(page, "large")];
  expect(small.angle).toBeLessThan(-1);
  expect(large.angle).toBeCloseTo(-small.angle / 2, 2);
  expect((await body(page, "weight 2")).y).toBeCloseTo(3, 3);
  expect((await body(page, "weight 3")).y).toBeCloseTo(4, 1);

  await click(page, 1, 3.6);
  await expect(selection(page)).toContainText("Carries 9.8 N");
  const [end, before] = [await tick(page), await hash(page)];
  await type(box(selection(page), "ratio"), "2");
  await button(page, "Undo").click();
  expect(await hash(page)).toBe(before);
  for (const to of [7, end]) {
    await page.getByRole("slider", { name: "Timeline" }).fill(String(to));
    await expect.poll(() => tick(page)).toBe(to);
  }
  expect(await hash(page)).toBe(before);

  const friend = await context.newPage();
  await friend.goto(await shareLink(page));
  await ready(friend);
  expect(await hashAt(friend, 60)).toBe(await hashAt(page, 60));
});
