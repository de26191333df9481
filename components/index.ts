import { Appearance } from "./appearance.ts";
import { Collider } from "./collider.ts";
import { Drive, Thrust } from "./controls.ts";
import { Force } from "./force.ts";
import { JOINTS } from "./joints/index.ts";
import { Mass } from "./mass.ts";
import { Material } from "./material.ts";
import { Part } from "./part.ts";
import { Position } from "./position.ts";
import type { Component } from "./schema.ts";
import { Trail } from "./trail.ts";
import { Velocity } from "./velocity.ts";

export { Gear, Hinge, Pulley, Rod, Rope, Slider, Spring, Target, Weld, Wheel } from "./joints/index.ts";
export { Appearance, Collider, Drive, Force, Mass, Material, Part, Position, Thrust, Trail, Velocity };

/** In the order of scene files and panels. */
export const builtInComponents: readonly Component[] = [
  Position,
  Velocity,
  Force,
  Mass,
  Material,
  Collider,
  Part,
  ...JOINTS,
  Thrust,
  Drive,
  Trail,
  Appearance,
];
