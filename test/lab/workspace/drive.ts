// The playground's model, driven as the page drives it.
import { readFileSync } from "node:fs";
import { defineComponent, definePlugin, Force, Mass } from "carom";
import { Autosave, readAutosave } from "../../../src/lab/authoring/autosave.ts";
import { parseLeniently } from "../../../src/lab/scene-code.ts";
import { Workspace } from "../../../src/lab/workspace.ts";

export const preset = (name) => JSON.parse(readFileSync(`scenes/${name}.json`, "utf8"));

export function open(scene, plugins = []) {
  const work = new Workspace(plugins);
  work.load(scene);
  return work;
}

export function play(work, ticks, each = () => {}) {
  for (let i = 0; i < ticks; i++) {
    if (!work.timeline.step()) throw new Error(work.timeline.fault.message);
    each();
  }
}

/** A new page with these plugins, opened on the autosave of this one. */
export function reload(work, plugins = work.sitePlugins) {
  const items = new Map();
  const store = { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) };
  const autosave = new Autosave(() => store);
  autosave.save({ savedAt: 0, scene: work.document.scene, original: work.document.original });
  const saved = readAutosave(autosave.key, items.get(autosave.key)).work;
  const next = new Workspace(plugins);
  next.load(parseLeniently(JSON.stringify(saved.scene), plugins, true), undefined, true);
  next.document.original = saved.original;
  return next;
}

/** A plugin that pushes the bodies which have its component, in whatever version the test asks for. */
export function sail({
  name = "sail",
  fields = { area: { default: 1 } },
  params = { gust: { default: 1 } },
  ...options
} = {}) {
  const Sail = defineComponent("sail", fields, { needs: [Mass], ...options });
  const run = (world, context) => {
    for (const e of world.query(Sail))
      world.columns(Force).x[e] += (context.params.gust ?? 1) * (world.read(Sail).area?.[e] ?? 1);
  };
  return definePlugin({ name, components: [Sail], params, systems: [{ phase: "forces", run }] });
}
