import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  box,
  button,
  clickOn,
  entity,
  group,
  mount,
  onScreen,
  open,
  openPaused,
  selection,
  test,
  tick,
  type,
} from "./page.ts";

const PRESETS = readdirSync("scenes").flatMap((file) => (file.endsWith(".json") ? [file.slice(0, -5)] : []));

const floor = { name: "floor", collider: { shape: "plane" } };
const ball = (name, x, more = {}) => ({ name, position: { x, y: 0.2 }, mass: {}, collider: { radius: 0.2 }, ...more });
const view = { x: 0, y: 2, width: 6, height: 5 };

test("a change of rubber's restitution changes its next bounce, and no other ball's", async ({ page }) => {
  await openPaused(page, "three-balls");
  const firstBounces = () =>
    page.evaluate(() => {
      const run = carom.sim.fork();
      const apex = { rubber: 0, steel: 0, putty: 0 };
      run.step(48);
      for (let tick = 0; tick < 50; tick++) {
        for (const name in apex) apex[name] = Math.max(apex[name], run.body(name).y - 0.12);
        run.step();
      }
      return apex;
    });
  const before = await firstBounces();
  expect(before.rubber).toBeCloseTo(1.92, 2);

  await clickOn(page, "rubber");
  await expect(box(selection(page), "restitution")).toHaveValue("0.8");
  await type(box(selection(page), "restitution"), "0.5");
  expect(await firstBounces()).toEqual({ ...before, rubber: expect.closeTo(0.75, 2) });

  await button(page, "Reset").click();
  expect((await firstBounces()).rubber).toBeCloseTo(0.75, 2);
});

test("every preset opens from the gallery and plays, with a thumbnail and no error", async ({ page }) => {
  test.slow();
  await open(page, "three-balls");
  for (const preset of PRESETS) {
    const card = page.locator(`[data-scene="${preset}"]`);
    await card.click();
    await expect(page).toHaveURL(new RegExp(`scene=${preset}$`));
    await page.waitForFunction(() => carom.sim.tick > 10);
    await expect(card.locator("canvas[data-painted]")).toBeVisible();
    await expect(page.locator(".carom-hint")).not.toBeEmpty();
    await expect(page.getByRole("alert"), preset).toHaveCount(0);
  }
});

test("an unknown scene in the address is reported, and the first one opens", async ({ page }) => {
  await open(page, "nope");
  await expect(page.getByRole("alert")).toContainText('There is no scene "nope"');
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Three balls");
});

test("a typed value may leave the slider's range, and a bad one is refused by name", async ({ page }) => {
  await openPaused(page, "three-balls");
  await page.evaluate(() => carom.select("steel"));
  const restitution = box(selection(page), "restitution");
  await type(restitution, "2.25");
  for (const bad of ["-1", "0/0"]) {
    await type(restitution, bad);
    await expect(page.getByRole("alert")).toContainText("restitution");
    await expect(restitution).toHaveValue("2.25");
  }
  expect((await entity(page, "steel")).material).toEqual({ preset: "steel", restitution: 2.25 });
  await type(restitution, "0.5");
  await restitution.press("ArrowUp");
  await expect(restitution).toHaveValue("0.51");
});

test("looking at an entity does not change it", async ({ page }) => {
  await mount(page, { view, entities: [floor, ball("odd", 0, { material: { restitution: 7.123456789 } })] });
  await page.evaluate(() => carom.select("odd"));
  await expect(box(selection(page), "restitution")).toHaveValue("7.123");
  await page.waitForFunction(() => carom.sim.tick > 30);
  expect(await page.evaluate(() => app.document.canUndo)).toBe(false);
  expect((await entity(page, "odd")).material).toEqual({ restitution: 7.123456789 });
});

