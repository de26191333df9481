// Plays a preset with a mouse or a finger.
import { expect } from "@playwright/test";
import { projectionOf } from "./page.ts";

export const body = (page, name) => page.evaluate((name) => carom.sim.body(name), name);
export const control = (page, label) => page.getByRole("button", { name: new RegExp(`${label}$`) });
export const shows = (page, text) => expect(page.locator("body")).toContainText(text);

/** Waits until the simulation has had some ticks in which to see the input. */
export async function ticks(page, count = 2) {
  const until = await page.evaluate((count) => carom.sim.tick + count, count);
  await page.waitForFunction((until) => carom.sim.tick >= until, until);
}

/** The main pointer, in world coordinates. */
export async function pointerOf(page, touch) {
  const session = await page.context().newCDPSession(page);
  const finger = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  let project: Awaited<ReturnType<typeof projectionOf>> | undefined;
  const act = async (point, type) => {
    // The view holds still from a press to its release.
    if (type === "touchStart" || !project) project = await projectionOf(page);
    const [x, y] = project(...point);
    if (touch) await finger(type, { x, y });
    else await page.mouse.move(x, y);
    if (!touch && type === "touchStart") await page.mouse.down();
    await ticks(page);
  };
  const up = () => (touch ? finger("touchEnd") : page.mouse.up());
  return { down: (...point) => act(point, "touchStart"), move: (...point) => act(point, "touchMove"), up };
}
