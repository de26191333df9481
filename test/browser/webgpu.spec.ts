import { expect } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "../../scripts/chromium.mjs";
import { blank, test } from "./page.ts";

const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
test.use({ launchOptions: { executablePath: findChromium(), args: [...CHROMIUM_FLAGS, ...SOFTWARE_WEBGPU] } });

test("a view is destroyed under WebGPU with no warning from Pixi", async ({ page }) => {
  const warnings = [];
  page.on("console", (message) => message.text().includes("PixiJS") && warnings.push(message.text()));
  await blank(page);
  const seen = await page.evaluate(async () => {
    const { showAndDestroy } = await import("/test/browser/view-game.ts");
    return showAndDestroy("webgpu");
  });
  expect({ ...seen, warnings }).toEqual({ renderer: "webgpu", left: 0, warnings: [] });
});
