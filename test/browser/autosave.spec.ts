import { expect, type Page } from "@playwright/test";
import { drop, fromMenu, ready } from "./building.ts";
import { box, button, downloaded, entity, open, selection, test, type } from "./page.ts";

const TAGS = `import { defineComponent } from "carom";
export default { name: "tags", components: [defineComponent("tag", {})] };`;

async function tune(page: Page, restitution: number) {
  await page.evaluate(() => carom.select("rubber"));
  await type(box(selection(page), "restitution"), String(restitution));
}

const tunedIn = ({ entities }) => entities.find(({ name }) => name === "rubber").material.restitution;
const tuned = async (page: Page) => (await entity(page, "rubber")).material.restitution;
const stored = async (page: Page) => {
  const texts = await page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith("carom:"))
      .map((key) => localStorage[key]),
  );
  return texts.map((text) => tunedIn(JSON.parse(text).scene)).sort();
};

test("an edit outlasts a reset and a reload, and the preset stays as it was", async ({ page }) => {
  await open(page, "three-balls");
  await tune(page, 0.3);
  await button(page, "Reset").click();
  expect(await tuned(page)).toBe(0.3);
  await page.reload();
  await ready(page);
  expect(await tuned(page)).toBe(0.3);
  await fromMenu(page, "Copy the changes…");
  await expect(box(page, "Changes")).toHaveValue(/"restitution": 0.3/);
  await page.keyboard.press("Escape");

  await page.locator('[data-scene="three-balls"]').click();
  expect(await tuned(page)).not.toBe(0.3);
  await button(page, "Restore").click();
  await expect.poll(() => tuned(page)).toBe(0.3);
  await page.locator('[data-scene="box"]').click();
  await fromMenu(page, "Autosaves…");
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Delete/ })
    .click();
  expect(await stored(page)).toEqual([]);
  await page.getByRole("dialog").getByRole("button", { name: /^Keep/ }).click();
  await page.getByRole("dialog").getByRole("button", { name: /^Open/ }).click();
  await expect.poll(async () => (await entity(page, "rubber"))?.material.restitution).toBe(0.3);
});

test("undoing every edit leaves nothing in the store", async ({ page }) => {
  await open(page, "three-balls");
  await tune(page, 0.3);
  await expect.poll(() => stored(page)).toEqual([0.3]);
  await button(page, "Undo").click();
  await expect.poll(() => stored(page)).toEqual([]);
});

test("two tabs on one scene each keep their version", async ({ page, context }) => {
  await open(page, "three-balls");
  await button(page, "Pause").click();
  await tune(page, 0.3);
  await expect.poll(() => stored(page)).toEqual([0.3]);
  const second = await context.newPage();
  await open(second, "three-balls");
  await button(second, "Restore").click();
  await expect.poll(() => tuned(second)).toBe(0.3);
  await tune(second, 0.6);
  await expect(page.getByText("Another tab has changed this scene too")).toBeVisible();
  expect(await stored(page)).toEqual([0.3, 0.6]);
  for (const [tab, restitution] of [
    [second, 0.6],
    [page, 0.3],
  ] as const) {
    await tab.reload();
    await ready(tab);
    expect(await tuned(tab)).toBe(restitution);
  }
});

test("a full store is reported, and the edits can be saved even after leaving the scene", async ({ page }) => {
  await open(page, "three-balls");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await tune(page, 0.3);
  await expect(page.getByRole("alert")).toContainText("store is full");
  await drop(page, "tags.ts", TAGS);
  await button(page, "Run the code").click();
  await page.getByRole("combobox", { name: "Add a component" }).selectOption("tag");
  await page.locator('[data-scene="box"]').click();
  await expect(page.getByRole("alert")).toContainText("could not be autosaved");
  const text = await downloaded(page, () => button(page.getByRole("alert"), "Save as a file").click());
  const { code, entities } = JSON.parse(text);
  expect(code).toEqual({ "tags.ts": TAGS });
  expect(entities.find(({ name }) => name === "rubber")).toMatchObject({ material: { restitution: 0.3 }, tag: {} });
});

test("a blocked store is reported, and closing the tab asks first", async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    for (const store of ["localStorage", "sessionStorage"]) Object.defineProperty(window, store, { get });
  });
  await open(page, "three-balls");
  await button(page, "Pause").click();
  await tune(page, 0.3);
  await expect(page.getByRole("alert")).toContainText("blocking this page's store");
  const asking = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asking).type()).toBe("beforeunload");
  await (await asking).dismiss();
});
