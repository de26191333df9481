// The textbook loop. `"settings": { "classic": {} }` runs it in place of the kernel's systems.
import { definePlugin, type Plugin } from "../../api/plugin.ts";
import classicCollision from "./collision.ts";
import classicFriction from "./friction.ts";
import classicImpulse from "./impulse.ts";
import classicIntegrate from "./integrate.ts";
import classicRest from "./rest.ts";

export { classicCollision, classicFriction, classicImpulse, classicIntegrate, classicRest };

export const classic = definePlugin({
  name: "classic",
  doc: "The textbook loop for balls: five stages in plain TypeScript, in place of the kernel's systems.",
});

/** In running order, each under the name of the built-in system that it stands in for. */
export const classicStages: Readonly<Record<string, Plugin>> = {
  integrate: classicIntegrate,
  collision: classicCollision,
  impulse: classicImpulse,
  friction: classicFriction,
  rest: classicRest,
};
