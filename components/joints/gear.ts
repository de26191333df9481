import { defineComponent } from "../schema.ts";
import { checkEnds, ends } from "./ends.ts";

export const Gear = defineComponent(
  "gear",
  {
    ...ends,
    ratio: { default: 1, slider: [-5, 5], doc: "a turns -ratio times as fast as b. Below 0, it is a belt." },
    carrier: { type: "entity", cascade: true, doc: "The body against which both turn. Left out, the world." },
  },
  {
    doc: "Couples the turning of two bodies. It does not hold them in place.",
    check(gear) {
      const { a, b, ratio, carrier } = gear;
      if (ratio === 0) return { field: "ratio", expected: "a number other than 0" };
      if (carrier !== null && (carrier === a || carrier === b)) {
        return { field: "carrier", expected: "a body other than a and b" };
      }
      return checkEnds(gear);
    },
  },
);
