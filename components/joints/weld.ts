import { defineComponent } from "../schema.ts";
import { checkEnds, ends, restAngle } from "./ends.ts";

export const Weld = defineComponent(
  "weld",
  { ...ends, restAngle },
  { check: checkEnds, doc: "Pins two anchors together and keeps the angle." },
);
