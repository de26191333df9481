import { definePlugin } from "../../api/plugin.ts";
import { pressed, released } from "../../api/presses.ts";
import type { World } from "../../api/world.ts";
import { Mass, Material, Position } from "../../components/index.ts";
import { defineComponent } from "../../components/schema.ts";

export const Dropper = defineComponent(
  "dropper",
  {
    entity: { type: "template", doc: "What it drops. The dropper sets its name, position and material." },
    materials: { default: "rubber steel", doc: "Presets, separated by spaces. The digit keys pick among them." },
    picked: { default: 1, min: 1, max: 9, integer: true, doc: "Which of them a click drops." },
    spacing: { default: 1, min: 0, slider: [0, 3], unit: "m", doc: "Of the row that is dropped at the dropper." },
  },
  { needs: [Position], doc: "Drops a body at each click, or a row of one of each material." },
);

function menuOf(world: World, e: number): { materials: string[]; picked: string } {
  const materials = world.read(Dropper).materials[e].trim().split(/\s+/);
  return { materials, picked: materials[Math.min(world.read(Dropper).picked[e], materials.length) - 1] };
}

export default definePlugin({
  name: "dropper",
  doc: "Runs droppers.",
  components: [Dropper],
  params: {
    rowKey: { default: "Space", keys: true, doc: "Keys that drop one of each." },
    clearKey: { default: "KeyC", keys: true, doc: "Keys that remove every body with a mass." },
  },
  systems: [
    {
      phase: "input",
      run(world, { params }) {
        const { entity, picked, spacing } = world.columns(Dropper);
        const { x, y } = world.read(Position);
        if (pressed(world, params.clearKey)) for (const e of world.query(Mass)) world.remove(world.nameOf(e));
        for (const e of world.query(Dropper)) {
          const { materials } = menuOf(world, e);
          const drop = (material: string, x: number, y: number) =>
            world.spawn({ ...entity[e], name: undefined, material, position: { x, y } });
          for (const [i, material] of materials.entries()) {
            if (pressed(world, `Digit${i + 1} Numpad${i + 1}`)) picked[e] = i + 1;
            const offset = (i - (materials.length - 1) / 2) * spacing[e];
            if (pressed(world, params.rowKey)) drop(material, x[e] + offset, y[e]);
          }
          if (released(world)) drop(menuOf(world, e).picked, world.input.pointer.x, world.input.pointer.y);
        }
      },
    },
    {
      phase: "draw",
      run(world, { pen }) {
        for (const e of world.query(Dropper)) {
          const { picked } = menuOf(world, e);
          pen.readout("Material", picked, Material.presets?.[picked]?.color);
        }
      },
    },
  ],
});
