import { expect } from "@playwright/test";
import { card, click, drag, fill, names, newScene, saved, settled, tool } from "./building.ts";
import { button, entity, onScreen, open, test, tick } from "./page.ts";

test("draws every shape and joint on the grid", async ({ page }) => {
  await newScene(page);
  await fill(page, { Grid: 0.1 });
  const drags = {
    Circle: [
      [-3, 3],
      [-2.52, 3],
    ],
    Box: [
      [-1.02, 2.51],
      [0, 3.49],
    ],
    Segment: [
      [2, 1],
      [4, 1],
    ],
    Plane: [
      [-4.5, 4],
      [-4.5, 2],
    ],
  };
  for (const [shape, [from, to]] of Object.entries(drags)) {
    await tool(page, shape);
    await drag(page, from, to);
  }
  await tool(page, "Polygon");
  for (const [x, y] of [
    [1, 3],
    [2.5, 3],
    [1, 4.5],
    [1, 3],
  ])
    await click(page, x, y);
  await tool(page, "Chain");
  for (const [x, y] of [
    [-4, 1],
    [-3, 0.5],
    [-2, 1.5],
  ])
    await click(page, x, y);
  await page.keyboard.press("Enter");
  const joints = {
    Rod: [
      [-3, 3],
      [-3, 5],
    ],
    Rope: [
      [-0.5, 5],
      [-0.5, 3],
    ],
    Spring: [
      [-3, 3],
      [-0.5, 3],
    ],
    Slider: [
      [1.5, 3.5],
      [3.5, 3.5],
    ],
    Hinge: [
      [-0.8, 2.7],
      [-0.8, 2.7],
    ],
    Weld: [
      [1.2, 4],
      [1.2, 4],
    ],
  };
  for (const [joint, [from, to]] of Object.entries(joints)) {
    await tool(page, joint);
    await drag(page, from, to);
  }
  expect((await saved(page)).entities).toMatchObject([
    { name: "floor" },
    { name: "ball", position: { x: -3, y: 3 }, collider: { radius: 0.5 }, material: "rubber", mass: {} },
    { name: "box", position: { x: -0.5, y: 3 }, collider: { shape: "box" } },
    { name: "segment", position: { x: 3, y: 1 }, collider: { from: [-1, 0], to: [1, 0] } },
    { name: "plane", position: { x: -4.5, angle: expect.closeTo(-Math.PI / 2, 9) } },
    {
      name: "polygon",
      position: { x: 1.5, y: 3.5 },
      collider: {
        points: [
          [-0.5, -0.5],
          [1, -0.5],
          [-0.5, 1],
        ],
      },
    },
    {
      name: "chain",
      collider: {
        points: [
          [-1, 0],
          [0, -0.5],
          [1, 0.5],
        ],
      },
    },
    { rod: { a: "ball", anchorB: [-3, 5], length: 2 } },
    { rope: { a: "box", anchorB: [-0.5, 5], length: 2 } },
    { spring: { a: "ball", b: "box", length: 2.5 } },
    { slider: { a: "polygon", anchorB: [1.5, 3.5] } },
    { hinge: { a: "box", anchorA: [-0.3, -0.3], anchorB: [-0.8, 2.7] } },
    { weld: { a: "polygon", anchorB: [1.2, 4] } },
  ]);
});

test("moves, resizes and turns, with one undo step for each drag", async ({ page }) => {
  await newScene(page);
  await fill(page, { Grid: 0.1 });
  await tool(page, "Box");
  await drag(page, [0, 0], [1, 1]);
  await tool(page, "Move");
  const states = [await entity(page, "box")];
  const expectNext = async (expected: object) => {
    states.push(await entity(page, "box"));
    expect(states.at(-1)).toMatchObject(expected);
  };
  await drag(page, [0.5, 0.5], [2.52, 1.49]);
  await expectNext({ position: { x: 2.5, y: 1.5 } });
  await drag(page, [3, 2], [4, 3]);
  await expectNext({ position: { x: 3, y: 2 }, collider: { width: 2, height: 2 } });
  const [x, top] = await onScreen(page, 3, 3);
  await page.mouse.move(x, top - 26);
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, 2, 3.01)), { steps: 3 });
  await page.mouse.up();
  await expectNext({ position: { angle: expect.closeTo(Math.PI / 4, 9) } });

  await page.mouse.move(...(await onScreen(page, 3, 2)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, -2, 2)), { steps: 2 });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  for (const state of states.toReversed()) {
    expect(await entity(page, "box")).toEqual(state);
    await page.keyboard.press("Control+z");
  }
  expect(await names(page)).toEqual(["floor"]);
  for (const _ of states) await button(page, "Redo").click();
  expect(await entity(page, "box")).toEqual(states.at(-1));
});

