import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { fromMenu } from "./building.ts";
import { box, button, clickOn, openPaused, selection, test, type } from "./page.ts";

test("tune a pinball bumper and take the numbers home", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPaused(page, "pinball");
  const timeline = page.getByRole("slider", { name: "Timeline" });
  const nextHit = () =>
    page.evaluate(() => {
      const run = carom.sim.fork();
      let hit: object | undefined;
      run.on("impact", ({ a, b, normalX, normalY }) => {
        const { vx, vy } = run.body("ball");
        const bumper = [a, b].find((name) => name.endsWith("bumper"));
        if (bumper) hit ??= { bumper, tick: run.tick, rebound: Math.abs(vx * normalX + vy * normalY) };
      });
      while (!hit && run.tick < 900) run.step();
      return hit;
    });

  // Watch the ball hit a bumper, and ask that bumper what happened.
  const before = await nextHit();
  await button(page, "Play").click();
  await page.waitForFunction((tick) => carom.sim.tick > tick, before.tick);
  await button(page, "Pause").click();
  await timeline.fill(String(before.tick));
  await clickOn(page, before.bumper);
  await expect(selection(page).getByRole("list", { name: "Contacts" })).toContainText("Last hit ball");

  // Go back to just before the hit. A drag of the slider is one step of undo.
  await timeline.fill(String(before.tick - 5));
  const kick = box(selection(page), "kick");
  const original = await kick.inputValue();
  const slider = selection(page)
    .locator(".tp-sldtxtv", { has: box(page, "kick") })
    .locator(".tp-sldv_t");
  await slider.hover({ position: { x: 40, y: 8 } });
  await page.mouse.down();
  await slider.hover({ position: { x: 60, y: 8 } });
  await page.mouse.up();
  await expect(kick).not.toHaveValue(original);
  await button(page, "Undo").click();
  await expect(kick).toHaveValue(original);

  const tuned = Number(original) + 1.5;
  await type(kick, String(tuned));
  expect(await nextHit()).toEqual({ ...before, rebound: expect.closeTo(before.rebound + 1.5, 2) });

  await fromMenu(page, "Copy the changes…");
  await button(page, "Copy").click();
  await expect(page.getByRole("dialog")).toContainText("Copied.");
  const changes = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect(changes).toEqual({ entities: [{ name: before.bumper, bumper: { kick: tuned } }] });
  await page.keyboard.press("Escape");

  // At home, the preset and those numbers play the same game.
  await button(page, "Reset").click();
  await page.evaluate(() => carom.sim.step(600));
  const atHome = await page.evaluate(
    async ({ text, changes }) => {
      const { createSimulation, parseScene } = await import("/src/index.ts");
      const sim = createSimulation(parseScene(text));
      for (const { name, ...patch } of changes.entities) sim.set(name, patch);
      sim.step(600);
      return sim.body("ball");
    },
    { text: readFileSync("scenes/pinball.json", "utf8"), changes },
  );
  expect(atHome).toEqual(await page.evaluate(() => carom.sim.body("ball")));
});
