import { drawMovers, drawScenery } from "./drawing/bodies.ts";
import { drawFlashes } from "./drawing/flashes.ts";
import { drawJoints } from "./drawing/joints.ts";
import { drawLabels } from "./drawing/labels.ts";
import { looksOf } from "./drawing/palette.ts";
import { drawTrails } from "./drawing/trails.ts";
import { definePlugin } from "./plugin.ts";

export const render = definePlugin({
  name: "render",
  doc: "Draws shapes, joints, trails and labels.",
  params: { flashes: { default: true, doc: "Shows a flash where an impact loses energy." } },
  systems: [
    {
      phase: "draw",
      run(world, { pen, params }) {
        const looks = looksOf(world);
        drawScenery(world, pen, looks);
        drawTrails(world, pen, looks);
        drawMovers(world, pen, looks);
        drawJoints(world, pen, looks);
        if (params.flashes) drawFlashes(world, pen);
        drawLabels(world, pen, looks);
      },
    },
  ],
});
