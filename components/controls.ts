// Keys are KeyboardEvent codes. A field may list several, separated by spaces.
import { Mass } from "./mass.ts";
import { defineComponent } from "./schema.ts";

export const Thrust = defineComponent(
  "thrust",
  {
    acceleration: { default: 10, min: 0, slider: [0, 50], unit: "m/s²", doc: "While a key is held." },
    maxSpeed: { type: "number", above: 0, slider: [0.5, 20], unit: "m/s", doc: "Keys add no speed beyond it." },
    up: { default: "KeyW ArrowUp", keys: true, doc: "Keys that push up." },
    down: { default: "KeyS ArrowDown", keys: true, doc: "Keys that push down." },
    left: { default: "KeyA ArrowLeft", keys: true, doc: "Keys that push left." },
    right: { default: "KeyD ArrowRight", keys: true, doc: "Keys that push right." },
  },
  { needs: [Mass], doc: "Lets keys push a body." },
);

export const Drive = defineComponent(
  "drive",
  {
    forward: { default: "KeyD ArrowRight", keys: true, doc: "Keys that run the motor at speed." },
    reverse: { default: "", keys: true, doc: "Keys that run it backwards." },
    speed: { default: 10, slider: [-40, 40], doc: "In rad/s for a hinge or wheel, m/s for a slider." },
    idleSpeed: { default: 0, slider: [-40, 40], doc: "The motor's speed with no key held." },
  },
  { doc: "Lets keys run the motor of this entity's hinge, slider or wheel." },
);
