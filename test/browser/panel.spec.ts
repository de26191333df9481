import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { build, preview } from "vite";
import { blank, box, button, entity, group, mount, onScreen, selection, test, type } from "./page.ts";

test.use({ viewport: { width: 1100, height: 700 } });

const view = { x: 0, y: 0, width: 6, height: 5 };
const weightless = { gravity: { y: 0 } };
const ball = (name, x, more = {}) => ({ name, position: [x, 0], mass: {}, collider: { radius: 0.2 }, ...more });

test("a Vite game with its own loop and sprites is tuned through carom/panel", async ({ page }, info) => {
  const config = {
    root: "test/browser/game",
    configFile: false,
    logLevel: "error",
    build: { outDir: info.outputPath("game") },
  };
  const alias = { "carom/panel": resolve("src/panel/index.ts"), carom: resolve("src/index.ts") };
  const { output } = await build({ ...config, resolve: { alias } });
  expect(output.flatMap(({ moduleIds = [] }) => moduleIds).filter((id) => id.includes("pixi"))).toEqual([]);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  try {
    await page.goto(server.resolvedUrls.local[0]);
    const peakOf = (name) => () => page.evaluate((name) => game.sprites.get(name)?.peak, name);
    await expect.poll(peakOf("ball 1")).toBeCloseTo(0.5 * 0.8 ** 2, 2);
    await page.evaluate(() => panel.select("ball 1"));
    await expect(selection(page).getByRole("list", { name: "Contacts" })).toContainText("floor");
    expect(await box(selection(page), "restitution").evaluate((input) => input.offsetWidth)).toBeLessThan(60);

    await type(box(page, "restitution of the rubber preset"), "0.5");
    await expect(box(selection(page), "restitution")).toHaveValue("0.5");
    await page.keyboard.press("Space");
    await expect.poll(peakOf("ball 2")).toBeCloseTo(0.5 * 0.5 ** 2, 2);

    await box(selection(page), "group").pressSequentially("red team");
    await page.keyboard.press("Enter");
    await type(box(selection(page), "mass kg"), "-1");
    await expect(page.getByRole("alert")).toContainText("kg");
    await type(box(page, "gravity y"), "-5");
    expect(JSON.parse(await page.evaluate(() => panel.changes()))).toEqual({
      settings: { gravity: { y: -5 } },
      presets: { material: { rubber: expect.objectContaining({ restitution: 0.5, staticFriction: 0.9 }) } },
      entities: [{ name: "ball 1", collider: { group: "red team" } }],
    });
    await button(group(page, "Changes"), "TypeScript").click();
    await expect(group(page, "Changes")).toContainText('sim.configure("gravity", { y: -5 });');

    await button(page, "Code of gravity").click();
    await expect(page.getByRole("dialog")).toContainText("kg[e]");
    await expect(button(page, "Edit a copy")).toHaveCount(0);
    await page.keyboard.press("Escape");
    await page.evaluate(() => game.sim.remove("floor") ?? panel.destroy());
    await expect(page.locator("#tuning > *")).toHaveCount(0);
    expect(await page.evaluate(() => [game.sprites.size, game.sim.tick - game.steps])).toEqual([2, 0]);
  } finally {
    await server.close();
  }
});

test("a copy of classic-impulse with another formula changes the next bounce", async ({ page }) => {
  const balls = [ball("left", -0.5, { velocity: [2, 0] }), ball("right", 0.5)].map((one) => ({
    ...one,
    material: "elastic",
  }));
  await mount(page, {
    view,
    settings: weightless,
    entities: [...balls, ball("crate", 9, { collider: { shape: "box" } })],
  });
  await button(page, "Pause").click();
  await button(page, "Reset").click();
  const afterTheBounce = () =>
    page.evaluate(() => {
      const run = carom.sim.fork();
      run.step(30);
      return run.body("right").vx;
    });
  const pipeline = group(page, "Pipeline");
  await button(pipeline, "Code of impulse").click();
  await expect(page.getByRole("dialog")).toContainText("cannot be copied");
  await expect(button(page, "Edit a copy")).toHaveCount(0);
  await page.keyboard.press("Escape");

  await button(pipeline, "Classic").click();
  await expect(pipeline.getByRole("list", { name: "What classic cannot handle" })).toHaveText(/box.*crate$/);
  expect(await afterTheBounce()).toBeCloseTo(2, 6);
  await button(pipeline, "Code of classic-impulse").click();
  await button(page, "Edit a copy").click();
  const formula = page.locator(".cm-line", { hasText: "const impulse = " });
  await page.locator(".cm-scroller").evaluate((lines) => lines.scrollTo(0, lines.scrollHeight / 2.5));
  await formula.click({ clickCount: 3 });
  await page.keyboard.insertText("const impulse = (0.75 * (1 + restitution) * speed) / (inverseA + inverseB);\n");
  await button(page, "Run").click();
  await expect(page.getByRole("status").filter({ hasText: "classic-impulse is running" })).toBeVisible();
  expect(await afterTheBounce()).toBeCloseTo(1.5, 6);

  await button(page, "Reset").click();
  expect(await afterTheBounce()).toBeCloseTo(1.5, 6);
  await button(pipeline, "Exact").click();
  await expect.poll(afterTheBounce).toBeCloseTo(2, 6);
});

