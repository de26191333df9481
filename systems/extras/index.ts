// The general plugins. Each comes on when a scene mentions it, and uses only what a user's plugin can.
import type { Plugin } from "../../api/plugin.ts";
import arcadeFriction from "./arcade-friction.ts";
import bumper from "./bumper.ts";
import character from "./character.ts";
import characterKeys from "./character-keys.ts";
import chase from "./chase.ts";
import checkpoint from "./checkpoint.ts";
import conveyor from "./conveyor.ts";
import drain from "./drain.ts";
import emitter from "./emitter.ts";
import euler from "./euler.ts";
import gravitation from "./gravitation.ts";
import launcher from "./launcher.ts";
import magnet from "./magnet.ts";
import mend from "./mend.ts";
import oneWay from "./one-way.ts";
import respawn from "./respawn.ts";
import score from "./score.ts";
import shuttle from "./shuttle.ts";
import sparks from "./sparks.ts";
import table from "./table.ts";
import wind from "./wind.ts";

/** In running order: `table` comes after the forces that it opposes, and each rule after those whose events it reads. */
export const extras: Plugin[] = [
  wind,
  magnet,
  gravitation,
  table,
  bumper,
  conveyor,
  oneWay,
  character,
  characterKeys,
  arcadeFriction,
  euler,
  respawn,
  mend,
  launcher,
  chase,
  shuttle,
  emitter,
  checkpoint,
  drain,
  score,
  sparks,
];
