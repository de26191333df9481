import { Appearance } from "./appearance.ts";
import { Collider } from "./collider.ts";
import { Drive, Thrust } from "./controls.ts";
import { Force } from "./force.ts";
import { JOINTS } from "./joints/index.ts";
import { Mass } from "./mass.ts";
import { Material } from "./material.ts";
import { Position } from "./position.ts";
import type { Component } from "./schema.ts";
import { Trail } from "./trail.ts";
import { Velocity } from "./velocity.ts";

export { Hinge, Rod, Rope, Slider, Spring, Weld } from "./joints/index.ts";
export { Appearance, Collider, Drive, Force, Mass, Material, Position, Thrust, Trail, Velocity };

/** In the order of scene files and panels. */
export const builtInComponents: readonly Component[] = [
  Position,
  Velocity,
  Force,
  Mass,
  Material,
  Collider,
  ...JOINTS,
  Thrust,
  Drive,
  Trail,
  Appearance,
];
