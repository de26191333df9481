// Plays the challenges with mouse, keys and touch. The fixture fails a test on any console error.
import { open, test } from "./page.ts";
import { control, pointerOf, shows } from "./playing.ts";

const until = (page, condition) => page.waitForFunction(condition);
const skip = (page, ticks) => page.evaluate((ticks) => carom.sim.step(ticks), ticks);

/** Holds a key, or with a finger its button, until the condition is met. */
async function hold(page, touch, label, key, condition) {
  if (!touch) {
    await page.keyboard.down(key);
    await until(page, condition);
    return page.keyboard.up(key);
  }
  const session = await page.context().newCDPSession(page);
  const { x, y, width, height } = await control(page, label).boundingBox();
  const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await until(page, condition);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

for (const touch of [false, true]) {
  test.describe(touch ? "on a phone" : "with a mouse", () => {
    test.use(touch ? { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true } : {});
    const press = (page, label, key) => (touch ? control(page, label).tap() : page.keyboard.press(key));

    test("pinball: plunge a new ball, and work both flippers", async ({ page }) => {
      await open(page, "pinball");
      await press(page, "New game", "r");
      await until(page, () => Math.abs(carom.sim.body("ball").y - 0.745) < 0.01);
      await hold(page, touch, "Plunger", "Space", () => carom.sim.body("ball").y < 0.42);
      await until(page, () => carom.sim.body("ball").x < 1.4);
      await hold(page, touch, "Left", "ArrowLeft", () => carom.sim.body("left flipper").angle > 0.45);
      await hold(page, touch, "Right", "ArrowRight", () => carom.sim.body("right flipper").angle < -0.45);
    });

    test("platformer: run up the stairs to a coin, and jump", async ({ page }) => {
      await open(page, "platformer");
      await hold(page, touch, "Right", "ArrowRight", () => carom.sim.body("hero").x > 8);
      await shows(page, /Coins\s*1 of/);
      await hold(page, touch, "Jump", "Space", () => carom.sim.body("hero").vy > 3);
    });

    test("hill-climb: drive to the first coin", async ({ page }) => {
      await open(page, "hill-climb");
      await hold(page, touch, "Go", "ArrowRight", () => carom.sim.body("car").x > 14);
      await shows(page, /Coins\s*[1-9]/);
    });

    test("demolition: swing the ball into a tower, and rebuild", async ({ page }) => {
      await open(page, "demolition");
      await hold(page, touch, "Crane left", "a", () => carom.sim.body("far roof").y < 4);
      await shows(page, /Bolts broken\s*[1-9]/);
      await press(page, "Rebuild", "r");
      await shows(page, /Bolts broken\s*0 of/);
    });

    test("ice-hockey: the paddle follows the pointer and hits the puck", async ({ page }) => {
      await open(page, "ice-hockey");
      const pointer = await pointerOf(page, touch);
      await (touch ? pointer.down : pointer.move)(-2, 0.3);
      await until(page, () => Math.abs(carom.sim.body("player").y - 0.3) < 0.05);
      await pointer.move(-0.3, 0.1);
      await until(page, () => carom.sim.body("puck").x > 0);
    });

    test("basketball: pull back and score", async ({ page }) => {
      await open(page, "basketball");
      const pointer = await pointerOf(page, touch);
      await pointer.down(-3, 4);
      await pointer.move(-3.991, 2.585);
      await pointer.up();
      await until(page, () => carom.sim.body("ball").x > -1);
      await shows(page, /Baskets\s*1 of 1/);
    });

    test("material-tester: another planet runs the slides again", async ({ page }) => {
      await open(page, "material-tester");
      await skip(page, 180);
      await press(page, "Jupiter", "2");
      await until(page, () => {
        const { x, vx } = carom.sim.body("glass block");
        return vx === 0 && Math.abs(x - 2.3 - 3.8 ** 2 / (2 * 0.2 * 24.8)) < 0.005;
      });
    });

    test("friction-racing: race again, and brake early", async ({ page }) => {
      await open(page, "friction-racing");
      await skip(page, 420);
      await press(page, "Race again", "r");
      await until(page, () => carom.sim.body("ice car").x < 1 && carom.sim.body("ice car").vx > 0.2);
      await press(page, "Brake", "Space");
      await until(page, () => carom.sim.body("ice car").vx === 0 && carom.sim.body("ice car").x < 7.5);
    });
  });
}

test("rube-goldberg: the page ticks off every stage, and names the one that a reversed belt breaks", async ({
  page,
}) => {
  await open(page, "rube-goldberg");
  await skip(page, 1200);
  await shows(page, "12 of 12 checkpoints passed");
  await page.keyboard.press("r");
  await shows(page, "0 of 12 passed");
  await control(page, "Belt backwards").click();
  await skip(page, 1200);
  await shows(page, /7\. Conveyor fills the bucket: missed/);
});
