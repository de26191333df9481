// The bundled plugins. Each comes on when a scene mentions it, and uses only what a user's plugin can.
import type { Plugin } from "../../api/plugin.ts";
import { basket } from "../games/basket.ts";
import { bodyCount } from "../games/body-count.ts";
import { bounces } from "../games/bounces.ts";
import { chase } from "../games/chase.ts";
import { dropper } from "../games/dropper.ts";
import { gyration } from "../games/gyration.ts";
import { histogram } from "../games/histogram.ts";
import { launcher } from "../games/launcher.ts";
import { paddle } from "../games/paddle.ts";
import { parabola } from "../games/parabola.ts";
import { placer } from "../games/placer.ts";
import { racer } from "../games/racer.ts";
import { respawn } from "../games/respawn.ts";
import { score } from "../games/score.ts";
import { specimen } from "../games/specimen.ts";
import { stir } from "../games/stir.ts";
import { stopwatch } from "../games/stopwatch.ts";
import { table } from "../games/table.ts";
import { arcadeFriction } from "./arcade-friction.ts";
import { bumper } from "./bumper.ts";
import { checkpoint } from "./checkpoint.ts";
import { conveyor } from "./conveyor.ts";
import { drain } from "./drain.ts";
import { emitter } from "./emitter.ts";
import { euler } from "./euler.ts";
import { gravitation } from "./gravitation.ts";
import { magnet } from "./magnet.ts";
import { oneWay } from "./one-way.ts";
import { sparks } from "./sparks.ts";
import { wind } from "./wind.ts";

/** In running order: `table` comes after the forces that it opposes, and each rule after those whose events it reads. */
export const extras: Plugin[] = [
  wind,
  magnet,
  gravitation,
  stir,
  table,
  bumper,
  conveyor,
  oneWay,
  arcadeFriction,
  euler,
  respawn,
  placer,
  launcher,
  dropper,
  chase,
  paddle,
  racer,
  specimen,
  emitter,
  checkpoint,
  drain,
  score,
  basket,
  parabola,
  bounces,
  stopwatch,
  histogram,
  gyration,
  bodyCount,
  sparks,
];
