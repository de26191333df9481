import { Position } from "./position.ts";
import { defineComponent } from "./schema.ts";

export const Trail = defineComponent(
  "trail",
  {
    length: { default: 60, min: 0, max: 10000, integer: true, slider: [0, 300], doc: "Points kept, one a tick." },
    dotted: { default: false, doc: "Draws dots in place of a line." },
  },
  { needs: [Position], doc: "Leaves a fading path behind the entity." },
);
