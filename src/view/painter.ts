import { CanvasSource, Container, type Renderer, Sprite, Texture } from "pixi.js";
import type { Pen } from "../../api/pen.ts";
import type { Camera } from "./camera.ts";
import { CanvasSurface } from "./canvas-surface.ts";
import { Labels } from "./labels.ts";
import { MeshSurface } from "./mesh-surface.ts";
import { type Readout, ScreenPen } from "./screen-pen.ts";

/** Any renderer but WebGL would silently draw nothing for the mesh, so it gets a sprite of a 2D canvas. */
class SpriteSurface extends CanvasSurface {
  readonly display: Sprite;
  private readonly source: CanvasSource;
  private readonly renderer: Renderer;

  constructor(renderer: Renderer) {
    super(document.createElement("canvas"));
    this.renderer = renderer;
    this.source = new CanvasSource({ resource: this.canvas, transparent: true });
    this.display = new Sprite({ texture: new Texture({ source: this.source, dynamic: true }), eventMode: "none" });
    // WebGPU keeps a texture in its cached bind groups, and warns if it is destroyed. Unloading frees its memory.
    this.display.once("destroyed", () => {
      this.source.resize(1, 1, 1);
      this.source.unload();
    });
  }

  override begin(width: number, height: number): void {
    this.density = this.renderer.resolution;
    this.source.resize(width, height, this.density);
    super.begin(width, height);
  }

  override end(): void {
    // Pixi's canvas renderer keeps a tinted copy, which an update alone would leave on the screen.
    if (this.renderer.name === "canvas") this.source.unload();
    this.source.update();
  }
}

/** A Pixi container that shows whatever was last drawn with its Pen. */
export class Painter {
  readonly container = new Container();
  private readonly renderer: Renderer;
  private readonly surface: MeshSurface | SpriteSurface;
  private readonly labels = new Labels();
  private readonly pen: ScreenPen;

  constructor(renderer: Renderer) {
    this.renderer = renderer;
    this.surface = renderer.name === "webgl" ? new MeshSurface(renderer) : new SpriteSurface(renderer);
    this.pen = new ScreenPen(this.surface);
    // Pixi would measure the mesh by its marks' centres, and a filter would cut off the rest.
    this.container.boundsArea = renderer.screen;
    this.container.addChild(this.surface.display, this.labels.display);
  }

  get readouts(): readonly Readout[] {
    return this.pen.readouts;
  }

  /** Equal for pictures that are the same, or undefined if that is not known. */
  fingerprint(): string | undefined {
    const marks = this.surface instanceof MeshSurface ? this.surface.fingerprint() : undefined;
    return marks === undefined ? undefined : JSON.stringify([marks, this.pen.labels]);
  }

  paint(camera: Camera, draw: (pen: Pen) => void): void {
    this.pen.begin(camera, this.renderer.screen.width, this.renderer.screen.height);
    try {
      draw(this.pen);
    } finally {
      this.surface.end();
      this.labels.show(this.pen.labels, this.renderer.resolution);
    }
  }
}
