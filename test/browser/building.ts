// What the tests of building, sharing and plugin writing share.
import { expect, type Page } from "@playwright/test";
import { button, downloaded, onScreen } from "./page.ts";

export const card = (page: Page) => page.getByRole("region", { name: "Build tool" });
export const tool = (page: Page, name: string) =>
  button(page.getByRole("group", { name: "Building tools" }), name).click();
export const ready = (page: Page) => page.waitForFunction(() => window.carom !== undefined);
export const names = (page: Page) => page.evaluate(() => carom.sim.toScene().entities.map(({ name }) => name));

export async function fromMenu(page: Page, item: string) {
  await button(page, "File").click();
  await button(page.getByRole("group", { name: "File menu" }), item).click();
}

/** A floor and nothing else, in Build mode. */
export async function newScene(page: Page) {
  await page.goto("./");
  await ready(page);
  await fromMenu(page, "New scene");
  await expect(card(page)).toBeVisible();
  await settled(page);
}

/** Two frames on, the camera has caught up with the layout. */
export const settled = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export const click = async (page: Page, x: number, y: number) => page.mouse.click(...(await onScreen(page, x, y)));

export async function drag(page: Page, from: number[], to: number[]) {
  await page.mouse.move(...(await onScreen(page, from[0], from[1])));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to[0], to[1])), { steps: 3 });
  await page.mouse.up();
}

export async function fill(page: Page, values: Record<string, string | number>) {
  for (const [label, value] of Object.entries(values)) {
    const field = card(page).getByLabel(label, { exact: true });
    await field.fill(String(value));
    await field.blur();
  }
}

export const saved = async (page: Page) => JSON.parse(await downloaded(page, () => fromMenu(page, "Save as a file")));

export async function shareLink(page: Page) {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await button(page.getByRole("dialog"), "Close").click();
  return link;
}

/** The hash so many ticks after a reset. */
export async function hashAt(page: Page, tick: number) {
  if (await button(page, "Pause").isVisible()) await button(page, "Pause").click();
  await button(page, "Reset").click();
  return page.evaluate((tick) => {
    carom.sim.step(tick);
    return carom.sim.hash();
  }, tick);
}

export async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.getByRole("application").dispatchEvent("drop", { dataTransfer });
}
