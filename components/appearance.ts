import { defineComponent } from "./schema.ts";

export const Appearance = defineComponent(
  "appearance",
  {
    color: { type: "color", doc: "Left out, the material's colour." },
    opacity: { default: 1, min: 0, max: 1, doc: "0 hides the entity." },
    label: { default: "", doc: "Text drawn at the entity." },
  },
  { doc: "How the entity is drawn. It has no effect on the motion." },
);
