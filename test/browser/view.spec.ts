import { readFileSync } from "node:fs";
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

  test(`carom/view writes a label where it is asked to, with ${preference}`, async ({ page }) => {
    await blank(page);
    const { left, right } = await page.evaluate(async (preference) => {
      const { countLabel } = await import("/test/browser/view-game.ts");
      return countLabel(preference);
    }, preference);
    expect(left).toBe(0);
    expect(right).toBeGreaterThan(100);
  });

  test(`carom/view takes a tint, a resize, a filter and a scene's yDown, with ${preference}`, async ({ page }) => {
    await blank(page);
    const seen = await page.evaluate(async (preference) => {
      const { restyle } = await import("/test/browser/view-game.ts");
      return restyle(preference);
    }, preference);
    expect(seen).toEqual({ tinted: "#00ff00", resized: ["#000000", "#00ff00"], filtered: "#00ff00", yDown: "#00ff00" });
  });
}

test("a zoomed-out browser does not resize the canvas at every draw", async ({ page }) => {
  await blank(page);
  const resizes = await page.evaluate(async () => {
    const { Screen } = await import("/src/view/screen.ts");
    const { Camera } = await import("/src/view/camera.ts");
    window.devicePixelRatio = 0.3;
    const screen = await Screen.on(document.createElement("canvas"));
    let count = 0;
    screen.renderer.on("resize", () => count++);
    for (let i = 0; i < 3; i++) screen.show(new Camera(), 205, 205, () => {});
    return count;
  });
  expect(resizes).toBe(1);
});

test("the playground runs under the documented policy, and leaves nothing behind if it cannot draw", async ({
  page,
}) => {
  const [, policy] = /Content-Security-Policy: (.*)/.exec(readFileSync("docs/install.md", "utf8"));
  await page.route("**/bench/page/index.html", (route) =>
    route.fulfill({ contentType: "text/html", body: "<body></body>", headers: { "content-security-policy": policy } }),
  );
  await blank(page);
  const seen = await page.evaluate(async () => {
    const { mountPlayground } = await import("/src/playground/index.ts");
    const { Screen } = await import("/src/view/screen.ts");
    // Playwright's own evaluation is exempt from the policy, until it has ended.
    await new Promise((resolve) => setTimeout(resolve));
    const scenes = { one: { entities: [{ mass: {}, collider: { radius: 1 } }] } };
    const playground = await mountPlayground(document.body, { scenes, presets: false });
    while (playground.sim.tick < 3) await new Promise(requestAnimationFrame);
    const { position } = getComputedStyle(document.querySelector(".carom-canvas"));
    playground.destroy();
    Screen.on = () => Promise.reject(new Error("no canvas"));
    const error = await mountPlayground(document.body).catch(({ message }) => message);
    return { position, error, left: document.body.children.length };
  });
  expect(seen).toEqual({ position: "absolute", error: "no canvas", left: 0 });
});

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
