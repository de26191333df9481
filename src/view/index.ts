// carom/view: draws a simulation in your own Pixi application.
import type { Application, Container } from "pixi.js";
import type { Simulation } from "../core/api.ts";
import { inspect } from "../core/inspect.ts";
import { CaromError } from "../scene/error.ts";
import { Blend } from "./blend.ts";
import { Camera } from "./camera.ts";
import { framing } from "./framing.ts";
import { Painter } from "./painter.ts";
import { pick } from "./pick.ts";
import type { Readout } from "./screen-pen.ts";

export type { Camera, Readout };

export interface ViewOptions {
  /** 100 by default. 1 suits a world that is measured in pixels. */
  readonly pixelsPerMetre?: number;
  /** Whether y points down, from the top left corner. By default, as the scene's `yDown` says. */
  readonly yDown?: boolean;
}

export interface View {
  /** What is drawn. Set it to show another simulation. */
  sim: Simulation;
  /** Already on the application's stage. Move the camera, not this. */
  readonly container: Container;
  readonly camera: Camera;
  /** What the draw systems last gave to `pen.readout`. */
  readonly readouts: readonly Readout[];
  /** Runs the draw phase. A `fraction` below 1 shows the bodies that far through the last tick. */
  draw(fraction?: number): void;
  /** Fits the scene's `view`, or all of its bodies, to the screen. */
  fit(): void;
  /** The name of the entity at a point on the screen. */
  pick(x: number, y: number): string | undefined;
  destroy(): void;
}

export function createView(
  app: Pick<Application, "renderer" | "stage">,
  sim: Simulation,
  options: ViewOptions = {},
): View {
  const { pixelsPerMetre = 100 } = options;
  if (!app?.renderer) throw new CaromError("expected a Pixi application after `await app.init()`");
  if (!(pixelsPerMetre > 0 && Number.isFinite(pixelsPerMetre))) {
    throw new CaromError(`pixelsPerMetre: expected a number above 0, got ${pixelsPerMetre}`);
  }
  const isDown = (shown: Simulation) => {
    const { notes } = inspect(shown);
    return options.yDown ?? notes.yDown ?? false;
  };
  const yDown = isDown(sim);
  const { renderer } = app;
  const camera = Object.assign(new Camera(), { pixelsPerMetre, yDown, originY: yDown ? 0 : renderer.screen.height });
  const painter = new Painter(renderer);
  const blend = new Blend();
  let current = sim;
  let { height } = renderer.screen;
  // With y up, the picture keeps to the bottom of the screen.
  const onResize = () => {
    if (!camera.yDown) camera.pan(0, renderer.screen.height - height);
    height = renderer.screen.height;
  };
  renderer.on("resize", onResize);
  painter.container.once("destroyed", () => renderer.off("resize", onResize));
  const view: View = {
    get sim() {
      return current;
    },
    set sim(next) {
      if (isDown(next) !== isDown(current))
        Object.assign(camera, { yDown: isDown(next), originY: height - camera.originY });
      current = next;
    },
    camera,
    container: app.stage.addChild(painter.container),
    get readouts() {
      return painter.readouts;
    },
    draw(fraction = 1) {
      const inside = inspect(view.sim);
      painter.paint(camera, (pen) => inside.draw(pen, blend.at(inside.world, fraction)));
    },
    fit() {
      onResize();
      camera.fit(framing(view.sim), renderer.screen);
    },
    pick(screenX, screenY) {
      const { x, y } = camera.toWorld(screenX, screenY);
      return pick(inspect(view.sim).world, x, y, 1 / camera.pixelsPerMetre);
    },
    destroy: () => painter.container.destroy({ children: true }),
  };
  return view;
}
