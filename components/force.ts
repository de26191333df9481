import { defineComponent } from "./schema.ts";

export const Force = defineComponent(
  "force",
  {
    x: { default: 0, unit: "N", doc: "To the right, at the centre of mass." },
    y: { default: 0, unit: "N", doc: "Up, at the centre of mass." },
    torque: { default: 0, unit: "N m", doc: "Counter-clockwise." },
  },
  { doc: "What acts on the body through the coming tick. Cleared once the body has moved." },
);
