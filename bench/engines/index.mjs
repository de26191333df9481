// An engine is { name, load(), create(scene, tuning?) -> { step(), body(name), free() } }.
// Those that run every workload also give setVelocity(name, x, y) and raycast(from, to) -> distance,
// and those that run the scenes setMotor(hinge, speed).
// A peer also lists `options`: the tuning values that the law runner tries on its behalf.
import box2d from "./box2d.mjs";
import carom from "./carom.mjs";
import matter from "./matter.mjs";
import planck from "./planck.mjs";
import { rapier, rapierSimd } from "./rapier.mjs";

export const engines = [carom, box2d, rapier, rapierSimd, planck, matter];

/** The named engines, or all of them. */
export function selectEngines(names = engines.map(({ name }) => name)) {
  return [...new Set(names)].map((name) => {
    const engine = engines.find((candidate) => candidate.name === name);
    if (engine) return engine;
    throw new Error(`Unknown engine "${name}". Choose from: ${engines.map((known) => known.name).join(", ")}`);
  });
}
