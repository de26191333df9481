// One frame: the ticks that are due, then the drawing.
import { inspect } from "../core/inspect.ts";
import { Blend } from "../view/blend.ts";
import type { Screen } from "../view/screen.ts";
import type { Session } from "./session.ts";
import { drawGrid } from "./stage/grid.ts";
import { drawSelection } from "./stage/selection.ts";

const REFRESH_MS = 100;
/** While a scene with more bodies than CROWD plays, the text gives way to it. */
const CROWDED_REFRESH_MS = 250;
const CROWD = 2000;
/** A paused page draws every frame for this long after it is touched, and then only on a refresh. */
const LIVELY_MS = 1000;

export function startLoop(app: Session, screen: Screen): void {
  const { clock, root, signal } = app;
  const blend = new Blend();
  let refreshed = -Infinity;
  let touched = 0;
  const touch = () => {
    touched = performance.now();
  };
  for (const type of ["pointermove", "pointerdown", "keydown", "wheel", "resize"]) {
    addEventListener(type, touch, { signal, passive: true, capture: true });
  }
  for (const type of ["playing", "edited", "restarted"] as const) app.on(type, touch);

  let knownTick = app.sim.tick;
  for (const type of ["tick", "restarted"] as const) {
    app.on(type, () => {
      knownTick = app.sim.tick;
      touch();
    });
  }

  const draw = () => {
    const inside = inspect(app.sim);
    const world = blend.at(inside.world, app.playing ? clock.fraction : 1);
    app.drawn = world;
    app.emit("posed");
    screen.show(app.camera, root.clientWidth, root.clientHeight, (pen) => {
      if (app.shown.grid) drawGrid(pen);
      app.guard(() => inside.draw(pen, world));
      drawSelection(world, pen, app.selection);
      app.emit("draw", pen);
    });
  };

  function frame(now: number): void {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    // A step made from the console is news to the timeline and the plot.
    if (app.sim.tick !== knownTick) {
      app.timeline.seek(app.sim.tick);
      app.emit("tick");
    }
    if (app.playing) clock.advance(now, () => app.step());
    else clock.pause();
    app.emit("frame");
    const crowded = app.playing && inspect(app.sim).world.extent > CROWD;
    const due = now - refreshed >= (crowded ? CROWDED_REFRESH_MS : REFRESH_MS);
    if (app.playing || due || now - touched < LIVELY_MS) draw();
    if (!due) return;
    refreshed = now;
    app.select(app.selection);
    app.emit("refresh");
  }
  requestAnimationFrame(frame);
}
