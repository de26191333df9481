import { defineComponent } from "./schema.ts";

export const Position = defineComponent(
  "position",
  {
    x: { default: 0, unit: "m", doc: "To the right." },
    y: { default: 0, unit: "m", doc: "Up." },
    angle: { default: 0, slider: [-Math.PI, Math.PI], unit: "rad", doc: "Counter-clockwise." },
  },
  { doc: "Where the entity's origin is, and how it is turned." },
);
