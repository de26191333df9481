import { outlineFault } from "./outline.ts";
import { Position } from "./position.ts";
import { defineComponent } from "./schema.ts";

export const SHAPES = ["circle", "plane", "segment", "box", "polygon", "chain"] as const;

type Shape = (typeof SHAPES)[number];
const only = (...shape: Shape[]) => ({ shape });
const side = { default: 1, above: 0, slider: [0.02, 4], unit: "m", when: only("box") } as const;
const bits = { min: 0, max: 0xffffffff, integer: true, bits: true } as const;

export const Collider = defineComponent(
  "collider",
  {
    shape: { choices: SHAPES, default: "circle", doc: "A plane is the solid side below the entity's x axis." },
    radius: {
      default: 0,
      min: 0,
      slider: [0.01, 1],
      unit: "m",
      when: only("circle", "segment", "chain"),
      doc: "A circle needs one. It makes a segment a capsule, and thickens a chain.",
    },
    width: { ...side, doc: "Along the entity's x axis." },
    height: { ...side, doc: "Along the entity's y axis." },
    from: { type: "point", default: [-0.5, 0], unit: "m", when: only("segment"), doc: "One end." },
    to: { type: "point", default: [0.5, 0], unit: "m", when: only("segment"), doc: "The other end." },
    points: { type: "points", unit: "m", when: only("polygon", "chain"), doc: "In either winding; may be concave." },
    loop: { default: false, when: only("chain"), doc: "Joins the last point to the first." },
    sensor: { default: false, doc: "Reports what enters and leaves, and stops nothing." },
    layer: { ...bits, default: 1, doc: "The layers it is on, as bits." },
    mask: { ...bits, default: 0xffffffff, doc: "A pair collides when each mask has a bit of the other's layer." },
    group: { default: "", doc: "Colliders of the same group never collide. Empty is no group." },
  },
  {
    needs: [Position],
    doc: "The entity's shape, in its own frame.",
    check({ shape, radius, points }) {
      if (shape === "circle" && radius === 0) return { field: "radius", expected: "a number above 0" };
      const expected = shape === "polygon" || shape === "chain" ? outlineFault(points, shape) : undefined;
      return expected ? { field: "points", expected } : undefined;
    },
  },
);
