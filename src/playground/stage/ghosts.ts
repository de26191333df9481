// Paths that have not happened yet: the plugins' previews, and what follows from the change being made.
import { drawPaths } from "../../lab/draw-paths.ts";
import { Previews, WhatIf } from "../../lab/forecasts.ts";
import type { Session } from "../session.ts";

/** Prediction is spread over frames, and takes no more than this from each. */
const BUDGET_MS = 5;

export function installGhosts(app: Session): void {
  let previews = new Previews(app.sim);
  let whatIf = new WhatIf(app.sim);
  let markedAt = 0;
  const wanted = () => app.shown.whatIf && (!app.playing || app.tuning);

  app.on("restarted", () => {
    previews = new Previews(app.sim);
    whatIf = new WhatIf(app.sim);
  });
  app.on("tuning", () => {
    if (!app.shown.whatIf) return;
    whatIf.markBefore();
    markedAt = app.sim.tick;
  });
  app.on("frame", () => {
    app.guard(() => previews.update(BUDGET_MS));
    // Paths from before a change mean nothing once the run has left the moment that they start from.
    if (!app.tuning && app.sim.tick !== markedAt && whatIf.before.length > 0) whatIf.clear();
    if (wanted()) app.guard(() => whatIf.update(BUDGET_MS));
  });
  app.on("draw", (pen) => {
    if (wanted()) {
      drawPaths(pen, app.sim, whatIf.before, { faded: true });
      drawPaths(pen, app.sim, whatIf.paths);
    }
    drawPaths(pen, app.sim, previews.paths);
  });
}
