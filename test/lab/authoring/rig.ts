import { inspect } from "../../../src/core/inspect.ts";
import { createSimulation } from "../../../src/index.ts";
import { SceneDocument } from "../../../src/lab/authoring/document.ts";

/** A document and its run, as the page holds them. */
export function rig(scene, plugins = []) {
  const run = { sim: createSimulation(scene, { plugins }), plugins };
  const doc = new SceneDocument(scene, run);
  const reset = () => createSimulation(JSON.parse(JSON.stringify(doc.scene)), { plugins: run.plugins });
  return { run, sim: run.sim, doc, reset };
}

/** Everything that a scene says, whatever the order of its entities. */
export function contents(sim) {
  const inside = inspect(sim);
  return {
    entities: Object.fromEntries(inside.names().map((name) => [name, inside.entity(name)])),
    settings: sim.toScene().settings,
    systems: sim.systems,
  };
}