test("a typed angle turns a hinged body about its hinge", async ({ page }) => {
  await newScene(page);
  await tool(page, "Box");
  await drag(page, [0, 2], [2, 2.4]);
  await tool(page, "Hinge");
  await click(page, 0.2, 2.2);
  await tool(page, "Move");
  await click(page, 1.5, 2.2);
  await fill(page, { "Angle °": 90, Height: 0.2 });
  expect(await entity(page, "box")).toMatchObject({ position: { x: 0.2, y: 3 }, collider: { width: 2, height: 0.2 } });
  expect((await entity(page, "hinge")).hinge.anchorB).toEqual([0.2, 2.2]);
});

test("builds a pendulum with the keyboard alone", async ({ page }) => {
  await open(page, "three-balls");
  const { keyboard } = page;
  const tabTo = async (name: string, role: "button" | "spinbutton" = "button") => {
    const target = (role === "button" ? page : card(page)).getByRole(role, { name, exact: true });
    for (let n = 0; n < 80 && !(await target.evaluate((element) => element === document.activeElement)); n++)
      await keyboard.press("Tab");
    await expect(target).toBeFocused();
  };
  const enter = async (...values: number[]) => {
    for (const [i, value] of values.entries()) {
      await keyboard.type(String(value));
      await keyboard.press(i < values.length - 1 ? "Tab" : "Enter");
    }
  };
  await keyboard.press("b");
  await expect(card(page)).toBeVisible();
  expect(await tick(page)).toBe(0);
  await button(page, "Build").focus();
  await tabTo("Circle");
  await keyboard.press("Enter");
  await tabTo("x", "spinbutton");
  await enter(4, 2, 0.25);
  expect(await entity(page, "ball")).toMatchObject({ position: { x: 4, y: 2 }, collider: { radius: 0.25 } });
  await button(page, "Rod").press("Enter");
  await tabTo("World x", "spinbutton");
  await enter(4, 3);
  expect(await entity(page, "rod")).toMatchObject({ rod: { a: "ball", length: 1 } });

  await fill(page, { Grid: 0.5 });
  await keyboard.press("Shift+N");
  await keyboard.press("ArrowDown");
  await keyboard.press("Shift+E");
  expect(await entity(page, "ball")).toMatchObject({ position: { y: 1.5 }, collider: { radius: 0.3125 } });
  await keyboard.press("Control+d");
  expect(await entity(page, "rod 2")).toMatchObject({ rod: { a: "ball 2", length: 1.5 } });
  await keyboard.press("Delete");
  expect((await names(page)).slice(-2)).toEqual(["ball", "rod"]);
  await keyboard.press("Space");
  await expect(card(page)).toBeHidden();
});

test("says why a shape or joint is refused, and adds nothing", async ({ page }) => {
  await newScene(page);
  await tool(page, "Polygon");
  for (const [x, y] of [
    [0, 1],
    [1, 2],
    [1, 1],
    [0, 2.5],
    [0, 2.5],
  ])
    await click(page, x, y);
  await expect(page.getByRole("alert")).toContainText("does not cross itself");
  await tool(page, "Hinge");
  await click(page, 2, 2);
  await expect(page.getByRole("alert")).toContainText("A hinge needs a moving body");
  await tool(page, "Circle");
  await fill(page, { Radius: -1 });
  await button(page, "Add circle").click();
  await expect(page.getByRole("alert")).toContainText("radius");
  expect(await names(page)).toEqual(["floor"]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("every tool is on screen, and a tap adds a shape", async ({ page }) => {
    await open(page, "three-balls");
    await button(page, "Build").tap();
    await button(page, "Box").tap();
    for (const each of await page.getByRole("group", { name: "Building tools" }).getByRole("button").all()) {
      await expect(each).toBeInViewport({ ratio: 1 });
    }
    await settled(page);
    await page.touchscreen.tap(...(await onScreen(page, 4, 2)));
    expect(await names(page)).toContain("box");
    await button(page, "Plugin editor").tap();
    for (const name of ["Run", "Download", "Close the editor"])
      await expect(button(page, name)).toBeInViewport({ ratio: 1 });
  });
});
