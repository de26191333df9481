import { expect } from "@playwright/test";
import { writeLink } from "../../src/lab/share/link.ts";
import { drop, fromMenu, names, ready, saved } from "./building.ts";
import { box, button, open, selection, test, type } from "./page.ts";

const MARKUP = '<img src=x onerror="window.injected=1">';
const plain = { version: 1, name: MARKUP, entities: [{ name: MARKUP, position: { y: 1 }, collider: { radius: 0.5 } }] };
const source = `window.ran = true; // ${MARKUP} \u202e
import { defineComponent } from "carom";
export default { name: "tags", components: [defineComponent("tag", { size: { default: 1 } })] };`;
const withCode = { version: 1, code: { "tags.ts": source }, entities: [{ name: "tagged", tag: { size: 2 } }] };

test("a scene is saved, opened and dropped, and a bad file leaves the running one alone", async ({ page }) => {
  await open(page, "three-balls");
  const balls = await saved(page);
  const before = await names(page);
  await page.evaluate(() => Object.assign(window, { first: carom.sim }));
  await drop(page, "typo.json", '{\n  "entities": [{ "colider": {} }]\n}');
  await expect(page.getByRole("alert")).toContainText(/typo\.json did not open.*line 2.*Did you mean "collider"/);
  expect(await page.evaluate(() => carom.sim === window.first)).toBe(true);

  await drop(page, "markup.json", JSON.stringify(plain));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(MARKUP);
  await expect(page.getByRole("alert")).toBeHidden();
  expect(page.url()).not.toContain("scene=");

  const choosing = page.waitForEvent("filechooser");
  await fromMenu(page, "Open…");
  const buffer = Buffer.from(`\ufeff// From Notepad\r\n${JSON.stringify(balls)}`, "utf16le");
  await (await choosing).setFiles({ name: "balls.json", mimeType: "application/json", buffer });
  await expect.poll(() => names(page)).toEqual(before);
  expect(await page.evaluate(() => window.injected)).toBeUndefined();
});

test("a cut-off or oversized link says so, over a page that works", async ({ page }) => {
  const link = await writeLink(plain);
  await page.goto(`./${link.slice(0, -10)}`);
  await expect(page.getByRole("alert")).toContainText(/cut off: it has \d+ of its \d+ characters/);
  await page.waitForFunction(() => window.carom?.sim.tick > 0);
  await page.goto("./#scene=1.2000000.eJyr");
  await expect(page.getByRole("alert")).toContainText("too large");
  await page.goto(`./${link}`);
  await expect.poll(() => names(page)).toEqual([MARKUP]);
  await page.reload();
  await ready(page);
  expect(await names(page)).toEqual([MARKUP]);
});

test("code in a link or file is shown, and runs only when the user agrees", async ({ page }) => {
  const dialog = page.getByRole("dialog", { name: "Run this code?" });
  await page.goto(`./${await writeLink(withCode)}`);
  await expect(dialog).toContainText(`window.ran = true; // ${MARKUP} \\u{202e}`);
  await button(dialog, "Do not run").click();
  await drop(page, "scene.json", JSON.stringify(withCode).replace('"code"', '"CODE"'));
  await expect(dialog).toContainText("This file carries");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();
  await drop(page, "tags.ts", source);
  await button(dialog, "Do not run").click();
  expect(await page.evaluate(() => [window.ran, window.injected, localStorage.length])).toEqual([
    undefined,
    undefined,
    0,
  ]);
  expect(await names(page)).toContain("rubber");

  await page.reload();
  await button(dialog, "Run the code").click();
  await expect.poll(() => names(page)).toEqual(["tagged"]);
  expect(await page.evaluate(() => window.ran)).toBe(true);
  expect((await saved(page)).code).toEqual(withCode.code);
});

test("the changes are copied as JSON or TypeScript", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "three-balls");
  await page.evaluate(() => carom.select("rubber"));
  await type(box(selection(page), "restitution"), "0.35");
  await fromMenu(page, "Copy the changes…");
  const copy = async () => {
    await button(page, "Copy").click();
    await expect(page.getByRole("dialog")).toContainText("Copied.");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  expect(JSON.parse(await copy())).toEqual({ entities: [{ name: "rubber", material: { restitution: 0.35 } }] });
  await button(page, "TypeScript").click();
  expect(await copy()).toContain('sim.set("rubber", { material: { restitution: 0.35 } });');
});