test("parts and joints are selected and tuned, and masks, keys and templates have controls of their own", async ({
  page,
}) => {
  const template = { mass: {}, material: "steel", collider: { radius: { random: [0.1, 0.2] } } };
  const entities = [
    ball("cart", 0, { thrust: {} }),
    { name: "foot", part: { of: "cart", x: 1 }, material: "ice", collider: { radius: 0.2 } },
    ball("tyre", -2),
    { name: "axle", wheel: { a: "tyre", at: [-2, 0] } },
    { name: "hopper", position: [0, 2], emitter: { entity: template, rate: 0 } },
  ];
  await mount(page, { view, settings: weightless, entities });
  const tune = (name, text) => type(box(selection(page), name), text);
  await page.mouse.click(...(await onScreen(page, -2, 0)));
  await tune("frequency", "4");
  expect((await entity(page, "axle")).wheel.frequency).toBe(4);

  await page.mouse.click(...(await onScreen(page, 1, 0)));
  await expect(box(selection(page), "mask")).toHaveValue("~0");
  await tune("mask", "~2");
  await expect(box(selection(page), "mask")).toHaveValue("~2");
  expect((await entity(page, "foot")).collider.mask).toBe(~2 >>> 0);

  await button(group(page, "Linked entities"), "cart").click();
  await box(selection(page), "left").focus();
  for (const key of ["ArrowLeft", "q", "Enter"]) await page.keyboard.press(key);
  expect((await entity(page, "cart")).thrust.left).toBe("ArrowLeft KeyQ");

  await page.evaluate(() => carom.select("hopper"));
  await expect(box(selection(page), "template material restitution")).toHaveValue("0.6");
  await tune("template material restitution", "0.2");
  const material = { preset: "steel", restitution: 0.2 };
  expect((await entity(page, "hopper")).emitter.entity).toEqual({ ...template, material });
});

test("in a shadow root, with inline styles forbidden, the playground has its styles and its keys", async ({ page }) => {
  await blank(page);
  await page.evaluate(
    async (scene) => {
      const policy = { httpEquiv: "Content-Security-Policy", content: "style-src 'self'" };
      document.head.append(Object.assign(document.createElement("meta"), policy));
      const { mountPlayground } = await import("/src/playground/index.ts");
      const root = document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
      (
        await mountPlayground(root, {
          scenes: { scene },
          presets: false,
          onSimulation: (sim) => (window.runs = [...(window.runs ?? []), sim]),
        })
      ).select("ball");
    },
    { view, plot: "energy", entities: [ball("ball", 0)] },
  );
  await expect(page.locator(".carom-panel")).toHaveCSS("width", "300px");
  await expect(page.locator(".tp-lblv").first()).toHaveCSS("display", "flex");
  await expect(page.locator(".u-wrap")).toHaveCSS("position", "relative");
  await box(selection(page), "mass kg").fill("");
  await page.keyboard.type("2r");
  for (const key of ["Backspace", "Enter", "Space", "r"]) await page.keyboard.press(key);
  await expect(button(page, "Play")).toBeVisible();
  expect((await entity(page, "ball")).mass.kg).toBe(2);
  expect(await page.evaluate(() => runs.map((sim) => sim === carom.sim))).toEqual([false, true]);
  await button(page, "Plugin editor").click();
  await expect(page.locator(".cm-editor")).toHaveCSS("display", "flex");
});

test("an entity is renamed, its dormant values are shown, and an emitted ball leads to its template", async ({
  page,
}) => {
  const hopper = { name: "hopper", position: [0, 2], emitter: { entity: ball(undefined, 0), rate: 60, count: 1 } };
  await mount(page, { view, settings: weightless, entities: [ball("cork", 0), hopper] });
  await page.evaluate(() => {
    const { entities, settings } = app.document.scene;
    app.open({
      settings: { ...settings, tide: { level: 2 } },
      entities: [{ ...entities[0], floats: { lift: 3 } }, entities[1]],
    });
    carom.select("cork");
  });
  const dormant = (section) => section.getByRole("list", { name: "Dormant values" });
  await expect(dormant(group(page, "World"))).toContainText(/tide.*2/);
  await button(selection(page), "Rename").click();
  await page.keyboard.type("buoy\n");
  await expect(selection(page).getByLabel("Entity", { exact: true })).toHaveValue("buoy");
  await expect(dormant(selection(page))).toContainText(/floats.*3/);
  await dormant(selection(page)).getByRole("button").click();
  await expect(dormant(selection(page))).toHaveCount(0);

  await page.waitForFunction(() => carom.sim.toScene().entities.length === 3);
  await page.evaluate(() => carom.select(carom.sim.toScene().entities[2].name));
  await button(selection(page), "Tune its template").click();
  await expect(selection(page).getByLabel("Entity", { exact: true })).toHaveValue("hopper");
});

test("classic says in view what it cannot handle, and a lone panel keeps its height beside a playground", async ({
  page,
}) => {
  await mount(page, { view, entities: [ball("bob", 0), { name: "string", rod: { a: "bob", anchorB: [0, 1] } }] });
  await button(page, "Classic").evaluate((choice) => choice.scrollIntoView({ block: "end" }));
  await button(page, "Classic").click();
  await expect(button(page.getByLabel("What classic cannot handle"), "string")).toBeInViewport();

  const height = await page.evaluate(async () => {
    const { mountPanel } = await import("/src/panel/index.ts");
    const side = document.body.appendChild(document.createElement("div"));
    mountPanel(side, carom.sim);
    return side.offsetHeight;
  });
  expect(height).toBeGreaterThan(300);
});
