import { Force } from "./force.ts";
import { Position } from "./position.ts";
import { defineComponent } from "./schema.ts";
import { Velocity } from "./velocity.ts";

export const Mass = defineComponent(
  "mass",
  {
    kg: { default: 1, above: 0, slider: [0.1, 20], unit: "kg", doc: "Follows the shape while a density is set." },
    density: { type: "number", above: 0, slider: [1, 200], unit: "kg/m²", doc: "Used when kg is left out." },
    inertiaFactor: {
      type: "number",
      above: 0,
      slider: [0.1, 1],
      doc: "k in I = k m r², r being the shape's farthest point. Left out, the shape is uniform.",
    },
    fixedRotation: { default: false, doc: "Nothing changes the body's spin." },
    gravityScale: { default: 1, slider: [-2, 2], doc: "Multiplies gravity for this body." },
    linearDamping: { default: 0, min: 0, slider: [0, 5], unit: "1/s", doc: "k in v = v₀ e^(-k t)." },
    spinDamping: { default: 0, min: 0, slider: [0, 5], unit: "1/s", doc: "The same for the spin." },
  },
  { needs: [Position, Velocity, Force], alternatives: ["kg", "density"], doc: "Makes a body dynamic." },
);
