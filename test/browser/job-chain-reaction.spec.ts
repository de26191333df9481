// From start to finish: build a chain reaction, find why stage 6 fails, fix it and send it to a friend.
import { expect } from "@playwright/test";
import { card, click, drag, fill, fromMenu, newScene, shareLink, tool } from "./building.ts";
import { box, button, hash, selection, test, tick, type } from "./page.ts";

test("build a chain reaction, find why stage 6 fails, fix it and send it to a friend", async ({ page, browser }) => {
  test.slow();
  const progress = page.locator(".carom-checkpoints summary");
  await newScene(page);
  await fill(page, { Grid: 0.1 });

  await test.step("a ramp, a ball, five dominoes and a bell on a rope", async () => {
    await tool(page, "Segment");
    await drag(page, [-4.5, 1.6], [-2.5, 0.7]);
    await tool(page, "Circle");
    await drag(page, [-4.2, 1.8], [-4, 1.8]);
    await tool(page, "Box");
    await fill(page, { Name: "domino 1" });
    await drag(page, [-2, 0], [-1.8, 1.2]);
    await page.keyboard.press("Control+d");
    await tool(page, "Move");
    await fill(page, { x: -1.2 });
    for (let n = 0; n < 3; n++) await page.keyboard.press("Control+d");
    await tool(page, "Circle");
    await fill(page, { Name: "bell" });
    await card(page).getByLabel("Material").selectOption("steel");
    await drag(page, [3, 0.5], [3.2, 0.5]);
    await tool(page, "Rope");
    await drag(page, [3, 0.5], [3, 2.5]);
  });

  await test.step("six checkpoints", async () => {
    await tool(page, "Checkpoint");
    const places = [[-4.2, 1.8], ...[-1.9, -1.2, -0.5, 0.2, 0.9].map((x) => [x, 0.6]), [3, 0.5]];
    for (let i = 0; i < 6; i++) await drag(page, places[i], places[i + 1]);
    await type(box(selection(page), "within"), "2");
  });

  await test.step("stage 6 is missed, and says by how much", async () => {
    await button(page, "Play").click();
    await expect(progress).toContainText(/stage 6: .*0\.\d+ m/, { timeout: 120_000 });
    await expect(progress.locator('[data-status="passed"]')).toHaveCount(5);
  });

  await test.step("with the bell and its rope moved closer, all six pass", async () => {
    await button(page, "Build").click();
    await click(page, 3, 0.5);
    await page.keyboard.down("Shift");
    await click(page, 3, 1.5);
    await page.keyboard.up("Shift");
    await drag(page, [3, 0.5], [2, 0.5]);
    await button(page, "Play").click();
    await expect(progress).toContainText("6 of 6", { timeout: 120_000 });
    await button(page, "Pause").click();
  });

  await test.step("a friend's fresh browser plays it to the same hash", async () => {
    const end = await tick(page);
    const expected = await hash(page);
    await fromMenu(page, "Rename…");
    await type(box(page.getByRole("dialog"), "Name"), "Ring the bell");
    const friend = await (await browser.newContext()).newPage();
    await friend.goto(await shareLink(page));
    await expect(friend.getByRole("heading", { level: 1 })).toHaveText("Ring the bell");
    await friend.waitForFunction((end) => window.carom?.sim.tick > end, end, { timeout: 120_000 });
    await button(friend, "Pause").click();
    await expect(friend.locator(".carom-checkpoints summary")).toContainText("6 of 6");
    await friend.getByRole("slider", { name: "Timeline" }).fill(String(end));
    await expect.poll(() => tick(friend)).toBe(end);
    expect(await hash(friend)).toBe(expected);
    await friend.context().close();
  });
});
