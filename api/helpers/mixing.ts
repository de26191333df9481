// The pair rules, for code outside the kernel.
import { Collider, Material } from "../../components/index.ts";
import { PAIR_RULES } from "../../components/material.ts";
import type { World } from "../world.ts";

export type PairRule = (typeof PAIR_RULES)[number];

/** What two colliders' materials come to. */
export interface Surface {
  restitution: number;
  staticFriction: number;
  kineticFriction: number;
  rollingFriction: number;
}

export const MIX: Readonly<Record<PairRule, (a: number, b: number) => number>> = {
  max: Math.max,
  multiply: (a, b) => a * b,
  min: Math.min,
  geometric: (a, b) => Math.sqrt(a * b),
  average: (a, b) => (a + b) / 2,
};

/** A material's own rule beats the scene's. Its column counts from 1 in order of precedence, and 0 is "scene". */
function ruleOf(first: number, second: number, scene: unknown): PairRule {
  const own = Math.min(first || Infinity, second || Infinity);
  return own === Infinity ? (scene as PairRule) : PAIR_RULES[own - 1];
}

/** Mixes two entities' materials as the engine does. One material alone applies unmixed, and none gives the defaults. */
export function mixMaterials(world: World, a: number, b: number): Surface {
  const material = world.read(Material);
  const hasA = world.has(a, Material);
  const hasB = world.has(b, Material);
  const scene = world.settings("contacts");
  const bounce = ruleOf(material.restitutionRule[a], material.restitutionRule[b], scene?.restitutionRule ?? "min");
  const grip = ruleOf(material.frictionRule[a], material.frictionRule[b], scene?.frictionRule ?? "geometric");
  const mixed = (field: keyof Surface, rule: PairRule) => {
    if (hasA && hasB) return MIX[rule](material[field][a], material[field][b]);
    return hasA || hasB ? material[field][hasA ? a : b] : Material.fields[field].default;
  };
  const kineticFriction = mixed("kineticFriction", grip);
  return {
    restitution: mixed("restitution", bounce),
    staticFriction: Math.max(mixed("staticFriction", grip), kineticFriction),
    kineticFriction,
    rollingFriction: mixed("rollingFriction", grip),
  };
}

/** Whether two colliders are solid to each other. */
export function canCollide(world: World, a: number, b: number): boolean {
  const { sensor, layer, mask, group } = world.read(Collider);
  if (sensor[a] || sensor[b] || (group[a] !== "" && group[a] === group[b])) return false;
  return (mask[a] & layer[b]) !== 0 && (mask[b] & layer[a]) !== 0;
}
