// A kind of joint as a plugin. It says how far a bead is from the wire, and the engine works out the forces.
import { frameOf } from "../../api/helpers/frames.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { defineJoint } from "../../components/joints/custom.ts";
import type { Point } from "../../components/schema.ts";

/** Where the rim of a rolling wheel is after it has turned by θ, upside down, with the lowest point at the origin. */
const pointAt = (radius: number, turn: number): Point => [
  radius * (turn + math.sin(turn)),
  radius * (1 - math.cos(turn)),
];

/** The turn of the nearest point, by stepping along the tangent. The wire ends in cusps at ±π. */
function turnNear(radius: number, x: number, y: number): number {
  let turn = x / (2 * radius);
  for (let step = 0; step < 8; step++) {
    const [onX, onY] = pointAt(radius, turn);
    const along = (x - onX) * math.cos(turn / 2) + (y - onY) * math.sin(turn / 2);
    turn = Math.max(-3, Math.min(3, turn + along / (2 * radius * math.cos(turn / 2))));
  }
  return turn;
}

export const Cycloid = defineJoint(
  "cycloid",
  { radius: { default: 1, above: 0, slider: [0.2, 2], unit: "m", doc: "Of the wheel that traces the curve." } },
  {
    errors(a, b, { radius }) {
      const [x, y] = frameOf({ x: 0, y: 0, angle: -b.angle })([a.x - b.x, a.y - b.y]);
      const turn = turnNear(radius, x, y);
      const [onX, onY] = pointAt(radius, turn);
      return [(y - onY) * math.cos(turn / 2) - (x - onX) * math.sin(turn / 2)];
    },
  },
);

const WIRE = Array.from({ length: 61 }, (_, i) => (i - 30) / 10);

export default definePlugin({
  name: "cycloid",
  doc: "A joint that keeps anchorA on a cycloid, whose lowest point is anchorB. It draws the wire.",
  components: [Cycloid],
  systems: [
    {
      phase: "draw",
      before: "render",
      run(world, { pen }) {
        const { b, anchorB, radius } = world.read(Cycloid);
        for (const e of world.query(Cycloid)) {
          const base = b[e] === null ? { x: 0, y: 0, angle: 0 } : world.body(b[e]);
          const [x, y] = frameOf(base)(anchorB[e]);
          const place = frameOf({ x, y, angle: base.angle });
          pen.path(
            WIRE.map((turn) => place(pointAt(radius[e], turn))),
            { stroke: 0xaab8cc, width: 2 },
          );
        }
      },
    },
  ],
});
