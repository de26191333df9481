import { definePlugin } from "../api/plugin.ts";

const [STUCK, SLIDING, ROLLING] = [0, 1, 2];
/** A friction force this near its limit is at it, but for rounding. */
const NEARLY = 0.999999;

export const friction = definePlugin({
  name: "friction",
  doc: "Decides which contacts stick, slide or roll. Without it nothing has friction, not even an impact.",
  systems: [
    {
      phase: "contact",
      // Coulomb's rule: friction is at most mu N, with the static mu while the surfaces stick and the kinetic one while
      // they slide. The solver applies it in the coming tick.
      run(world, { dt: elapsed }) {
        const contacts = world.contactColumns();
        if (!contacts.varies) return;
        const { count, slip, previousSlip, spin, inverseMass, normalForce, frictionForce } = contacts;
        const { staticFriction, kineticFriction, friction, state } = contacts;
        const { dt } = world;
        for (let i = 0; i < count; i++) {
          // It has gripped if it needed less than its limit, or if the slip has passed through 0.
          // After an edit this runs again with no time elapsed, and what has just stuck stays so.
          const gripped =
            (elapsed === 0 && state[i] !== SLIDING) ||
            Math.abs(frictionForce[i]) < NEARLY * friction[i] * normalForce[i] ||
            slip[i] * previousSlip[i] < 0;
          // Then it stays stuck through any slip that a tick of static friction can stop.
          const stoppable = gripped ? staticFriction[i] * normalForce[i] * inverseMass[i] * dt : 0;
          const sticks = Math.abs(slip[i]) <= stoppable;
          friction[i] = sticks ? staticFriction[i] : kineticFriction[i];
          state[i] = sticks ? (spin[i] === 0 ? STUCK : ROLLING) : SLIDING;
        }
      },
    },
  ],
});