test("all of one material are tuned together", async ({ page }) => {
  const balls = ["wood", "ice", "wood"].map((material, i) => ball(`ball ${i}`, i - 1, { material }));
  await mount(page, { view, entities: [floor, ...balls] });
  await page.evaluate(() => carom.select("ball 0", "ball 1"));
  await expect(box(selection(page), "restitution")).toHaveAttribute("placeholder", "mixed");
  await button(page, "All wood").click();
  await type(box(selection(page), "restitution"), "0.25");
  const materials = await page.evaluate(() => app.document.scene.entities.slice(1).map(({ material }) => material));
  const tuned = { preset: "wood", restitution: 0.25 };
  expect(materials).toEqual([tuned, "ice", tuned]);
});

test("components are added and removed, and a bare floor's material starts from what was in effect", async ({
  page,
}) => {
  await mount(page, { view, entities: [floor, ball("ball", 0, { material: "rubber" })] });
  await page.mouse.click(...(await onScreen(page, 2, -0.2)));
  await expect(selection(page).getByRole("list", { name: "Contacts" })).toContainText("Touching ball");
  await button(page, "Give it a material").click();
  await expect(box(selection(page), "restitution")).toHaveValue("0.8");
  await button(page, "Remove material").click();
  await selection(page).getByLabel("Add a component").selectOption("conveyor");
  expect(Object.keys(await entity(page, "floor"))).toContain("conveyor");
  expect(Object.keys(await entity(page, "floor"))).not.toContain("material");
});

test("a click leaves a body alone, and a drag lifts it", async ({ page }) => {
  await mount(page, { view, entities: [floor, ball("ball", 0)] });
  await page.mouse.move(...(await onScreen(page, 0, 0.2)));
  await page.mouse.down();
  await expect(selection(page).getByLabel("Entity", { exact: true })).toHaveValue("ball");
  expect(await page.evaluate(() => carom.sim.body("ball").y)).toBeCloseTo(0.2, 3);
  await page.mouse.move(...(await onScreen(page, 1, 3)), { steps: 4 });
  await page.waitForFunction(() => carom.sim.body("ball").y > 2.8);
  await page.mouse.up();
  await page.waitForFunction(() => carom.sim.body("ball").y < 1);
});

test("the scene's keys beat the page's, and its buttons press them", async ({ page }) => {
  const counter = `[carom.definePlugin({ name: "counter", state: () => ({ presses: 0 }), systems: [
    { phase: "input", run({ input, previousInput }, { state }) {
      if (input.keys.includes("Space") && !previousInput.keys.includes("Space")) state.presses++;
    } },
    { phase: "draw", run: (world, { pen, state }) => pen.readout("presses", String(state.presses)) },
  ] })]`;
  await mount(page, { controls: [{ label: "Jump", keys: "Space" }] }, counter);
  await page.keyboard.press("Space");
  await expect(page.locator(".carom-readouts dd")).toHaveText("1");
  await button(page, "Jump").click();
  await expect(page.locator(".carom-readouts dd")).toHaveText("2");
  await expect(button(page, "Pause")).toBeVisible();
});

test("the pipeline switches, times and reorders systems, and the order outlasts a reset", async ({ page }) => {
  await open(page, "box");
  const pipeline = group(page, "Pipeline");
  await expect(pipeline.getByLabel("Time in integrate")).toHaveText(/\d [mµ]s/);
  await pipeline.getByRole("checkbox", { name: "gravity" }).uncheck();
  await button(pipeline, "Run drag earlier").click();
  await button(page, "Reset").click();
  const forces = await page.evaluate(() => carom.sim.systems.filter(({ phase }) => phase === "forces"));
  expect(forces.filter(({ name }) => ["drag", "gravity"].includes(name))).toMatchObject([
    { name: "drag", enabled: true },
    { name: "gravity", enabled: false },
  ]);
});

