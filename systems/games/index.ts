// The rules and readouts of single presets. They come on as the extras do, and run after them.
import type { Plugin } from "../../api/plugin.ts";
import arrival from "./arrival.ts";
import basket from "./basket.ts";
import bodyCount from "./body-count.ts";
import bounces from "./bounces.ts";
import coins from "./coins.ts";
import cycloid from "./cycloid.ts";
import dropper from "./dropper.ts";
import explosive from "./explosive.ts";
import flag from "./flag.ts";
import gyration from "./gyration.ts";
import histogram from "./histogram.ts";
import incline from "./incline.ts";
import paddle from "./paddle.ts";
import parabola from "./parabola.ts";
import placer from "./placer.ts";
import racer from "./racer.ts";
import rally from "./rally.ts";
import specimen from "./specimen.ts";
import stir from "./stir.ts";
import stopwatch from "./stopwatch.ts";
import sumo from "./sumo.ts";
import tachometer from "./tachometer.ts";

export const games: Plugin[] = [
  stir,
  placer,
  dropper,
  paddle,
  sumo,
  racer,
  specimen,
  basket,
  parabola,
  bounces,
  stopwatch,
  histogram,
  gyration,
  incline,
  bodyCount,
  coins,
  rally,
  flag,
  explosive,
  tachometer,
  cycloid,
  arrival,
];
