// A joint is an entity of its own that names the two bodies it ties.

import { Hinge } from "./hinge.ts";
import { Rod } from "./rod.ts";
import { Rope } from "./rope.ts";
import { Slider } from "./slider.ts";
import { Spring } from "./spring.ts";
import { Weld } from "./weld.ts";

export { Hinge, Rod, Rope, Slider, Spring, Weld };

export const JOINTS = [Rod, Rope, Spring, Hinge, Slider, Weld] as const;
