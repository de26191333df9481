import { Position } from "./position.ts";
import { defineComponent } from "./schema.ts";

export const Velocity = defineComponent(
  "velocity",
  {
    x: { default: 0, unit: "m/s", doc: "To the right." },
    y: { default: 0, unit: "m/s", doc: "Up." },
    spin: { default: 0, unit: "rad/s", doc: "Counter-clockwise." },
  },
  {
    needs: [Position],
    doc: "The motion of the centre of mass. Without a mass, the body is kinematic and turns about its origin.",
  },
);
