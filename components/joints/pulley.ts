import { defineComponent } from "../schema.ts";
import { checkEnds, ends, length } from "./ends.ts";

export const Pulley = defineComponent(
  "pulley",
  {
    ...ends,
    groundA: { type: "point", default: [0, 0], unit: "m", doc: "The world point from which a hangs." },
    groundB: { type: "point", default: [0, 0], unit: "m", doc: "The world point from which b hangs." },
    ratio: { default: 1, above: 0, slider: [0.25, 4], doc: "How many times b's side counts." },
    length: { ...length, slider: [0, 10], doc: "The most that a's side + ratio x b's may be. Left out, as it starts." },
  },
  { check: checkEnds, doc: "One rope over two world points. A body stops just short of its point." },
);
