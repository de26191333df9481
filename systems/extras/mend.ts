import { definePlugin } from "../../api/plugin.ts";
import type { Entity, World } from "../../api/world.ts";
import {
  Appearance,
  Gear,
  Hinge,
  Pulley,
  Rod,
  Rope,
  Slider,
  Spring,
  Target,
  Weld,
  Wheel,
} from "../../components/index.ts";
import { type Component, defineComponent } from "../../components/schema.ts";

export const Mend = defineComponent("mend", {}, { doc: "On a joint: if it has broken, a restart puts it back." });

const JOINTS: readonly Component[] = [Rod, Rope, Spring, Hinge, Slider, Weld, Wheel, Pulley, Gear, Target];

interface Saved {
  /** The entity's joint and appearance. */
  patch: Entity;
  bodies: string[];
}

function save(world: World, e: number): Saved | undefined {
  const name = world.nameOf(e);
  const kind = JOINTS.find((joint) => world.has(e, joint));
  const values = kind && world.get(name, kind);
  if (!kind || !values) return undefined;
  const appearance = world.get(name, Appearance);
  return {
    patch: { [kind.name]: values, mend: {}, ...(appearance && { appearance }) },
    bodies: [values.a, values.b, values.carrier].filter((body) => typeof body === "string"),
  };
}

export default definePlugin({
  name: "mend",
  doc: "Puts broken joints back on `restart`, as they were last tuned, and counts them.",
  components: [Mend],
  params: { label: { default: "", doc: "With one, the readout shows how many are broken." } },
  state: () => ({ whole: new Map<string, Saved>(), broken: new Map<string, Saved>() }),
  systems: [
    {
      phase: "input",
      after: "respawn",
      run(world, { state }) {
        state.whole.clear();
        for (const e of world.query(Mend)) {
          const saved = save(world, e);
          if (saved) state.whole.set(world.nameOf(e), saved);
        }
        if (world.events("restart").length === 0) return;
        for (const [name, saved] of state.broken) {
          if (!saved.bodies.every((body) => world.exists(body))) continue;
          if (world.exists(name)) world.set(name, saved.patch);
          else world.spawn({ name, ...saved.patch });
          state.whole.set(name, saved);
        }
        state.broken.clear();
      },
    },
    {
      phase: "react",
      run(world, { state }) {
        for (const { joint } of world.events("jointBreak")) {
          const saved = state.whole.get(joint);
          if (saved) state.broken.set(joint, saved);
          state.whole.delete(joint);
        }
      },
    },
    {
      phase: "draw",
      run(world, { params: { label }, state: { broken }, pen }) {
        const all = new Set([...broken.keys(), ...Array.from(world.query(Mend), (e) => world.nameOf(e))]);
        if (label) pen.readout(label, `${broken.size} of ${all.size}`);
      },
    },
  ],
});
