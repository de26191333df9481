import { expect } from "@playwright/test";
import { box, button, hash, mount, onScreen, open, openPaused, selection, test } from "./page.ts";
import { body, ticks } from "./playing.ts";
import { fingersOf, middleOf, PHONE } from "./touch.ts";

test.use(PHONE);

const placeOf = async (page, name) => {
  const { x, y } = await body(page, name);
  return onScreen(page, x, y);
};
const count = (page) => page.evaluate(() => carom.sim.toScene().entities.length);
const listenForShots = (page) =>
  page.evaluate(() => {
    window.shots = 0;
    carom.sim.on("launch", () => shots++);
  });

test("a tap beside a ball shows its sliders with it, a slide tunes it, and a swipe up only scrolls", async ({
  page,
}) => {
  await openPaused(page, "three-balls");
  const fingers = await fingersOf(page);
  const [x, y] = await placeOf(page, "steel");
  const before = await hash(page);
  await page.touchscreen.tap(x, y + 18);
  const restitution = box(selection(page), "restitution");
  await expect(restitution).toHaveValue("0.6");
  for (const shown of [restitution, box(selection(page), "kinetic friction"), button(page, "Undo")]) {
    await expect(shown).toBeInViewport({ ratio: 1 });
  }
  const under = await page.evaluate((at) => document.elementFromPoint(...at).className, await placeOf(page, "steel"));
  expect(under).toBe("carom-canvas");
  expect(await hash(page)).toBe(before);

  const slider = selection(page).locator(".tp-sldv_t").first();
  await fingers.swipe(await middleOf(slider), 40, 3);
  expect(Number(await restitution.inputValue())).toBeGreaterThan(1);
  await button(page, "Undo").tap();
  await expect(restitution).toHaveValue("0.6");

  const scrolled = () => page.locator(".carom-panel").evaluate((panel) => panel.scrollTop);
  const top = await scrolled();
  await fingers.swipe(await middleOf(slider), 4, -100);
  await expect.poll(scrolled).toBeGreaterThan(top + 40);
  await expect(restitution).toHaveValue("0.6");
});

for (const [preset, x, y] of [
  ["pool", 0, 0.3],
  ["material-lab", 4, 3],
] as const) {
  test(`${preset}: a second finger calls the press off, and only the view moves`, async ({ page }) => {
    await open(page, preset);
    await listenForShots(page);
    const fingers = await fingersOf(page);
    const scale = () => page.locator(".carom-scale").evaluate((bar) => bar.style.width);
    const [entities, zoom, [left, top]] = [await count(page), await scale(), await onScreen(page, x, y)];
    for (const pull of [0, 40]) {
      await fingers.down([left, top]);
      await fingers.move([left - pull, top]);
      await ticks(page);
      await fingers.down([left - pull, top], [left + 60, top]);
      await fingers.move([left - pull, top], [left + 80, top]);
      await fingers.up();
      await ticks(page);
    }
    expect(await scale()).not.toBe(zoom);
    expect([await count(page), await page.evaluate(() => shots)]).toEqual([entities, 0]);
    await expect(selection(page)).toBeHidden();
  });
}

test("pool: a ball is dragged from beside it, and the cue ball after a long press", async ({ page }) => {
  await open(page, "pool");
  await listenForShots(page);
  const fingers = await fingersOf(page);
  const cue = await page.evaluate(() => carom.sim.toScene().entities.find(({ launcher }) => launcher).name);
  for (const [name, wait, y] of [
    ["ball-1", 2, 0.35],
    [cue, 45, -0.35],
  ] as const) {
    const [left, top] = await placeOf(page, name);
    await fingers.down([left - 13, top]);
    await ticks(page, wait);
    await fingers.move(await onScreen(page, 0, y));
    await ticks(page);
    await fingers.up();
    await ticks(page);
    expect(await body(page, name)).toMatchObject({ x: expect.closeTo(0, 1), y: expect.closeTo(y, 1) });
  }
  expect(await page.evaluate(() => shots)).toBe(0);
});

test("readouts that grow leave the scene where it is until the finger lifts", async ({ page }) => {
  const readouts = `[carom.definePlugin({ name: "rows", systems: [{ phase: "draw", run(world, { pen }) {
    for (let row = 0; row < (window.rows ?? 1); row++) pen.readout("A long label, row " + row, "and a long value");
  } }] })]`;
  await mount(page, { view: { x: 0, y: 0, width: 8, height: 6 }, entities: [] }, readouts);
  const origin = () => page.evaluate(() => app.camera.toScreen(0, 0).y);
  const isFitted = async () => Math.abs((await origin()) - (await onScreen(page, 0, 0))[1]) < 0.01;
  await expect(page.locator(".carom-readouts div")).toHaveCount(1);
  await expect.poll(isFitted).toBe(true);
  const before = await origin();
  const fingers = await fingersOf(page);
  await fingers.down(await onScreen(page, 1, 1));
  await page.evaluate(() => Object.assign(window, { rows: 4 }).rows);
  await expect(page.locator(".carom-readouts div")).toHaveCount(4);
  await ticks(page, 10);
  expect(await origin()).toBe(before);
  await fingers.up();
  await expect.poll(isFitted).toBe(true);
  expect(await origin()).toBeGreaterThan(before + 10);
});
