// Fingers, as Chromium gets them from a touch screen.
import type { Locator, Page } from "@playwright/test";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export async function fingersOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, points: readonly (readonly number[])[], timestamp?: number) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      timestamp,
    });
  const down = (...points) => send("touchStart", points);
  const move = (...points) => send("touchMove", points);
  const up = () => send("touchEnd", []);
  /** Its events carry their own times, so it ends at the same speed on a slow machine. */
  async function swipe([x, y], dx: number, dy: number) {
    const start = Date.now() / 1000;
    await send("touchStart", [[x, y]], start);
    for (let step = 1; step <= 5; step++) {
      await send("touchMove", [[x + (dx * step) / 5, y + (dy * step) / 5]], start + step / 100);
    }
    await send("touchEnd", [], start + 0.055);
  }
  return { down, move, up, swipe };
}

export async function middleOf(locator: Locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}
