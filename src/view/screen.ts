// Despite its name, this is what lets Pixi run where a Content Security Policy forbids eval.
import "pixi.js/unsafe-eval";
import { autoDetectRenderer, type Renderer } from "pixi.js";
import type { Pen } from "../../api/pen.ts";
import { BACKGROUND } from "../../systems/render/palette.ts";
import type { Camera } from "./camera.ts";
import { Painter } from "./painter.ts";

/** A canvas with a renderer of its own, for a page that has no other use for Pixi. */
export class Screen {
  readonly painter: Painter;
  private readonly renderer: Renderer;
  private shown: string | undefined;
  /** As it was asked for. The renderer rounds its own to whole device pixels. */
  private size = "";

  private constructor(renderer: Renderer) {
    this.renderer = renderer;
    this.painter = new Painter(renderer);
    renderer.canvas.addEventListener?.("webglcontextrestored", () => {
      this.shown = undefined;
    });
  }

  static async on(canvas: HTMLCanvasElement): Promise<Screen> {
    // The shader smooths its own edges, and Pixi's events and filters would only add to the download.
    const lean = { antialias: false, skipExtensionImports: true };
    const renderer = await autoDetectRenderer({
      ...lean,
      canvas,
      background: BACKGROUND,
      preference: ["webgl", "canvas"],
    });
    canvas.dataset.renderer = renderer.name;
    return new Screen(renderer);
  }

  show(camera: Camera, width: number, height: number, draw: (pen: Pen) => void): void {
    const { renderer, painter } = this;
    if (width < 1 || height < 1) return;
    const density = Math.min(2, devicePixelRatio);
    const size = `${width} ${height} ${density}`;
    if (size !== this.size) {
      this.size = size;
      renderer.resize(width, height, density);
      this.shown = undefined;
    }
    painter.paint(camera, draw);
    // A scene that is paused or asleep should leave the GPU and the battery alone.
    const picture = painter.fingerprint();
    if (picture === undefined || picture !== this.shown) renderer.render(painter.container);
    this.shown = picture;
  }

  destroy(): void {
    this.painter.container.destroy({ children: true });
    this.renderer.destroy();
  }
}
