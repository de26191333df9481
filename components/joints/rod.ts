import { defineComponent } from "../schema.ts";
import { checkEnds, ends, length } from "./ends.ts";

export const Rod = defineComponent("rod", { ...ends, length }, { check: checkEnds, doc: "Keeps a distance." });
