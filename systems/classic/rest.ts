// Stage 5 of 5: the rest threshold. Gravity drives a ball into the floor in every tick, and the floor bounces it back,
// so by itself it would tremble for ever. A bounce that slow is taken back:
//
//   v · n < threshold g dt    gives    v · n = 0
//
// In a pile, settling one touch disturbs the next. So all of them are gone over several times, starting from the
// impulses that held them a tick ago: sequential impulses, with warm starting.

import { type Touch, touchesOf } from "../../api/helpers/touches.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";
import { Collider, Position, Velocity } from "../../components/index.ts";

/** In units of g dt. A slower body is stopped dead. */
const STILL = 0.001;

/** The columns of Position or of Velocity. */
type Vectors = { readonly x: Float64Array; readonly y: Float64Array };

/** b's less a's, along the normal. */
function apart({ x, y }: Vectors, { a, b, normalX, normalY }: Touch): number {
  return (x[b] - x[a]) * normalX + (y[b] - y[a]) * normalY;
}

/** Adds `amount` to that difference. The lighter body takes more of it. */
function separate({ x, y }: Vectors, { a, b, normalX, normalY, inverseA, inverseB }: Touch, amount: number): void {
  const shareA = (amount * inverseA) / (inverseA + inverseB);
  const shareB = amount - shareA;
  x[a] -= shareA * normalX;
  y[a] -= shareA * normalY;
  x[b] += shareB * normalX;
  y[b] += shareB * normalY;
}

function stopIfStill(world: World, e: number, limit: number): void {
  const { x, y, spin } = world.columns(Velocity);
  const rimSpeed = Math.abs(spin[e]) * world.read(Collider).radius[e];
  if (math.hypot(x[e], y[e]) + rimSpeed < limit) x[e] = y[e] = spin[e] = 0;
}

export default definePlugin({
  name: "classic-rest",
  doc: "Ends bounces that are too slow to leave the ground, so that balls and piles come to rest.",
  params: {
    threshold: { default: 2.5, min: 0, slider: [0, 20], unit: "g dt", doc: "What meets more slowly does not bounce." },
    passes: { default: 8, min: 1, max: 100, integer: true, slider: [1, 30], doc: "More hold up a taller pile." },
  },
  /** By pair: the speed that its touch had to take away in the last tick. */
  state: () => ({ held: new Map<number, number>() }),
  systems: [
    {
      phase: "motion",
      run(world, { params: { threshold, passes }, state }) {
        const position = world.columns(Position);
        const velocity = world.columns(Velocity);

        const rows = touchesOf(world)
          .filter(({ touch }) => threshold * touch.pull > 0)
          .map(({ touch, impulse }) => {
            const before = state.held.get(touch.pair);
            if (before === undefined && touch.speed >= threshold * touch.pull) return { touch, held: 0 };
            const bounce = impulse * (touch.inverseA + touch.inverseB);
            separate(velocity, touch, (before ?? bounce) - bounce);
            return { touch, held: before ?? bounce };
          });

        for (let pass = 0; pass < passes; pass++) {
          for (const row of rows) {
            const { touch } = row;
            // A surface can push but not pull, so it takes back no more than it has given.
            const change = Math.max(-row.held, touch.sweep - apart(velocity, touch));
            row.held += change;
            separate(velocity, touch, change);
            separate(position, touch, Math.max(0, touch.distance - apart(position, touch)));
          }
        }

        state.held.clear();
        for (const { touch, held } of rows) {
          if (held > 0) state.held.set(touch.pair, held);
          if (touch.inverseA > 0) stopIfStill(world, touch.a, STILL * touch.pull);
          if (touch.inverseB > 0) stopIfStill(world, touch.b, STILL * touch.pull);
        }
      },
    },
  ],
});
