import { Position } from "./position.ts";
import { defineComponent } from "./schema.ts";

export const Part = defineComponent(
  "part",
  {
    of: { type: "entity", required: true, cascade: true, doc: "The body that it belongs to." },
    x: { default: 0, unit: "m", doc: "In the body's frame." },
    y: { default: 0, unit: "m", doc: "In the body's frame." },
    angle: { default: 0, slider: [-Math.PI, Math.PI], unit: "rad", doc: "From the body's angle." },
    density: {
      type: "number",
      min: 0,
      slider: [0, 200],
      unit: "kg/m²",
      doc: "Left out, the body's. A sensor then weighs nothing.",
    },
  },
  { needs: [Position], doc: "Makes the entity's collider one more of another body's. Its position follows that body." },
);
