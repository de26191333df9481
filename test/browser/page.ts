// What the playground's browser tests share.
import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** Fails any test during which the page logs an error or throws. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
export const box = (within: Page | Locator, name: string) => within.getByRole("textbox", { name, exact: true });
export const group = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
export const selection = (page: Page) => group(page, "Selected entity");
export const tick = (page: Page) => page.evaluate(() => carom.sim.tick);
export const hash = (page: Page) => page.evaluate(() => carom.sim.hash());
export const entity = (page: Page, name: string) =>
  page.evaluate((name) => carom.sim.toScene().entities.find((entity) => entity.name === name), name);

export async function open(page: Page, preset: string) {
  await page.goto(`./?scene=${preset}`);
  await page.waitForFunction(() => window.carom?.sim.tick > 0);
}

/** Paused at tick 0. */
export async function openPaused(page: Page, preset: string) {
  await open(page, preset);
  await button(page, "Pause").click();
  await button(page, "Reset").click();
}

/** An empty page on the test server, from which modules can be imported. */
export const blank = (page: Page) => page.goto("./bench/page/index.html");

/** A playground with one scene of the test's own. `plugins` is the source of an array, with "carom" in scope. */
export async function mount(page: Page, scene: object, plugins = "[]") {
  await blank(page);
  await page.evaluate(
    async ({ scene, plugins }) => {
      const { mountApp } = await import("/src/playground/mount.ts");
      const library = await import("/src/index.ts");
      const options = {
        scenes: { scene },
        presets: false,
        plugins: new Function("carom", `return ${plugins}`)(library),
      };
      window.app = (await mountApp(document.body, options)).app;
    },
    { scene, plugins },
  );
}

export async function type(field: Locator, text: string) {
  await field.fill(text);
  await field.press("Enter");
}

/** Maps world points to the screen as it is now, in a scene whose `view` is fitted to the stage. */
export async function projectionOf(page: Page) {
  const view = await page.evaluate(() => carom.sim.toScene().view);
  const stage = await page.locator(".carom-stage").boundingBox();
  const scale = Math.min((stage.width - 12) / view.width, (stage.height - 12) / view.height);
  return (x: number, y: number) =>
    [stage.x + stage.width / 2 + (x - view.x) * scale, stage.y + stage.height / 2 - (y - view.y) * scale] as const;
}

export const onScreen = async (page: Page, x: number, y: number) => (await projectionOf(page))(x, y);

export async function clickOn(page: Page, name: string) {
  const { x, y } = await page.evaluate((name) => carom.sim.body(name), name);
  await page.mouse.click(...(await onScreen(page, x, y)));
}

export async function downloaded(page: Page, trigger: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), trigger()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}
