import { steer } from "../../api/helpers/steer.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";
import { Collider, Mass } from "../../components/index.ts";
import { defineComponent, type Point } from "../../components/schema.ts";

export const Paddle = defineComponent(
  "paddle",
  {
    puck: { type: "entity", doc: "What it plays by itself. Left out, it follows the pointer." },
    home: { type: "point", default: [0, 0], unit: "m", doc: "What it guards." },
    aim: { type: "point", default: [0, 0], unit: "m", doc: "Where it tries to send the puck." },
    acceleration: { default: 100, above: 0, slider: [5, 200], unit: "m/s²", doc: "The most that it can steer with." },
    maxSpeed: { default: 8, min: 0, slider: [0, 10], unit: "m/s", doc: "The most that it tries for." },
  },
  { needs: [Mass, Collider], doc: "A bat in a top-down game. It moves by force, so walls and pucks push back." },
);

/** It goes home for the last part of every so many seconds, which frees a puck that it has pinned to a wall. */
const RALLY = 3;
const BREATHER = 0.4;

function play(world: World, e: number, puckName: string): Point {
  const { home, aim, maxSpeed } = world.read(Paddle);
  const [[homeX, homeY], [aimX, aimY]] = [home[e], aim[e]];
  const [self, puck] = [world.body(world.nameOf(e)), world.body(puckName)];
  const reach = world.read(Collider).radius[e] + (world.get(puckName, Collider)?.radius ?? 0);
  const range = math.hypot(aimX - puck.x, aimY - puck.y);
  const near = math.hypot(homeX - puck.x, homeY - puck.y);
  const speed = math.hypot(puck.vx, puck.vy);
  // It guards against a puck that is out of its half or too fast to chase.
  if (near > range || speed > maxSpeed[e] || range === 0 || world.time % RALLY > RALLY - BREATHER) {
    const share = reach / Math.max(reach, near);
    return [homeX + share * (puck.x - homeX), homeY + share * (puck.y - homeY)];
  }
  const [ux, uy] = [(aimX - puck.x) / range, (aimY - puck.y) / range];
  const behind = (puck.x - self.x) * ux + (puck.y - self.y) * uy;
  const aside = (self.y - puck.y) * ux - (self.x - puck.x) * uy;
  // A slow puck leaves time to aim well.
  const linedUp = Math.abs(aside) < behind * Math.min(1, 0.05 + speed / maxSpeed[e]);
  // There may be no room behind a puck that lies by a wall, so in the end it is hit from any side.
  const impatient = world.time % RALLY > RALLY / 2 && speed < 0.1 * maxSpeed[e];
  if (linedUp || impatient) return [puck.x, puck.y];
  // On the wrong side it goes round, or it would knock the puck towards its own goal.
  const wide = behind > 0 ? 0 : (aside < 0 ? -1.3 : 1.3) * reach;
  return [puck.x - 1.5 * reach * ux - wide * uy, puck.y - 1.5 * reach * uy + wide * ux];
}

export default definePlugin({
  name: "paddle",
  doc: "Steers paddles.",
  components: [Paddle],
  state: () => ({ pointing: false }),
  systems: [
    {
      phase: "input",
      run(world, { state, dt }) {
        const { puck, acceleration, maxSpeed } = world.read(Paddle);
        const { pointer, keys } = world.input;
        const before = world.previousInput.pointer;
        // Whichever was used last is in charge, so that a resting mouse does not fight the keys.
        if (keys.length > 0) state.pointing = false;
        else if (pointer.down || pointer.x !== before.x || pointer.y !== before.y) state.pointing = true;

        for (const e of world.query(Paddle)) {
          const name = puck[e];
          if (name === null && keys.length > 0) continue;
          const { x, y } = world.body(world.nameOf(e));
          const [toX, toY] = name !== null ? play(world, e, name) : state.pointing ? [pointer.x, pointer.y] : [x, y];
          const distance = math.hypot(toX - x, toY - y);
          // No faster than it can stop from, so that it arrives without overshooting.
          const speed = Math.min(maxSpeed[e], Math.sqrt(acceleration[e] * distance), (0.5 * distance) / dt);
          const pace = distance > 0 ? speed / distance : 0;
          steer(world, e, pace * (toX - x), pace * (toY - y), acceleration[e]);
        }
      },
    },
  ],
});
