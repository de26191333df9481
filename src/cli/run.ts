import { closeSync, openSync, writeFileSync } from "node:fs";
import { inspect } from "../core/inspect.ts";
import { CaromError, createSimulation, Position, type Simulation, Velocity } from "../index.ts";
import { csvRow } from "../lab/csv.ts";
import { Guard } from "../lab/guard.ts";
import { Strobe } from "../lab/strobe.ts";
import { suggestion } from "../scene/names.ts";
import { outputsOf } from "./files.ts";
import { load } from "./load.ts";
import type { Command } from "./options.ts";
import { endProgress, print, printJson, progress, table } from "./terminal.ts";

const HEADINGS = ["name", "x (m)", "y (m)", "angle (rad)", "vx (m/s)", "vy (m/s)", "spin (rad/s)"];
const MAX_ROWS = 50;

function bodiesOf(sim: Simulation, chosen: readonly string[]) {
  const { world } = inspect(sim);
  const entities = chosen.length > 0 ? chosen.map((name) => world.indexOf(name)) : Array.from(world.query(Velocity));
  return entities
    .filter((e) => e >= 0 && world.has(e, Position))
    .map((e) => {
      const name = world.nameOf(e);
      const { x, y, angle, vx, vy, spin } = sim.body(name);
      return { name, x, y, angle, vx, vy, spin };
    });
}

export const run: Command = {
  usage: "SCENE [--seconds N] [--csv FILE] [--svg FILE]",
  doc: "Runs a scene, and prints where its bodies end up.",
  options: {
    seconds: { value: "N", doc: "How long to run, rounded to whole ticks. 10 by default." },
    csv: { value: "FILE", doc: "Write the paths: a row for each body at each tick." },
    svg: { value: "FILE", doc: "Write a picture of the end state, with the paths." },
    body: { value: "NAME", repeats: true, doc: "Report only this body. May be repeated." },
  },
  async run(args) {
    const seconds = args.number("seconds", 10, { min: 0 });
    const { csv, svg } = outputsOf(args);
    const { scene, plugins } = await load(args);
    const sim = createSimulation(scene, { plugins });
    const ticks = Math.round(seconds / sim.dt);
    const chosen = [...new Set(args.all("body"))];
    for (const name of chosen) {
      const names = inspect(sim).names();
      if (!names.includes(name)) throw new CaromError(`--body: nothing is named "${name}".${suggestion(name, names)}`);
      if (!sim.get(name, Position)) throw new CaromError(`--body: "${name}" has no position`);
    }

    const guard = new Guard(sim);
    const strobe = new Strobe(ticks);
    const paths = csv === undefined ? undefined : openSync(csv, "w");
    if (paths !== undefined) writeFileSync(paths, csvRow(["time (s)", ...HEADINGS]));
    for (let tick = 0; tick <= ticks; tick++) {
      if (tick > 0) guard.step();
      progress(() => `${sim.time.toFixed(1)} of ${(ticks * sim.dt).toFixed(1)} s`);
      if (paths === undefined && !(svg && strobe.wants(tick))) continue;
      const bodies = bodiesOf(sim, chosen);
      if (svg && strobe.wants(tick)) strobe.record(bodies);
      if (paths === undefined) continue;
      writeFileSync(paths, bodies.map((body) => csvRow([sim.time, ...Object.values(body)])).join(""));
    }
    endProgress();
    if (paths !== undefined) closeSync(paths);
    if (svg) writeFileSync(svg, strobe.picture(sim));

    const bodies = bodiesOf(sim, chosen);
    if (args.has("json")) {
      printJson({ time: sim.time, tick: sim.tick, hash: sim.hash(), bodies });
      return 0;
    }
    const shown = chosen.length > 0 ? bodies : bodies.slice(0, MAX_ROWS);
    print(
      `${(scene.name ?? args.scene)?.replace(/\s/g, " ")} after ${Number(sim.time.toFixed(3))} s (tick ${sim.tick}, hash ${sim.hash()})\n`,
    );
    print(bodies.length > 0 ? table([HEADINGS, ...shown.map(Object.values)]) : "There are no moving bodies.");
    if (shown.length < bodies.length) print(`and ${bodies.length - shown.length} more, which --json lists`);
    return 0;
  },
};
