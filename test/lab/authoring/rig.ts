import { inspect } from "../../../src/core/inspect.ts";
import { createSimulation } from "../../../src/index.ts";
import { SceneDocument } from "../../../src/lab/authoring/document.ts";

/** A document and its run, as the page holds them. */
export function rig(scene, plugins = []) {
  const doc = new SceneDocument(scene, plugins);
  const reset = () => createSimulation(JSON.parse(JSON.stringify(doc.scene)), { plugins: doc.plugins });
  return { sim: doc.run.sim, doc, reset };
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
