import { definePlugin } from "../api/plugin.ts";
import { drawMovers, drawScenery } from "./render/bodies.ts";
import { drawFlashes } from "./render/flashes.ts";
import { drawJoints } from "./render/joints.ts";
import { drawLabels } from "./render/labels.ts";
import { looksOf } from "./render/palette.ts";
import { drawTrails } from "./render/trails.ts";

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
