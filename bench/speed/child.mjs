// Holds one engine and one scene in a process of its own, and steps it when the runner asks.
import { engines } from "../engines/index.mjs";
import { allocatedBytes, heldBytes } from "./memory.mjs";
import { quality } from "./quality.mjs";

let scene, world, emptyBytes;

const bodies = () => scene.entities.filter(({ mass }) => mass);

/** Before each tick, swaps `count` bodies for new ones in the same state, so that the motion stays comparable. */
function churning(inner, count) {
  const { simulation } = inner;
  const slots = bodies();
  const names = slots.map(({ name }) => name);
  let next = 0;
  function step() {
    for (let i = 0; i < count; i++) {
      // A prime stride scatters the swaps over the scene.
      next = (next + 7919) % slots.length;
      const { x, y, angle, vx, vy, spin } = simulation.body(names[next]);
      const { mass, material, collider } = slots[next];
      simulation.remove(names[next]);
      const position = { x, y, angle };
      names[next] = simulation.spawn({ position, velocity: { x: vx, y: vy, spin }, mass, material, collider });
    }
    simulation.step();
  }
  return { ...inner, step };
}

const commands = {
  async create(request) {
    const engine = engines.find(({ name }) => name === request.engine);
    await engine.load();
    world?.free();
    scene = request.scene;
    emptyBytes = heldBytes();
    world = engine.create(structuredClone(scene), request.tuning);
    if (request.churn) world = churning(world, request.churn);
  },
  step({ ticks, limitMs }) {
    const [cpuBefore, start] = [process.cpuUsage(), performance.now()];
    let done = 0;
    do world.step();
    while (++done < ticks && performance.now() - start < limitMs);
    const [wallMs, { user, system }] = [performance.now() - start, process.cpuUsage(cpuBefore)];
    return { ticks: done, wallMs, cpuMs: (user + system) / 1000 };
  },
  timeEachTick: ({ ticks }) =>
    Array.from({ length: ticks }, () => {
      const start = performance.now();
      world.step();
      return performance.now() - start;
    }),
  quality: () => quality(scene, world),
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
