import { defineComponent } from "../schema.ts";
import { checkEnds, ends, length } from "./ends.ts";

export const Rope = defineComponent("rope", { ...ends, length }, { check: checkEnds, doc: "Limits a distance." });
