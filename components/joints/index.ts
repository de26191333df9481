// A joint is an entity of its own that names the two bodies it ties.

import { Gear } from "./gear.ts";
import { Hinge } from "./hinge.ts";
import { Pulley } from "./pulley.ts";
import { Rod } from "./rod.ts";
import { Rope } from "./rope.ts";
import { Slider } from "./slider.ts";
import { Spring } from "./spring.ts";
import { Target } from "./target.ts";
import { Weld } from "./weld.ts";
import { Wheel } from "./wheel.ts";

export { Gear, Hinge, Pulley, Rod, Rope, Slider, Spring, Target, Weld, Wheel };

export const JOINTS = [Rod, Rope, Spring, Hinge, Slider, Weld, Wheel, Pulley, Gear, Target] as const;
