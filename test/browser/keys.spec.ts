import { expect } from "@playwright/test";
import { box, button, entity, mount, onScreen, selection, test, tick } from "./page.ts";
import { ticks } from "./playing.ts";

test.use({ viewport: { width: 1000, height: 700 } });

const ball = { name: "ball", mass: {}, material: "steel", collider: { radius: 0.2 }, thrust: { acceleration: 0 } };
const scene = { view: { x: 0, y: 0, width: 6, height: 5 }, settings: { gravity: { y: 0 } }, entities: [ball] };
const held = (page) => page.evaluate(() => ["KeyW", "ArrowUp", "KeyR"].filter((code) => app.input.holds(code)));

test.beforeEach(async ({ page }) => {
  await mount(page, scene);
  await page.evaluate(() => carom.select("ball"));
});

test("after Enter, Escape, a choice or a click on a control, keys go to the scene", async ({ page }) => {
  const [restitution, preset] = [box(selection(page), "restitution"), page.getByLabel("material preset")];
  const finishes = [
    () => restitution.fill("0").then(() => page.keyboard.press("Enter")),
    () => restitution.fill("7").then(() => page.keyboard.press("Escape")),
    () => preset.focus().then(() => preset.selectOption("putty")),
    () =>
      page
        .getByLabel("Speed", { exact: true })
        .click()
        .then(() => page.keyboard.press("Enter")),
    () => page.getByLabel("Show sleep").click(),
  ];
  for (const finish of finishes) {
    await finish();
    const before = await entity(page, "ball");
    for (const key of ["KeyW", "ArrowUp"]) await page.keyboard.down(key);
    expect(await held(page)).toEqual(["KeyW", "ArrowUp"]);
    for (const key of ["KeyW", "ArrowUp"]) await page.keyboard.up(key);
    expect((await entity(page, "ball")).material).toEqual(before.material);
    expect([0, undefined]).toContain(before.material.restitution);
  }
  await expect(page.getByLabel("Speed", { exact: true })).toHaveValue("1");
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
  await expect(page.getByLabel("Show sleep")).toBeChecked();
});

test("a box keeps its keys, and Up steps from a typed value beyond the slider", async ({ page }) => {
  const radius = box(selection(page), "radius");
  await radius.fill("5");
  await page.keyboard.down("ArrowUp");
  expect(await held(page)).toEqual([]);
  await page.keyboard.up("ArrowUp");
  await expect(radius).toHaveValue("5.001");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await expect(selection(page).getByRole("checkbox", { name: "sensor" })).toBeFocused();
  expect((await entity(page, "ball")).collider.radius).toBe(5.001);
});

test("arrows on the closed list of components add nothing until one is chosen", async ({ page }) => {
  const count = async () => Object.keys(await entity(page, "ball")).length;
  const before = await count();
  await page.getByLabel("Add a component").focus();
  for (let presses = 0; presses < 2; presses++) await page.keyboard.press("ArrowDown");
  expect(await count()).toBe(before);
  await page.keyboard.press("Enter");
  await expect.poll(count).toBe(before + 1);
});

test("shortcuts go by letter and game keys by position, and Cmd leaves no key down", async ({ page }) => {
  const send = (type, init) =>
    page.evaluate(
      ([type, init]) => document.body.dispatchEvent(new KeyboardEvent(type, { ...init, bubbles: true })),
      [type, init],
    );
  await box(selection(page), "restitution").fill("0.1");
  await page.keyboard.press("Enter");
  await send("keydown", { key: "z", code: "KeyW", ctrlKey: true });
  expect((await entity(page, "ball")).material).toBe("steel");
  await send("keydown", { key: "z", code: "KeyW" });
  expect(await held(page)).toEqual(["KeyW"]);
  await send("keyup", { key: "Meta", code: "MetaLeft" });
  expect(await held(page)).toEqual([]);

  await button(page, "Build").click();
  await expect(button(page, "Move")).toBeVisible();
  await send("keydown", { key: "q", code: "KeyA" });
  expect(await page.evaluate(() => carom.sim.body("ball").angle)).toBeGreaterThan(0);
});

test("a box that needs a number keeps its value when it is emptied", async ({ page }) => {
  const restitution = box(selection(page), "restitution");
  await restitution.fill("");
  await page.keyboard.press("Enter");
  await expect(restitution).toHaveValue("0.6");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("the playhead can be dragged off the start of a loop, and the start by its flag", async ({ page }) => {
  await page.evaluate(() => {
    app.playing = false;
    while (carom.sim.tick < 400) app.step();
    app.seek(100);
  });
  await page.keyboard.press("[");
  await expect(page.getByRole("slider", { name: "Loop start" })).toHaveValue("100");
  const { x, y, width, height } = await page.getByRole("slider", { name: "Timeline" }).boundingBox();
  const at = (tick) => x + 6 + ((width - 12) * tick) / 600;
  const drag = async (from, to, down) => {
    await page.mouse.move(at(from), y + down);
    await page.mouse.down();
    await page.mouse.move(at(to), y + down, { steps: 2 });
    await page.mouse.up();
  };
  await drag(100, 200, height / 2);
  expect(await tick(page)).toBeCloseTo(200, -1);
  expect(await page.evaluate(() => app.timeline.loop.from)).toBe(100);
  await drag(100, 50, 5);
  expect(await page.evaluate(() => app.timeline.loop.from)).toBeCloseTo(50, -1);
});

test("a click in a game's replay selects, and keeps the future", async ({ page }) => {
  const last = await page.evaluate(() => {
    carom.select();
    app.document.configure("input", { grab: false });
    for (let i = 0; i < 5000; i++) app.step();
    app.seek(app.timeline.last - 4900);
    app.playing = true;
    return app.timeline.last;
  });
  await page.mouse.click(...(await onScreen(page, 0, 0)));
  await ticks(page);
  expect(await page.evaluate(() => [app.selection, app.timeline.last])).toEqual([["ball"], last]);
});
