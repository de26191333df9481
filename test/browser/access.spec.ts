import { expect } from "@playwright/test";
import { box, button, open, openPaused, selection, test } from "./page.ts";

const CONTROLS = ".carom :is(button, input, select, summary, [tabindex='0']):visible:not(:disabled)";

test("every control has a name and is reached by Tab", async ({ page }) => {
  await openPaused(page, "three-balls");
  await page.keyboard.press("l");
  await page.keyboard.press("Shift+N");
  await expect(selection(page).getByRole("textbox").first()).toBeVisible();
  await expect(page.getByRole("slider", { name: "Loop end" })).toBeVisible();

  const tree = await page.locator(".carom").ariaSnapshot();
  expect(tree.match(/^\s*- (button|textbox|checkbox|combobox|slider)(?! ").*$/gm)).toBeNull();

  const count = await page.locator(CONTROLS).evaluateAll((controls) => {
    window.unreached = new Set(controls);
    addEventListener("focusin", ({ target }) => unreached.delete(target));
    return controls.length;
  });
  expect(count).toBeGreaterThan(60);
  for (let presses = 0; presses < count + 10; presses++) await page.keyboard.press("Tab");
  expect(await page.evaluate(() => [...unreached].map((control) => control.outerHTML))).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the panels fold away, and every control fits the width", async ({ page }) => {
    const expectToFit = async () => {
      const outside = await page
        .locator(CONTROLS)
        .evaluateAll((controls) =>
          controls
            .filter(
              (control) => control.getBoundingClientRect().left < 0 || control.getBoundingClientRect().right > 390,
            )
            .map((control) => control.outerHTML),
        );
      expect(outside).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(844);
    };
    await open(page, "three-balls");
    await expect(selection(page)).toBeHidden();
    await expectToFit();

    await button(page, "Gallery").tap();
    await expectToFit();
    await page.locator("[data-scene=box]").tap();
    await expect(page.getByRole("navigation", { name: "Gallery" })).toBeHidden();

    await button(page, "Settings").tap();
    await selection(page).getByLabel("Entity", { exact: true }).selectOption("ball");
    await expectToFit();
    expect((await page.locator(".carom-stage").boundingBox()).height).toBeGreaterThan(250);

    await page.setViewportSize({ width: 844, height: 390 });
    await expect.poll(async () => (await page.locator(".carom-stage").boundingBox()).height).toBeGreaterThan(200);
    await expect(box(selection(page), "restitution")).toBeInViewport();
  });
});
