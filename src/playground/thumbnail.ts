import { inspect } from "../core/inspect.ts";
import { createSimulation, Mass, type Scene } from "../index.ts";
import { Camera } from "../view/camera.ts";
import { CanvasSurface } from "../view/canvas-surface.ts";
import { framing } from "../view/framing.ts";
import { ScreenPen } from "../view/screen-pen.ts";
import type { App } from "./app.ts";

/** Drawn larger than it is shown, so that lines and marks come out fine. */
const WIDTH = 192;
const HEIGHT = 136;
/** Long enough for a first bounce and its trail. */
const TICKS = 80;
/** A crowd runs for fewer ticks, so that no picture costs more than this many steps of one body. */
const MAX_WORK = 20_000;
const SLICE_MS = 4;

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

/** Draws the scene as it starts. The function that it returns runs it for a moment, a slice to a frame, and draws again. */
export function paintThumbnail(
  { plugins, signal }: App,
  canvas: HTMLCanvasElement,
  scene: Scene,
  yDown: boolean,
): () => Promise<void> {
  const sim = createSimulation(scene, { plugins });
  const camera = Object.assign(new Camera(), { yDown: inspect(sim).notes.yDown ?? yDown });
  camera.fit(framing(sim), { x: 4, y: 4, width: WIDTH - 8, height: HEIGHT - 8 });
  const paint = () => {
    const pen = new ScreenPen(new CanvasSurface(canvas));
    pen.begin(camera, WIDTH, HEIGHT);
    inspect(sim).draw(pen);
    canvas.dataset.painted = "";
  };
  paint();
  return async () => {
    const ticks = Math.min(TICKS, Math.floor(MAX_WORK / inspect(sim).world.query(Mass).length));
    while (sim.tick < ticks && !signal.aborted) {
      await nextFrame();
      const began = performance.now();
      do sim.step();
      while (sim.tick < ticks && performance.now() - began < SLICE_MS);
    }
    paint();
  };
}
