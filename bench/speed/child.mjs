// Holds one engine and one scene in a process of its own, and steps it when the runner asks.
import { engines } from "../engines/index.mjs";
import { activities } from "./activities.mjs";
import { allocatedBytes, heldBytes } from "./memory.mjs";
import { quality } from "./quality.mjs";

let scene, world, activity, emptyBytes;

const bodies = () => scene.entities.filter(({ mass }) => mass);

const commands = {
  async create(request) {
    const engine = engines.find(({ name }) => name === request.engine);
    await engine.load();
    world?.free();
    scene = request.scene;
    emptyBytes = heldBytes();
    world = engine.create(structuredClone(scene), request.tuning);
    const { kind = "steps", ...options } = request.activity ?? {};
    const another = () => engine.create(structuredClone(scene), request.tuning);
    activity = activities[kind]({ world, scene, another }, options);
  },
  step({ ticks, limitMs, round }) {
    activity.beforeRound?.(round);
    const [cpuBefore, start] = [process.cpuUsage(), performance.now()];
    let [done, slowestMs, now] = [0, 0, start];
    while (done < ticks && now - start < limitMs) {
      const before = now;
      activity.tick();
      now = performance.now();
      slowestMs = Math.max(slowestMs, now - before);
      done++;
    }
    const { user, system } = process.cpuUsage(cpuBefore);
    return { ticks: done, slowestMs, wallMs: now - start, cpuMs: (user + system) / 1000 };
  },
  timeEachTick: ({ ticks }) =>
    Array.from({ length: ticks }, () => {
      const start = performance.now();
      world.step();
      return performance.now() - start;
    }),
  quality: ({ region }) => ({ ...quality(scene, world, region), outcome: activity.outcome?.() }),
  report: () => activity.report?.(),
  bytes: () => heldBytes() - emptyBytes,
  asleep: () => bodies().filter(({ name }) => world.simulation.asleep(name)).length,
  /** Bytes a tick. The least of several spells, since compiling allocates too, but not in every spell. */
  allocation: () => Math.min(...Array.from({ length: 5 }, () => allocatedBytes(world.step, 20))),
};

process.on("disconnect", () => process.exit());
process.on("message", async ({ command, ...request }) => {
  try {
    process.send({ value: await commands[command](request) });
  } catch (error) {
    process.send({ error: { name: error?.name, message: String(error?.message ?? error) } });
  }
});
