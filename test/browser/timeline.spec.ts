import { expect } from "@playwright/test";
import { box, button, downloaded, hash, mount, open, openPaused, selection, test, tick, type } from "./page.ts";

const playTo = (page, tick) => page.waitForFunction((tick) => carom.sim.tick >= tick, tick);
const timeline = (page) => page.getByRole("slider", { name: "Timeline" });

test("scrubbing back and playing on reaches the same hash, through a key and an edit", async ({ page }) => {
  await open(page, "three-balls");
  await playTo(page, 20);
  await page.keyboard.press("KeyR");
  await page.evaluate(() => carom.select("rubber"));
  await type(box(selection(page), "restitution"), "0.3");
  await playTo(page, (await tick(page)) + 60);
  await button(page, "Pause").click();
  const [end, reached] = [await tick(page), await hash(page)];

  await button(page, "Step back").click();
  expect(await tick(page)).toBe(end - 1);
  await button(page, "Step").click();
  expect(await hash(page)).toBe(reached);

  await timeline(page).fill("5");
  expect(await tick(page)).toBe(5);
  await expect(box(selection(page), "restitution")).toHaveValue("0.8");
  await button(page, "Play").click();
  await playTo(page, end + 10);
  await button(page, "Pause").click();
  await timeline(page).fill(String(end));
  expect(await hash(page)).toBe(reached);
});

test("a loop repeats its stretch", async ({ page }) => {
  await open(page, "three-balls");
  await playTo(page, 50);
  await button(page, "Pause").click();
  for (const [tick, key] of [
    ["40", "]"],
    ["20", "["],
  ]) {
    await timeline(page).fill(tick);
    await page.keyboard.press(key);
  }
  await expect(page.getByRole("slider", { name: "Loop end" })).toHaveValue("40");
  await button(page, "Play").click();
  const ticks = await page.evaluate(async () => {
    const seen = [carom.sim.tick];
    while (seen.filter((tick, i) => tick < seen[i - 1]).length < 2) {
      await new Promise(requestAnimationFrame);
      seen.push(carom.sim.tick);
    }
    return seen;
  });
  expect(ticks.filter((tick) => tick < 20 || tick > 40)).toEqual([]);
});

test("a field of the selection and the energy books are plotted and exported", async ({ page }) => {
  await openPaused(page, "three-balls");
  const record = async (choice) => {
    await page.getByLabel("What to plot").selectOption(choice);
    await button(page, "Reset").click();
    await button(page, "Play").click();
    await playTo(page, 60);
    await button(page, "Pause").click();
    const csv = await downloaded(page, () => button(page, "Export CSV").click());
    const [heading, ...rows] = csv.trim().split(/\r?\n/);
    return { heading, rows: rows.map((row) => row.split(",").map(Number)) };
  };
  await page.evaluate(() => carom.select("steel"));
  const field = await record("velocity.y");
  expect(field.heading).toBe("time (s),steel velocity.y (m/s)");
  expect(field.rows[30]).toEqual([0.5, expect.closeTo(-4.9, 9)]);

  const { rows } = await record("energy");
  await expect(page.getByRole("list", { name: "Plotted values" }).getByText("impulse")).toBeVisible();
  const start = rows[0][1];
  for (const [, total, kinetic, potential, ...added] of rows) {
    expect(kinetic + potential).toBeCloseTo(total, 6);
    expect(added.reduce((sum, joules) => sum + joules, start)).toBeCloseTo(total, 6);
  }
  expect(rows.at(-1)[1]).toBeLessThan(0.6 * start);
});

test("while paused, the coming path is drawn beside the one from before a change, and so are overlays", async ({
  page,
}) => {
  const ball = { name: "ball", mass: {}, velocity: { x: 1 }, collider: { radius: 0.1 } };
  await mount(page, { view: { x: 0, y: 0, width: 8, height: 6 }, settings: { gravity: { y: 0 } }, entities: [ball] });
  await page.evaluate(() => {
    app.playing = false;
    app.reset();
    carom.select("ball");
  });
  /** How far right each path or line of the next frame ends. */
  const ends = (verb) =>
    page.evaluate(async (verb) => {
      const nextPen = () =>
        new Promise((resolve) => {
          const stop = app.on("draw", (pen) => stop() && resolve(pen));
        });
      const pen = await nextPen();
      const seen = [];
      pen[verb] = (first, _, x) => seen.push(Number((verb === "path" ? first.at(-1)[0] : x).toFixed(6)));
      await nextPen();
      delete pen[verb];
      return seen;
    }, verb);

  await expect.poll(() => ends("path")).toEqual([3]);
  await type(box(selection(page), "velocity x"), "0.5");
  await expect.poll(() => ends("path")).toEqual([3, 1.5]);

  await page.getByLabel("Show grid").uncheck();
  expect(await ends("line")).toEqual([]);
  await page.getByLabel("Show velocity").check();
  expect((await ends("line"))[0]).toBe(0.075);
});
