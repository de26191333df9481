import { expect } from "@playwright/test";
import { blank, open, test } from "./page.ts";

test.use({ deviceScaleFactor: 1 });

for (const preference of ["webgl", "canvas"]) {
  test(`carom/view draws a world in pixels, y down, with Pixi's ${preference} renderer`, async ({ page }) => {
    await blank(page);
    const seen = await page.evaluate(async (preference) => {
      const { drawInPixels } = await import("/test/browser/view-game.ts");
      return drawInPixels(preference);
    }, preference);
    expect(seen).toEqual({
      renderer: preference,
      ball: "#ff0000",
      ballHalfATickAgo: "#ff0000",
      whereItWillBe: "#000000",
      inTheNotch: "#000000",
      onTheArm: expect.not.stringMatching("#000000"),
      picked: ["ball", undefined],
    });
  });
}

test("the playground falls back to a canvas where there is no WebGL", async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
      return type === "2d" ? getContext.call(this, type, ...rest) : null;
    };
  });
  await open(page, "three-balls");
  await expect(page.locator(".carom-canvas")).toHaveAttribute("data-renderer", "canvas");
  const rubberPixels = await page.locator(".carom-canvas").evaluate((canvas) => {
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 1440, 900).data.buffer);
    return pixels.filter((pixel) => pixel === 0xff6464ff).length;
  });
  expect(rubberPixels).toBeGreaterThan(300);
});
