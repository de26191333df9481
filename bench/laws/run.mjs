// Runs the laws. A peer gets every combination of its tuning options until one passes, and keeps its best result.
import { selectEngines } from "../engines/index.mjs";
import { select } from "../select.mjs";
import { laws } from "./index.mjs";

/** Every combination of a peer's options; a slow law may narrow the values worth trying. */
const combinations = (options = {}, narrowed = {}) =>
  Object.entries(options).reduce(
    (tunings, [key, values]) =>
      tunings.flatMap((tuning) => (narrowed[key] ?? values).map((value) => ({ ...tuning, [key]: value }))),
    [{}],
  );

function attempt(law, engine, params, tuning) {
  const tuned = { ...engine, create: (scene, hints) => engine.create(scene, { ...tuning, ...hints }) };
  try {
    const error = law.measure(tuned, params);
    return { status: error <= law.tolerance ? "pass" : "fail", error, tuning };
  } catch (thrown) {
    return { status: thrown?.name === "Unsupported" ? "n/a" : "error", reason: String(thrown?.message ?? thrown) };
  }
}

/** One law on one loaded engine: { status: "pass" | "fail", error, tuning } or { status: "n/a" | "error", reason }. */
function runLaw(law, engine, { params, refine = 1 } = {}) {
  const rank = ({ error }) => (error >= 0 ? error : Infinity);
  let best;
  for (const tuning of combinations(engine.options, law.options)) {
    // A long law may stop as soon as it is doing worse than the best tuning so far.
    const giveUpAbove = best ? rank(best) : Infinity;
    const result = attempt(law, engine, { ...params, giveUpAbove }, engine.options ? { ...tuning, refine } : {});
    if (result.status === "pass" || result.status === "n/a") return result;
    if (!best || rank(result) < rank(best)) best = result;
  }
  return best;
}

/** `params` overrides law parameters by law name; `refine` splits each of a peer's ticks into that many steps. */
export async function runLaws({ engines, only, params = {}, refine = 1, onProgress } = {}) {
  if (!(Number.isInteger(refine) && refine >= 1)) throw new Error("refine must be a whole number, 1 or more");
  const ready = selectEngines(engines);
  const chosen = select(laws, only);
  for (const engine of ready) await engine.load();
  const rows = chosen.map((law) => {
    const { name, expects, tolerance } = law;
    onProgress?.(name);
    const results = ready.map((engine) => [engine.name, runLaw(law, engine, { params: params[name], refine })]);
    return { name, expects, tolerance, results: Object.fromEntries(results) };
  });
  return { engines: ready.map(({ name, version }) => ({ name, version })), refine, rows };
}
