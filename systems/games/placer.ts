import { shapeOf } from "../../api/helpers/balls.ts";
import { freeSpot } from "../../api/helpers/free-spot.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import { clicked, held, released } from "../../api/presses.ts";
import type { World } from "../../api/world.ts";
import { Collider, Mass, Position } from "../../components/index.ts";
import { defineComponent, type Point } from "../../components/schema.ts";
import { Launcher } from "../extras/launcher.ts";

const side = { default: 1, above: 0, slider: [0.1, 10], unit: "m" } as const;

export const Placer = defineComponent(
  "placer",
  {
    entity: { type: "template", doc: "The ball that a click adds." },
    width: { ...side, doc: "Of the upright area that balls are kept in." },
    height: { ...side, doc: "Of that area." },
  },
  { needs: [Position], doc: "An area in which balls are added and dragged, and never overlap. One to a scene." },
);

/** In radii: a little more than the ball itself. */
const REACH = 1.6;
/** A finger has no keys, so it picks a launcher up by resting on it for this many seconds. */
const LONG_PRESS = 0.6;

function ballUnderPointer(world: World): number | undefined {
  const { x, y } = world.read(Position);
  const { radius } = world.read(Collider);
  const { pointer } = world.input;
  const distance = (e: number) => math.hypot(x[e] - pointer.x, y[e] - pointer.y);
  const isNear = (e: number) => distance(e) < Math.max(REACH * radius[e], pointer.reach ?? 0);
  const near = [...world.query(Mass, Collider)].filter((e) => shapeOf(world, e) === "circle" && isNear(e));
  return near.sort((a, b) => distance(a) - radius[a] - (distance(b) - radius[b]))[0];
}

/** The nearest point to the given one that is at least `inset` inside the area. */
function within(world: World, area: number, [pointX, pointY]: Point, inset: number): Point {
  const { x, y } = world.read(Position);
  const { width, height } = world.read(Placer);
  const clamp = (value: number, middle: number, size: number) =>
    Math.max(middle - size / 2 + inset, Math.min(middle + size / 2 - inset, value));
  return [clamp(pointX, x[area], width[area]), clamp(pointY, y[area], height[area])];
}

const same = (a: Point, b: Point) => a[0] === b[0] && a[1] === b[1];

function spotFor(world: World, area: number, ball: number, point: Point, radius: number): Point | undefined {
  const inside = (spot: Point) => same(spot, within(world, area, spot, radius));
  return freeSpot(world, ball, within(world, area, point, 1.02 * radius), radius, inside);
}

export default definePlugin({
  name: "placer",
  doc: "A click adds a ball and a drag moves one. A finger moves a launcher after a long press. Emits `pick` with `{ body }` on taking hold.",
  components: [Placer],
  params: {
    key: { default: "ShiftLeft ShiftRight", keys: true, doc: "Keys to hold for moving a ball that is a launcher." },
  },
  state: () => ({ ball: null as string | null, press: null as Point | null, travel: 0, seconds: 0 }),
  systems: [
    {
      phase: "input",
      before: "launcher",
      run(world, { params, state, dt }) {
        const [area] = world.query(Placer);
        if (area === undefined) return;
        const { x, y, down, reach = 0 } = world.input.pointer;
        const pointer: Point = [x, y];
        const pickUp = (ball: number | undefined) => {
          if (ball === undefined) return;
          state.ball = world.nameOf(ball);
          world.emit("pick", { body: state.ball });
        };
        if (clicked(world)) {
          const ball = ballUnderPointer(world);
          if (ball === undefined) state.press = same(pointer, within(world, area, pointer, 0)) ? pointer : null;
          else if (!world.has(ball, Launcher) || held(world, params.key)) pickUp(ball);
          state.travel = state.seconds = 0;
          return;
        }
        const before = world.previousInput.pointer;
        const moved = math.hypot(x - before.x, y - before.y);
        if (down) state.travel += moved;
        if (down) state.seconds += dt;
        const isResting = down && state.travel < reach / 4 && state.seconds > LONG_PRESS;
        if (isResting && state.ball === null && !state.press) pickUp(ballUnderPointer(world));
        const ball = state.ball === null ? -1 : world.indexOf(state.ball);
        if (down && moved > 0 && ball >= 0) {
          const spot = spotFor(world, area, ball, pointer, world.read(Collider).radius[ball]);
          if (spot) world.set(world.nameOf(ball), { position: { x: spot[0], y: spot[1] }, velocity: { x: 0, y: 0 } });
        }
        if (down) return;
        if (state.press && released(world)) add(world, area, state.press, state.travel);
        state.ball = state.press = null;
      },
    },
    {
      phase: "draw",
      run(world, { pen, state }) {
        const at = state.ball !== null && world.indexOf(state.ball) >= 0 && world.get(state.ball, Position);
        // Wide enough to be seen around a finger.
        if (at) pen.circle(at.x, at.y, 30 * pen.pixel, { stroke: 0xffffff, dashed: true, opacity: 0.6 });
      },
    },
  ],
});

function add(world: World, area: number, point: Point, travel: number): void {
  // A template may hold random values, so only the entity itself can tell its radius.
  const name = world.spawn({ ...world.read(Placer).entity[area], name: undefined });
  const radius = world.get(name, Collider)?.radius ?? 0;
  const spot = travel < radius ? spotFor(world, area, -1, point, radius) : undefined;
  if (spot) world.set(name, { position: { x: spot[0], y: spot[1] } });
  else world.remove(name);
}
