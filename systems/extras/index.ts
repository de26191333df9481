// The bundled plugins. Each comes on when a scene mentions it, and uses only what a user's plugin can.
import type { Plugin } from "../plugin.ts";
import { arcadeFriction } from "./arcade-friction.ts";
import { basket } from "./basket.ts";
import { bodyCount } from "./body-count.ts";
import { bounces } from "./bounces.ts";
import { bumper } from "./bumper.ts";
import { chase } from "./chase.ts";
import { checkpoint } from "./checkpoint.ts";
import { conveyor } from "./conveyor.ts";
import { drain } from "./drain.ts";
import { dropper } from "./dropper.ts";
import { emitter } from "./emitter.ts";
import { euler } from "./euler.ts";
import { gravitation } from "./gravitation.ts";
import { gyration } from "./gyration.ts";
import { histogram } from "./histogram.ts";
import { launcher } from "./launcher.ts";
import { magnet } from "./magnet.ts";
import { oneWay } from "./one-way.ts";
import { paddle } from "./paddle.ts";
import { parabola } from "./parabola.ts";
import { placer } from "./placer.ts";
import { racer } from "./racer.ts";
import { respawn } from "./respawn.ts";
import { score } from "./score.ts";
import { sparks } from "./sparks.ts";
import { specimen } from "./specimen.ts";
import { stir } from "./stir.ts";
import { stopwatch } from "./stopwatch.ts";
import { table } from "./table.ts";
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
