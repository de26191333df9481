// Fitting and zooming. The scene stays fitted through resizes until the user moves the camera.

import { around } from "../../../systems/render/bounds.ts";
import { inspect } from "../../core/inspect.ts";
import { Position } from "../../index.ts";
import { framing } from "../../view/framing.ts";
import { el, setText } from "../dom.ts";
import type { Session } from "../session.ts";
import { gridStep } from "./grid.ts";

const PADDING = 6;
/** How far a followed entity may stray from the middle, as shares of the stage's width and height. */
const LEEWAY = { x: 0.06, y: 0.15 };
const LENGTH_UNITS = [
  [1000, "km"],
  [1, "m"],
  [0.01, "cm"],
  [0, "mm"],
] as const;

function lengthText(metres: number): string {
  const [size, unit] = LENGTH_UNITS.find(([least]) => metres >= least * 0.99) ?? [1, "m"];
  return `${Number((metres / (size || 0.001)).toPrecision(1))} ${unit}`;
}

/** Returns the function that fits the scene to the stage. */
export function installCameraControls(app: Session): () => void {
  const { camera, signal } = app;
  const { stage, canvas } = app.layout;
  let bounds = framing(app.sim);
  let fitted = "";
  let followedTick = Number.NaN;
  const pose = () => `${camera.pixelsPerMetre} ${camera.originX} ${camera.originY}`;
  const area = () => {
    const { left, top, width, height } = stage.getBoundingClientRect();
    const page = canvas.getBoundingClientRect();
    const x = left - page.left + PADDING;
    return { x, y: top - page.top + PADDING, width: width - 2 * PADDING, height: height - 2 * PADDING };
  };
  const refit = () => {
    camera.fit(bounds, area());
    fitted = pose();
    followedTick = Number.NaN;
  };
  const fit = () => {
    // The scene's view grows with what is built, and the run's does not.
    const { view } = app.document.scene;
    bounds = view ? around(view) : framing(app.sim);
    refit();
  };
  /** A panel that opens must not cover the body that it was opened for. */
  const keepSelectionInView = () => {
    const [name] = app.selection;
    const at = name !== undefined && inspect(app.sim).world.indexOf(name) >= 0 && app.sim.get(name, Position);
    if (!at) return;
    const { x, y, width, height } = area();
    const point = camera.toScreen(at.x, at.y);
    if (point.y > y + height || point.x > x + width) camera.pan(x + width / 2 - point.x, y + height / 2 - point.y);
  };
  /** While time stands still the camera is the user's, to look around and to build. */
  const follow = () => {
    const { follow: name } = inspect(app.sim).notes;
    const { drawn } = app;
    if (name === undefined || !drawn?.exists(name) || (!app.playing && drawn.tick === followedTick)) return;
    followedTick = app.playing ? Number.NaN : drawn.tick;
    const { x, y, width, height } = area();
    const at = drawn.body(name);
    const point = camera.toScreen(at.x, at.y);
    const beyond = (offset: number, leeway: number) => offset - Math.max(-leeway, Math.min(leeway, offset));
    const wasFitted = pose() === fitted;
    camera.pan(beyond(x + width / 2 - point.x, LEEWAY.x * width), beyond(y + height / 2 - point.y, LEEWAY.y * height));
    if (wasFitted) fitted = pose();
  };
  app.on("posed", follow);
  // A readout that wraps resizes the stage, and must not move the scene from under a finger.
  let pressed = false;
  let resized = false;
  const adapt = () => {
    if (pressed || !resized) return;
    resized = false;
    if (pose() === fitted) refit();
    else keepSelectionInView();
  };
  canvas.addEventListener("pointerdown", () => {
    pressed = true;
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, () => {
      pressed = false;
      adapt();
    });
  }
  const observer = new ResizeObserver(() => {
    resized = true;
    adapt();
  });
  observer.observe(stage);
  signal.addEventListener("abort", () => observer.disconnect());
  app.on("opened", fit);

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a trackpad arrives as a wheel with Ctrl, in much smaller steps.
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 6 : 1);
      camera.zoom(Math.exp(-0.0015 * Math.max(-200, Math.min(200, pixels))), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
  const zoom = (factor: number) => {
    const { x, y, width, height } = area();
    camera.zoom(factor, x + width / 2, y + height / 2);
  };
  const pan = ({ code }: KeyboardEvent) =>
    camera.pan(
      40 * (Number(code === "ArrowLeft") - Number(code === "ArrowRight")),
      40 * (Number(code === "ArrowUp") - Number(code === "ArrowDown")),
    );
  app.shortcut({ keys: ["KeyF"], label: "Fit the scene", run: fit });
  app.shortcut({ keys: ["Equal"], label: "Zoom in", run: () => zoom(1.25) });
  app.shortcut({ keys: ["Minus"], label: "Zoom out", run: () => zoom(0.8) });
  app.shortcut({
    keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    label: "Pan, when paused",
    run: (event) => !app.playing && pan(event),
  });

  const scale = stage.appendChild(el("div", { class: "carom-scale", "aria-hidden": "true" }));
  app.on("frame", () => {
    const step = gridStep(1 / camera.pixelsPerMetre);
    scale.hidden = !app.shown.grid;
    scale.style.width = `${Math.round(step * camera.pixelsPerMetre)}px`;
    setText(scale, lengthText(step));
  });
  return fit;
}
