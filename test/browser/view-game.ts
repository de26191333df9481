// Runs in the browser: a user's own Pixi application with a simulation in it.
import { AlphaFilter, Application } from "pixi.js";
import { createSimulation } from "../../src/index.ts";
import { createView } from "../../src/view/index.ts";

function pixelOf(app, x, y) {
  app.render();
  const copy = new OffscreenCanvas(300, 200).getContext("2d");
  copy.drawImage(app.canvas, 0, 0);
  const [red, green, blue] = copy.getImageData(x, y, 1, 1).data;
  return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`;
}

export async function drawInPixels(preference) {
  const app = new Application();
  await app.init({ width: 300, height: 200, preference: [preference], autoStart: false });
  const notched = "0,0 60,0 60,20 20,20 20,60 0,60".split(" ").map((point) => point.split(",").map(Number));
  const sim = createSimulation({
    settings: { gravity: { y: 0 } },
    entities: [
      {
        name: "ball",
        position: { x: 20, y: 30 },
        velocity: { x: 6000 },
        collider: { radius: 15 },
        appearance: { color: "red" },
      },
      { position: { x: 200, y: 100 }, collider: { shape: "polygon", points: notched } },
    ],
  });
  const view = createView(app, sim, { pixelsPerMetre: 1, yDown: true });
  const colorAt = (fraction, x, y) => {
    view.draw(fraction);
    return pixelOf(app, x, y);
  };
  view.draw();
  sim.step();
  const seen = {
    renderer: app.renderer.name,
    ballHalfATickAgo: colorAt(0.5, 65, 30),
    whereItWillBe: colorAt(0.5, 115, 30),
    ball: colorAt(1, 115, 30),
    inTheNotch: colorAt(1, 230, 130),
    onTheArm: colorAt(1, 250, 110),
    picked: [view.pick(120, 30), view.pick(120, 170)],
  };
  view.destroy();
  app.render();
  return seen;
}

/** A white ball 30 pixels above the bottom left, seen through what Pixi can do to any container. */
export async function restyle(preference) {
  const app = new Application();
  await app.init({ width: 100, height: 100, preference: [preference], autoStart: false });
  const ball = { position: [30, 30], velocity: {}, collider: { radius: 15 }, appearance: { color: "white" } };
  const view = createView(app, createSimulation({ entities: [ball] }), { pixelsPerMetre: 1 });
  const colorAt = (x, y) => {
    view.draw();
    return pixelOf(app, x, y);
  };
  view.container.tint = 0xffff00;
  app.stage.tint = 0x00ffff;
  const tinted = colorAt(22, 70);
  app.renderer.resize(100, 200);
  const resized = [colorAt(22, 70), colorAt(22, 170)];
  if (preference !== "canvas") view.container.filters = [new AlphaFilter({ alpha: 1 })];
  const filtered = colorAt(22, 170);
  view.sim = createSimulation({ yDown: true, entities: [ball] });
  const yDown = colorAt(22, 30);
  view.destroy();
  app.render();
  return { tinted, resized, filtered, yDown };
}

/** How many pixels of a red label lie left and right of its point, at a resolution that is no whole number. */
export async function countLabel(preference) {
  const app = new Application();
  await app.init({ width: 100, height: 100, resolution: 1.1, preference: [preference], autoStart: false });
  const run = (_, { pen }) => pen.text(50, 50, "HHH", { color: "#ff0000", size: 20, align: "left" });
  const plugins = [{ name: "sign", systems: [{ phase: "draw", run }] }];
  createView(app, createSimulation({}, { plugins }), { pixelsPerMetre: 1 }).draw();
  app.render();
  const copy = new OffscreenCanvas(110, 110).getContext("2d");
  copy.drawImage(app.canvas, 0, 0);
  const redFrom = (x) => copy.getImageData(x, 40, 55, 30).data.filter((level, i) => i % 4 === 0 && level > 128).length;
  return { left: redFrom(0), right: redFrom(55) };
}

export async function showAndDestroy(preference) {
  const app = new Application();
  await app.init({ preference, width: 300, height: 200, autoStart: false });
  const view = createView(app, createSimulation({ entities: [{ position: [1, 1], collider: { radius: 0.3 } }] }));
  view.draw();
  app.render();
  view.destroy();
  app.render();
  return { renderer: app.renderer.name, left: app.stage.children.length };
}