test("a system that writes NaN pauses the run at the last good tick, and is named", async ({ page }) => {
  const spoiler = `[carom.definePlugin({ name: "spoiler", systems: [{ phase: "forces", run(world) {
    if (world.tick === 20) world.columns(carom.Force).x[world.indexOf("ball")] = 0 / 0;
  } }] })]`;
  await mount(page, { view, entities: [floor, ball("ball", 0)] }, spoiler);
  await expect(page.getByRole("alert")).toContainText(/"spoiler".*force\.x.*"ball"/);
  await expect(button(page, "Play")).toBeVisible();
  expect(await tick(page)).toBe(20);
  expect(await page.evaluate(() => carom.sim.body("ball").x)).toBe(0);
});

test("a draw system that throws is reported once, and the page lives on", async ({ page }) => {
  const smudge = `[carom.definePlugin({ name: "smudge", systems: [{ phase: "draw", run() { throw new Error("no ink"); } }] })]`;
  await mount(page, { view, entities: [floor] }, smudge);
  await expect(page.getByRole("alert")).toContainText(/smudge.*no ink/);
  await group(page, "Pipeline").getByRole("checkbox", { name: "smudge" }).uncheck();
  await button(page, "Play").click();
  await page.waitForFunction(() => carom.sim.tick > 20);
});

test("a scene too heavy for real time says so, and can still be paused", async ({ page }) => {
  const sloth = `[carom.definePlugin({ name: "sloth", systems: [{ phase: "react", run() {
    for (const until = performance.now() + 60; performance.now() < until; );
  } }] })]`;
  await mount(page, {}, sloth);
  await expect(page.getByText("Too heavy for real time")).toBeVisible();
  await button(page, "Pause").click();
  await expect(page.getByText("Too heavy for real time")).toBeHidden();
});

test("checkpoints are ticked off, and a miss says how close it came", async ({ page }) => {
  const entities = [
    floor,
    ball("ball", 0, { position: { y: 0.5 } }),
    { name: "bell", position: { x: 1, y: 0.2 }, collider: { radius: 0.3 } },
    { name: "Lands", checkpoint: { body: "ball", target: "floor" } },
    { name: "Rings", checkpoint: { body: "ball", target: "bell", within: 0.3 } },
  ];
  await mount(page, { view, entities });
  await page.locator("summary", { hasText: /2\. Rings: missed.*within 0\.5 m of "bell" at/ }).click();
  await expect(page.getByRole("list", { name: "Checkpoints" }).getByRole("listitem")).toHaveText([
    /Lands.*passed/,
    /missed/,
  ]);
});

test("markup in names stays text everywhere", async ({ page }) => {
  const markup = "<img src=x onerror=console.error(1)>";
  const other = `${markup}2`;
  await mount(page, {
    name: markup,
    description: markup,
    hint: markup,
    controls: [{ label: markup, keys: "KeyA" }],
    featured: [{ label: markup, entity: markup, component: "mass", field: "kg" }],
    plot: { entities: [markup], component: "position", field: "y" },
    presets: { material: { [markup]: {} } },
    entities: [
      { ...floor, name: other },
      ball(markup, 0, { material: markup, appearance: { label: markup } }),
      { name: `${markup}3`, checkpoint: { body: markup, target: other } },
    ],
  });
  await page.evaluate((name) => carom.select(name), markup);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(selection(page).getByRole("list", { name: "Contacts" })).toContainText(other);
  await expect(page.getByRole("list", { name: "Plotted values" })).toContainText(markup);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});

test("destroy takes the playground off the page and stops its run", async ({ page }) => {
  await mount(page, { view, entities: [floor] });
  const ticksAfter = await page.evaluate(async () => {
    const { sim } = carom;
    carom.destroy();
    const { tick } = sim;
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    return sim.tick - tick;
  });
  expect(ticksAfter).toBe(0);
  await expect(page.locator(".carom")).toHaveCount(0);
});

test("a featured slider goes with its entity, and returns with it", async ({ page }) => {
  await openPaused(page, "three-balls");
  await page.evaluate(() => carom.select("rubber"));
  await page.keyboard.press("Delete");
  await expect(box(page, "Rubber bounce")).toBeHidden();
  await button(page, "Undo").click();
  await expect(box(page, "Rubber bounce")).toHaveValue("0.8");
});
