// What a body touches or last hit, with the pair's values and the reason for them.

import { MIX, type PairRule } from "../../api/helpers/mixing.ts";
import { PAIR_RULES } from "../../components/material.ts";
import { inspect } from "../core/inspect.ts";
import { Material, type Simulation } from "../index.ts";
import type { Timeline } from "./timeline.ts";

export interface Explained {
  readonly value: number;
  /** A short phrase. */
  readonly why: string;
}

export interface PairReport {
  readonly other: string;
  readonly relation: "touching" | "last hit";
  /** Of the hit, in seconds. */
  readonly time?: number;
  readonly restitution: Explained;
  /** The kinetic coefficient. */
  readonly friction: Explained;
}

const PHRASES: Record<PairRule, string> = {
  max: "max",
  multiply: "product",
  min: "min",
  geometric: "geometric mean",
  average: "average",
};
const RULE_FIELDS = { restitution: "restitutionRule", kineticFriction: "frictionRule" } as const;
type Coefficient = keyof typeof RULE_FIELDS;

const short = (value: number) => Number(value.toPrecision(3));

/** What the two materials give as they are now. */
function mixed(sim: Simulation, names: readonly string[], field: Coefficient): Explained {
  const { world } = inspect(sim);
  if (field === "kineticFriction" && !world.isRunning("friction")) return { value: 0, why: "friction is off" };
  const [a, b] = names.map((name) => sim.get(name, Material));
  if (!a || !b) {
    const only = a ?? b;
    if (!only) return { value: Material.fields[field].default, why: "neither has a material" };
    return { value: only[field], why: `"${names[a ? 1 : 0]}" has no material` };
  }
  const key = RULE_FIELDS[field];
  const own = PAIR_RULES.find((rule) => a[key] === rule || b[key] === rule);
  const scene = PAIR_RULES.find((rule) => rule === world.settings("contacts")?.[key]);
  const rule = own ?? scene ?? "min";
  const owner = own ? `the rule of "${names[a[key] === own ? 0 : 1]}"` : "the scene's rule";
  const why = `${PHRASES[rule]} of ${short(a[field])} and ${short(b[field])}, ${owner}`;
  return { value: MIX[rule](a[field], b[field]), why };
}

/** The value is always the one that the engine used. The materials explain it only if they agree with it. */
function explain(sim: Simulation, names: readonly string[], field: Coefficient, value: number): Explained {
  const inspector = inspect(sim);
  const gone = names.find((name) => inspector.world.indexOf(name) < 0);
  if (gone !== undefined) return { value, why: `"${gone}" has been removed` };
  const expected = mixed(sim, names, field);
  if (Math.abs(expected.value - value) <= 1e-9 * value) return { value, why: expected.why };
  const hooks = inspector
    .plugins()
    .filter(({ present, enabled, plugin: { contact } }) => {
      return present && enabled && contact && names.some((name) => sim.get(name, contact.component));
    })
    .map(({ name }) => `"${name}"`);
  if (hooks.length > 0) return { value, why: `set by the plugin ${hooks.join(" or ")}` };
  return { value, why: `the materials now give ${short(expected.value)}: ${expected.why}` };
}

/** Everything that an entity touches, or if there is nothing, its last hit. */
export function pairsOf(sim: Simulation, name: string, timeline?: Pick<Timeline, "lastImpact">): PairReport[] {
  const values = (other: string, restitution: number, friction: number) => ({
    other,
    restitution: explain(sim, [name, other], "restitution", restitution),
    friction: explain(sim, [name, other], "kineticFriction", friction),
  });
  // A box on a floor touches it at two points, and is still one pair.
  const touching = new Map(sim.contacts(name).map((contact) => [contact.b, contact]));
  const hit = touching.size === 0 ? timeline?.lastImpact(name) : undefined;
  if (hit)
    return [{ ...values(hit.other, hit.restitution, hit.friction), relation: "last hit", time: hit.tick * sim.dt }];
  return [...touching.values()].map(({ b, restitution, kineticFriction }) => ({
    ...values(b, restitution, kineticFriction),
    relation: "touching",
  }));
}
