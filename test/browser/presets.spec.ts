// Plays the classics and the showpieces with mouse, keys and touch. The fixture fails a test on any console error.
import { expect } from "@playwright/test";
import { button, entity, mount, open, test } from "./page.ts";
import { body, control, pointerOf, shows, ticks } from "./playing.ts";

for (const touch of [false, true]) {
  test.describe(touch ? "on a phone" : "with a mouse", () => {
    test.use(touch ? { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true } : {});
    const press = (page, label, key) => (touch ? control(page, label).tap() : page.keyboard.press(key));

    test("pool: add a ball, move it, and break", async ({ page }) => {
      await open(page, "pool");
      const pointer = await pointerOf(page, touch);
      await pointer.down(0, 0.3);
      await pointer.up();
      await shows(page, /Balls\s*17/);
      await pointer.down(0, 0.3);
      await pointer.move(0, -0.3);
      await pointer.up();
      const added = await page.evaluate(() => carom.sim.toScene().entities.at(-1).name);
      expect((await body(page, added)).y).toBeCloseTo(-0.3, 1);
      await pointer.down(-0.55, 0);
      await pointer.move(-1, 0);
      await shows(page, /at 5\.\d\d m\/s/);
      await pointer.up();
      await page.waitForFunction(() => carom.sim.body("ball-15").vx !== 0);
    });

    test("projectile: pull back and fire", async ({ page }) => {
      await open(page, "projectile");
      const pointer = await pointerOf(page, touch);
      await pointer.down(2, 1.5);
      await pointer.move(1.76, 1.18);
      await pointer.up();
      await shows(page, /Textbook range\s*(0\.[89]\d\d m)\s*Last shot\s*\1/);
    });

    test("material-lab: clear, pick, drop", async ({ page }) => {
      await open(page, "material-lab");
      await press(page, "Clear", "c");
      await shows(page, /Balls\s*0/);
      await press(page, "Putty", "5");
      await shows(page, /Material\s*putty/);
      const pointer = await pointerOf(page, touch);
      await pointer.down(4, 3);
      await pointer.up();
      await shows(page, /Balls\s*1/);
      await press(page, "One of each", "Space");
      await shows(page, /Balls\s*6/);
    });

    test("arena: steer into a rival, and knock it out", async ({ page }) => {
      await open(page, "arena");
      await press(page, "Restart", "r");
      if (touch) await (await pointerOf(page, touch)).down(0, 2);
      else await page.keyboard.down("w");
      await page.waitForFunction(() => carom.sim.body("player").vy > 1);
      await shows(page, /Knockouts\s*[1-9]/);
    });

    test("cradle: one click lifts three balls", async ({ page }) => {
      await open(page, "cradle");
      await press(page, "Three", "3");
      await page.waitForFunction(() => carom.sim.body("ball-3").y > 0.05);
    });

    test("box: one click changes e, and the ball can be carried", async ({ page }) => {
      await open(page, "box");
      await press(page, "e 0.4", "3");
      expect((await entity(page, "ball")).material.restitution).toBe(0.4);
      await page.evaluate(() => carom.sim.set("ball", { position: { y: 0.2 }, velocity: { x: 0, y: 0, spin: 0 } }));
      await ticks(page);
      const { x, y } = await body(page, "ball");
      const pointer = await pointerOf(page, touch);
      await pointer.down(x, y);
      await pointer.move(4, 3);
      await page.waitForFunction(() => Math.hypot(carom.sim.body("ball").x - 4, carom.sim.body("ball").y - 3) < 0.2);
    });

    test("ten-thousand: a drag stirs", async ({ page }) => {
      await open(page, "ten-thousand");
      const pointer = await pointerOf(page, touch);
      await pointer.down(1.5, 1);
      for (const x of [1.7, 1.9, 2.1, 2.3]) await pointer.move(x, 1);
      const drift = await page.evaluate(() => {
        const near = carom.sim.queryBox([1.5, 0.7], [2.7, 1.3]);
        return near.reduce((sum, name) => sum + carom.sim.body(name).vx, 0) / near.length;
      });
      expect(drift).toBeGreaterThan(0.1);
    });
  });
}

for (const [preset, name] of [
  ["three-balls", "rubber"],
  ["bouncing-balls", "big ball"],
  ["rolling-race", "hoop"],
  ["orbits", "giant"],
]) {
  test(`${preset}: R starts again without stopping the run`, async ({ page }) => {
    await open(page, preset);
    await page.evaluate(() => {
      window.respawned = [];
      carom.sim.on("respawn", ({ body }) => respawned.push(body));
    });
    await page.keyboard.press("r");
    await page.waitForFunction((name) => respawned.includes(name), name);
  });
}

test("galton: the histogram counts the balls as they land", async ({ page }) => {
  await open(page, "galton");
  await page.evaluate(() => carom.sim.step(300));
  await shows(page, /Counted\s*[1-9]/);
});

test("the camera follows an entity while time moves, and is the user's while it does not", async ({ page }) => {
  const entities = [{ name: "probe", velocity: [20, 5], collider: { radius: 0.2 } }];
  await mount(page, { view: { x: 0, y: 0, width: 8, height: 6 }, follow: "probe", entities });
  const stage = await page.locator(".carom-stage").boundingBox();
  const offCentre = async () => {
    const { x } = await page.evaluate(() => app.camera.toScreen(carom.sim.body("probe").x, 0));
    return Math.abs((x - stage.x) / stage.width - 0.5);
  };
  const drawAfterPan = (pixels: number) =>
    page.evaluate((dx) => {
      app.camera.pan(dx, 0);
      return new Promise((resolve) => app.on("draw", () => resolve(0)));
    }, pixels);
  await page.waitForFunction(() => carom.sim.body("probe").x > 10);
  await button(page, "Pause").click();
  // The first frame of a pause still follows, and would undo a pan that came before it.
  await drawAfterPan(0);
  await expect.poll(offCentre).toBeLessThan(0.1);
  await drawAfterPan(5000);
  expect(await offCentre()).toBeGreaterThan(1);
  await button(page, "Reset").click();
  await expect.poll(offCentre).toBeLessThan(0.1);
});
