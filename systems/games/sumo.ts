import { freeSpot } from "../../api/helpers/free-spot.ts";
import { steer } from "../../api/helpers/steer.ts";
import { math } from "../../api/math.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { World } from "../../api/world.ts";
import { Collider, Force, Thrust } from "../../components/index.ts";
import { Chase } from "../extras/chase.ts";
import { Respawn, sendBack } from "../extras/respawn.ts";

/** In seconds. A rival that goes out longer than this after the player last steered has only slipped. */
const CREDIT = 3;
/** In seconds: how long a rival waits after it comes back, and how long the verdict shows. */
const PAUSE = 1.2;
const COLORS = { Knockout: 0x4ade80, Slipped: 0x8792a6, Fall: 0xff8a7a };

const rivalsOf = (world: World) => [...world.query(Chase, Respawn, Collider)];

/** The pointer steers with the same acceleration and top speed as the keys. */
function followPointer(world: World, e: number): void {
  const { acceleration, maxSpeed } = world.read(Thrust);
  const { x, y } = world.body(world.nameOf(e));
  const { pointer } = world.input;
  const distance = math.hypot(pointer.x - x, pointer.y - y);
  const stoppable = Math.min(Math.sqrt(acceleration[e] * distance), distance / (4 * world.dt));
  const pace = distance > 0 ? Math.min(maxSpeed[e] || Infinity, stoppable) / distance : 0;
  steer(world, e, pace * (pointer.x - x), pace * (pointer.y - y), acceleration[e]);
}

/** Brings a rival back at the starting place that is farthest from the player, out of the way of the same charge. */
function bringBack(world: World, e: number, player: string): void {
  const { x, y } = world.read(Respawn);
  const from = world.body(player);
  const distance = (rival: number) => math.hypot(x[rival] - from.x, y[rival] - from.y);
  const [farthest] = rivalsOf(world).sort((a, b) => distance(b) - distance(a));
  const spot = freeSpot(world, e, [x[farthest], y[farthest]], world.read(Collider).radius[e]);
  if (spot) world.set(world.nameOf(e), { position: spot });
}

export default definePlugin({
  name: "sumo",
  doc: "Judges a ring that drains: counts knockouts and falls, and restarts safely. Rivals have `chase` and `respawn`.",
  params: { player: { type: "entity", doc: "The body with `thrust`, which a pressed pointer steers too." } },
  state: () => ({
    falls: 0,
    knockouts: 0,
    steered: null as number | null,
    /** By name: when a rival last came back. */
    returns: new Map<string, number>(),
    verdicts: [] as { text: keyof typeof COLORS; x: number; y: number; time: number }[],
  }),
  systems: [
    {
      phase: "input",
      after: "chase",
      run(world, { params: { player }, state }) {
        const { keys, pointer } = world.input;
        const e = player === null ? -1 : world.indexOf(player);
        if (e < 0 || !world.has(e, Thrust)) return;
        if (pointer.down) followPointer(world, e);
        const force = world.columns(Force);
        if (pointer.down || (keys.length > 0 && (force.x[e] || force.y[e]))) state.steered = world.time;
        for (const rival of rivalsOf(world)) {
          const since = world.time - (state.returns.get(world.nameOf(rival)) ?? -Infinity);
          if (since < PAUSE) force.x[rival] = force.y[rival] = 0;
        }
      },
    },
    {
      name: "sumo-verdict",
      phase: "react",
      after: "drain",
      before: "drain-removal",
      run(world, { params: { player }, state }) {
        if (world.events("restart").length > 0) state.falls = state.knockouts = 0;
        state.verdicts = state.verdicts.filter(({ time }) => world.time - time < PAUSE);
        const earned = state.steered !== null && world.time - state.steered < CREDIT;
        for (const { body } of world.events("drain")) {
          const text = body === player ? "Fall" : earned ? "Knockout" : "Slipped";
          if (text === "Fall") state.falls++;
          if (text === "Knockout") state.knockouts++;
          const { x, y } = world.body(String(body));
          state.verdicts.push({ text, x, y, time: world.time });
        }
      },
    },
    {
      phase: "react",
      after: "drain-removal",
      run(world, { params: { player }, state }) {
        if (player === null) return;
        const out = world.events("drain").map(({ body }) => body);
        for (const rival of rivalsOf(world)) {
          if (out.includes(player)) sendBack(world, rival, false);
          else if (out.includes(world.nameOf(rival))) bringBack(world, rival, player);
        }
        if (out.includes(player) && world.has(world.indexOf(player), Respawn)) {
          sendBack(world, world.indexOf(player), false);
          state.steered = null;
        }
        for (const { body } of world.events("respawn")) state.returns.set(String(body), world.time);
      },
    },
    {
      phase: "draw",
      run(world, { state, pen }) {
        pen.readout("Knockouts", String(state.knockouts), COLORS.Knockout);
        pen.readout("Falls", String(state.falls), COLORS.Fall);
        for (const { text, x, y, time } of state.verdicts) {
          const age = Math.min(1, (world.time - time) / PAUSE);
          const opacity = 1 - age * age;
          pen.circle(x, y, (10 + 30 * age) * pen.pixel, { stroke: COLORS[text], width: 2, opacity });
          pen.text(x, y, text, { color: COLORS[text], size: 18, opacity });
        }
      },
    },
  ],
});
