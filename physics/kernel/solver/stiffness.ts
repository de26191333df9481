// Substeps by need. An island is as stiff as keeps its mean compression small, and takes the substeps that this, and the
// turning of its joints, ask for. Stiffness is given as the substep rate that would have it.
import { clamp, greater, lesser } from "../scalar.ts";
import {
  CONTACT_PHASE,
  FLUTTER_SLACK,
  LARGE_ISLAND,
  LONE_PHASE_FACTOR,
  MAX_FLUTTERING_BODIES,
  MAX_LIFT_SPEED,
  MAX_LOAD_PATH,
  MAX_STRAIN,
  MAX_SUBSTEP_RATE,
  MAX_SUBSTEP_TURN,
  MAX_TREE_TURN,
  MIN_SUBSTEP_RATE,
  MIN_TREE_RATE,
  SLOP,
  STEADY_ISLAND,
  STIFFNESS_STEP,
  STRAIN_FADE,
  SUBSTEP_ROUNDING,
  SUBSTEP_SLACK,
} from "../tolerances.ts";
import { world } from "../world/world.ts";
import { Island, islands } from "./island.ts";

export function chooseSubsteps(): void {
  for (let index = 0; index < islands.length; index++) {
    const island = islands.at(index);
    const factor = island.bodies === 1 && island.joints === 0 ? LONE_PHASE_FACTOR : 1;
    island.stiffnessRate = clamp(
      nextStiffness(island),
      greater(factor * MIN_SUBSTEP_RATE, island.minStiffnessRate),
      MAX_SUBSTEP_RATE,
    );
    const soft = island.contacts > 0 || island.minStiffnessRate > 0;
    const toFollow = greater(
      island.minRate,
      greater(island.swing / MAX_SUBSTEP_TURN, soft ? 0 : island.freeSwing / MAX_TREE_TURN),
    );
    const rate = clamp(toFollow, soft ? island.stiffnessRate / factor : MIN_TREE_RATE, MAX_SUBSTEP_RATE);
    const mayFlutter = island.split && island.bodies <= MAX_FLUTTERING_BODIES;
    const slack = mayFlutter ? FLUTTER_SLACK : island.joints === 0 && !island.isCrowd() ? SUBSTEP_SLACK : 1;
    const count = max(<i32>ceil((rate / slack) * world.dt - SUBSTEP_ROUNDING), 1);
    // 1, 2, 3, 4, 6, 8, 12 and so on, so that many islands share a number and can be solved side by side.
    const unit = max((1 << (31 - clz(count))) >> 1, 1);
    island.substeps = (count + unit - 1) & -unit;
  }
}

/** The rate at which constraints with this mean strain are compressed as little as the island may be. */
function rateFor(island: Island, strain: f64): f64 {
  const count = <f64>island.bodies;
  return sqrt(strain / (MAX_STRAIN * sqrt(count) * (1 + count / LARGE_ISLAND))) / CONTACT_PHASE;
}

function nextStiffness(island: Island): f64 {
  const count = <f64>island.bodies;
  // Exact joints carry load too, and give nothing. A mesh, and limbs that lie on each other, must hold by themselves.
  const rigid = island.stacked || island.hasMesh ? 0 : min(island.exactJoints, MAX_LOAD_PATH * island.loaded);
  const strain = island.strain / <f64>max(island.loaded + rigid, 1);
  const ownStrain = island.ownStrain / <f64>max(island.contacts, 1);
  const needed = rateFor(island, strain);
  // Before any load has been measured, the island's weight is taken to be spread over its footings.
  const expected = island.footings > 0 ? (0.5 * ownStrain * count) / <f64>island.footings : 0;
  const initial = clamp(rateFor(island, expected), MIN_SUBSTEP_RATE, MAX_SUBSTEP_RATE);
  const last = (island.lastRates + initial * <f64>island.newcomers) / count;
  // A crush is as deep however stiff it is, and all the more ready to fire a body out.
  if (island.crushed) return last / STIFFNESS_STEP;
  // How many bodies a contact carries, and from that how far the island has sunk, in sizes.
  const depth = clamp(strain / (ownStrain + 1), 1, count);
  // A net that is pulled flat sags far more than it stretches. The energy that it holds tells by how much.
  const sunk =
    greater(depth * strain, (0.5 * island.meshEnergy) / island.liftWork) /
    (CONTACT_PHASE * CONTACT_PHASE * last * last);
  // A motor does not wait for its load to stiffen, and would be through it by then.
  const isPressed = island.driven && !island.hasMesh && sunk > SLOP;
  const growth = isPressed ? Infinity : lesser(STIFFNESS_STEP, 1 + (0.5 * MAX_LIFT_SPEED * world.dt) / sunk);
  // A stiffer wedge would only push the harder, and ask for more again.
  const most = island.wedged ? last : last * growth;
  // Softening whenever a bouncing stack is unloaded, and stiffening under load, would pump it up like a swing. So it softens
  // slowly, unless it moves so fast that this energy is nothing to it.
  const pace = island.hasMesh ? 0 : island.speeds / (MAX_LIFT_SPEED * count);
  const softest = last * greater(1 - 0.5 * STRAIN_FADE * (1 + pace * pace) * world.dt, 1 / STIFFNESS_STEP);
  const least = greater(softest, lesser(last, initial));
  // A heavy body must find its support stiff from the first, or it would sink in and be thrown back out.
  const atOnce = rateFor(island, ownStrain);
  // Within this margin it does not follow its load, so it can come to rest.
  const margin = (STIFFNESS_STEP - 1) * lesser(1, sqrt(STEADY_ISLAND / count));
  // `atOnce` jumps as contacts come and go, which a stretched mesh must not follow.
  const ample = (1 + margin) * greater(needed, island.hasMesh ? atOnce : 0);
  // An island that already bears that weight, as one that has just left a heap does, would be thrown by the same step.
  const unborne = rateFor(island, island.unborneStrain / <f64>max(island.contacts, 1));
  return greater(clamp(clamp(last, needed, ample), least, most), lesser(atOnce, greater(most, unborne)));
}
