import { definePlugin } from "../../api/plugin.ts";
import { axis, held } from "../../api/presses.ts";
import { defineComponent } from "../../components/schema.ts";
import { Character } from "./character.ts";

export const CharacterKeys = defineComponent(
  "character-keys",
  {
    speed: { default: 4, min: 0, slider: [0, 10], unit: "m/s", doc: "While a key is held." },
    left: { default: "KeyA ArrowLeft", keys: true, doc: "Keys that walk left." },
    right: { default: "KeyD ArrowRight", keys: true, doc: "Keys that walk right." },
    jump: { default: "KeyW ArrowUp Space", keys: true, doc: "Keys that jump." },
    drop: { default: "KeyS ArrowDown", keys: true, doc: "Keys that drop through a one-way ledge." },
  },
  { needs: [Character], doc: "Lets keys move a character." },
);

export default definePlugin({
  name: "character-keys",
  doc: "Turns keys into a character's `moveX`, `jump` and `dropThrough`.",
  components: [CharacterKeys],
  systems: [
    {
      phase: "input",
      run(world) {
        const keys = world.read(CharacterKeys);
        const { moveX, jump, dropThrough } = world.columns(Character);
        for (const e of world.query(CharacterKeys, Character)) {
          moveX[e] = keys.speed[e] * axis(world, keys.left[e], keys.right[e]);
          jump[e] = Number(held(world, keys.jump[e]));
          dropThrough[e] = Number(held(world, keys.drop[e]));
        }
      },
    },
  ],
});
