// Checkpoints: this body touches or enters that one, after the checkpoint before, within so many seconds.

import { closestApproach, gapBetween } from "../../api/helpers/gap.ts";
import { definePlugin } from "../../api/plugin.ts";
import type { Pose, World } from "../../api/world.ts";
import { Collider } from "../../components/collider.ts";
import { defineComponent } from "../../components/schema.ts";

export const Checkpoint = defineComponent(
  "checkpoint",
  {
    body: { type: "entity", doc: "The body that has to get there." },
    target: { type: "entity", doc: "What it has to touch, or the sensor that it has to enter." },
    within: { default: 10, above: 0, slider: [0.5, 30], unit: "s", doc: "Counted from the checkpoint before." },
    after: { type: "entity", doc: "The checkpoint to wait for. Left out, the one before it in the scene." },
    fromStart: { default: false, doc: "Waits for no other checkpoint." },
  },
  {
    doc: "Something that has to happen. The entity's name is its title.",
    check: ({ body, target }) =>
      body !== null && body === target ? { field: "target", expected: "an entity other than body" } : undefined,
  },
);

/** How far one checkpoint has got. Times are in seconds. */
export interface Progress {
  name: string;
  /** Kept here too, since the component forgets an entity that is removed. */
  body: string | null;
  target: string | null;
  /** The checkpoint that it waits for. */
  after: string | null;
  opened: number | null;
  deadline: number | null;
  /** The first touch since it opened, in time or not. */
  touched: number | null;
  closest: { distance: number; time: number } | null;
  /** Of the body and the target, a tick ago. */
  poses: [Pose, Pose] | null;
}

const NOTHING_YET = { opened: null, deadline: null, touched: null, closest: null, poses: null };

/** In seconds. It keeps rounding from deciding a touch on the very last tick. */
const GRACE = 1e-6;

export const inTime = (time: number, { deadline }: Progress) => deadline !== null && time < deadline + GRACE;
export const hasPassed = (progress: Progress) => progress.touched !== null && inTime(progress.touched, progress);

/** One record for each checkpoint, in the order in which they came into the world. */
export function listCheckpoints(world: World, known: readonly Progress[]): Progress[] {
  const records = new Map(known.map((record) => [record.name, record]));
  const names = new Set([...records.keys(), ...Array.from(world.query(Checkpoint), (e) => world.nameOf(e))]);
  const list: Progress[] = [];
  const { body, target, after, fromStart } = world.read(Checkpoint);
  for (const name of names) {
    const e = world.indexOf(name);
    if (e < 0 || !world.has(e, Checkpoint)) continue;
    const old = records.get(name);
    const task = {
      name,
      body: body[e] ?? old?.body ?? null,
      target: target[e] ?? old?.target ?? null,
      after: fromStart[e] ? null : (after[e] ?? list.at(-1)?.name ?? null),
    };
    const unchanged = old?.body === task.body && old.target === task.target && old.after === task.after;
    list.push(unchanged ? old : { ...task, ...NOTHING_YET });
  }
  return list;
}

function metThisTick(world: World, body: string, target: string): boolean {
  const isPair = (a: string, b: string) => (a === body && b === target) || (a === target && b === body);
  return (
    world.events("impact").some(({ a, b }) => isPair(a, b)) ||
    world.events("enter").some((event) => isPair(event.sensor, event.body)) ||
    (world.indexOf(body) >= 0 && world.contacts(body).some(({ b }) => b === target))
  );
}

/** Notes how near the two came in the tick that ends at `now`, and returns the gap that is left. */
function measure(world: World, progress: Progress, body: string, target: string, now: number): number {
  const [a, b] = [body, target].map((name) => (world.indexOf(name) < 0 ? undefined : world.get(name, Collider)));
  if (!a || !b) return Infinity;
  const poses: [Pose, Pose] = [world.body(body), world.body(target)];
  if (inTime(now, progress)) {
    const { distance, share } = closestApproach(a, b, progress.poses ?? poses, poses);
    // Only a real improvement counts, so that a body at rest keeps the time at which it arrived.
    if (distance < (progress.closest?.distance ?? Infinity) * (1 - 1e-6)) {
      progress.closest = { distance, time: now - (1 - share) * world.dt };
    }
  }
  progress.poses = poses;
  return gapBetween(a, poses[0], b, poses[1]);
}

export default definePlugin({
  name: "checkpoint",
  doc: "Ticks off the scene's checkpoints, and emits `checkpoint` with the name of each one that is passed.",
  components: [Checkpoint],
  state: () => ({ list: [] as Progress[] }),
  systems: [
    {
      phase: "react",
      run(world, { state, dt }) {
        const now = (world.tick + 1) * dt;
        const { within } = world.read(Checkpoint);
        state.list = listCheckpoints(world, state.list);
        const byName = new Map(state.list.map((progress) => [progress.name, progress]));
        for (const progress of state.list) {
          const { name, body, target, after } = progress;
          const before = after === null ? undefined : byName.get(after);
          if (after === null) progress.opened ??= world.time;
          else if (before && hasPassed(before)) progress.opened ??= before.touched;
          if (progress.opened === null) continue;
          progress.deadline = progress.opened + within[world.indexOf(name)];
          if (progress.touched !== null || body === null || target === null) continue;
          if (measure(world, progress, body, target, now) > 0 && !metThisTick(world, body, target)) continue;
          progress.touched = now;
          if (hasPassed(progress)) world.emit("checkpoint", { name });
        }
      },
    },
  ],
});
