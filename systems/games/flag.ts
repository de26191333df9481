import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { Appearance, Force, Mass, Position, Velocity } from "../../components/index.ts";
import { defineComponent, type Point } from "../../components/schema.ts";

export const Flag = defineComponent(
  "flag",
  {
    row: { default: 0, doc: "Its place in the grid, from the top." },
    column: { default: 0, doc: "Its place in the grid, from the pole." },
  },
  { needs: [Mass], doc: "One knot of a cloth, which ropes hold together." },
);

/** In 1/s: how fast a knot takes on the air's velocity. */
const GRIP = 6;
/** In radians for each metre that the wind travels. */
const WAVE_NUMBER = 1.6;
/** In radians for each column. */
const LAG = 0.9;

export default definePlugin({
  name: "flag",
  doc: "Blows on the knots of a cloth, and fills the cells between them.",
  components: [Flag],
  params: {
    wind: { default: -6, slider: [-12, 12], unit: "m/s", doc: "Positive blows right." },
    gust: { default: 0.5, min: 0, slider: [0, 1], doc: "The eddies' share of that speed." },
  },
  systems: [
    {
      phase: "forces",
      run(world, { params: { wind, gust } }) {
        const [{ column }, { kg }, velocity] = [world.read(Flag), world.read(Mass), world.read(Velocity)];
        const force = world.columns(Force);
        for (const e of world.query(Flag, Mass)) {
          const eddy = gust * wind * math.sin(WAVE_NUMBER * Math.abs(wind) * world.time - LAG * column[e]);
          force.x[e] += kg[e] * GRIP * (wind - velocity.x[e]);
          force.y[e] += kg[e] * GRIP * (eddy - velocity.y[e]);
        }
      },
    },
    {
      phase: "draw",
      run(world, { pen }) {
        const [{ row, column }, { x, y }] = [world.read(Flag), world.read(Position)];
        const key = (e: number, down = 0, along = 0) => `${Math.round(row[e]) + down} ${Math.round(column[e]) + along}`;
        const knots = [...world.query(Flag, Position)];
        const places = new Map(knots.map((e): [string, Point] => [key(e), [x[e], y[e]]]));
        for (const e of knots) {
          const corners = [key(e), key(e, 0, 1), key(e, 1, 1), key(e, 1, 0)].map((corner) => places.get(corner));
          const fill = world.get(world.nameOf(e), Appearance)?.color ?? 0xdbe4f0;
          if (corners.every((corner) => corner !== undefined)) pen.polygon(corners, { fill, stroke: fill, width: 1 });
        }
      },
    },
  ],
});
