// The loop that most tutorials teach: the first three classic stages, run as one system.

import { definePlugin } from "../../api/plugin.ts";
import { classicCollision, classicImpulse, classicIntegrate } from "../classic/index.ts";

const stages = [classicIntegrate, classicCollision, classicImpulse].flatMap(({ systems = [] }) => systems);

export default definePlugin({
  name: "euler",
  doc: "The classroom loop, for balls among planes, segments and static boxes. It has no friction or joints.",
  replaces: ["integrate", "collision", "impulse"],
  systems: [
    {
      phase: "motion",
      run(world, context) {
        for (const stage of stages) if (stage.phase === "motion") stage.run(world, context);
      },
    },
  ],
});
