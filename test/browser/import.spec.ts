import { expect } from "@playwright/test";
import { layer, objects, properties, tileset, tmx } from "../import/files.ts";
import { button, mount, test } from "./page.ts";

test.use({ viewport: { width: 1000, height: 600 } });

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator(".carom-canvas").dispatchEvent("drop", { dataTransfer });
}

test("a dropped map opens the right way up and in view, and its layers can be made solid", async ({ page }) => {
  const name = "&lt;img src=x&gt;";
  const ball = `<object name="ball" x="10" y="0" width="4" height="4">${properties({ bodyType: "dynamic", restitution: 0 })}<ellipse/></object>`;
  const ground = layer(
    [
      [0, 0],
      [0, 0],
      [1, 1],
    ],
    `name="${name}"`,
  );
  const map = tmx(ground + objects(ball), '<tileset firstgid="1" source="../sets/Tiles.tsx"/>');
  await mount(page, { name: "Before" });

  await drop(page, { "cave.tmx": map });
  await expect(page.getByRole("alert")).toContainText('the tileset "../sets/Tiles.tsx" is missing: drop it together');
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Before");

  await drop(page, { "tiles.png": "not read", "tiles.tsx": tileset(), "cave.tmx": map });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("cave");
  await expect(page.getByRole("alert")).toBeHidden();
  const [topLeft, bottomRight] = await page.evaluate(() => [app.camera.toScreen(0, 0), app.camera.toScreen(40, 30)]);
  expect(0 < topLeft.x && topLeft.x < bottomRight.x && bottomRight.x < 1000).toBe(true);
  expect(0 < topLeft.y && topLeft.y < bottomRight.y && bottomRight.y < 600).toBe(true);

  await button(page, "Details").click();
  await expect(page.getByRole("dialog")).toContainText(/Left out all tiles.*<img src=x>/);
  await page.getByRole("checkbox", { name: "<img src=x>" }).check();
  await button(page, "Import again").click();
  await page.waitForFunction(() => carom.sim.time > 0.4 && Math.abs(carom.sim.body("ball").y - 18) < 0.1);
});
