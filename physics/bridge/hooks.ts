// Shows the kernel's hooked pairs to the plugins' contact hooks.
import type { Host } from "../../api/host.ts";
import type { Pair } from "../../api/plugin.ts";
import { EndsField, PairField } from "../generated/bindings.ts";
import { throwLater } from "./faults.ts";
import { kernelOf } from "./link.ts";
import { recordOf } from "./memory.ts";

type OpenPair = { -readonly [Key in keyof Pair]-?: Pair[Key] };

const AMOUNTS = [
  ["restitution", PairField.Restitution],
  ["staticFriction", PairField.StaticFriction],
  ["kineticFriction", PairField.KineticFriction],
  ["rollingFriction", PairField.RollingFriction],
  ["kick", PairField.Kick],
] as const;

function refuse(world: Host, pair: Pair, field: keyof Pair, expected: string): never {
  throw new Error(
    `A contact hook on "${world.nameOf(pair.self)}" set ${field} to ${pair[field]}; expected ${expected}.`,
  );
}

/** Runs the hooks of a's side of the pair, or of b's. Returns the speed that they gave that surface. */
function showSide(world: Host, pair: OpenPair, given: Float64Array, isA: boolean): number {
  pair.selfBody = given[isA ? EndsField.A : EndsField.B];
  pair.other = given[isA ? EndsField.B : EndsField.A];
  pair.selfCollider = given[isA ? EndsField.ColliderA : EndsField.ColliderB];
  pair.otherCollider = given[isA ? EndsField.ColliderB : EndsField.ColliderA];
  pair.normalX = isA ? given[PairField.NormalX] : -given[PairField.NormalX];
  pair.normalY = isA ? given[PairField.NormalY] : -given[PairField.NormalY];
  pair.surfaceSpeed = 0;
  const { selfBody, selfCollider } = pair;
  for (const hook of world.contactHooks) {
    pair.self = selfBody;
    if (world.has(selfBody, hook.component)) hook.run(pair);
    if (selfCollider === selfBody || !world.has(selfCollider, hook.component)) continue;
    pair.self = selfCollider;
    hook.run(pair);
  }
  if (!Number.isFinite(pair.surfaceSpeed)) refuse(world, pair, "surfaceSpeed", "a finite number");
  for (const [field] of AMOUNTS) {
    if (!(pair[field] >= 0 && pair[field] < Infinity)) refuse(world, pair, field, "a number, 0 or more");
  }
  return pair.surfaceSpeed;
}

/** The kernel's `onPair` for this world. */
export function pairCallback(world: Host): () => void {
  const pair = {} as OpenPair;
  // A hook may ask the kernel something, which overwrites the record.
  const given = new Float64Array(PairField.Kick + 1);
  return () => {
    const record = recordOf(kernelOf(world));
    for (let field = 0; field < given.length; field++) given[field] = record[field];
    pair.speed = given[PairField.Speed];
    pair.impact = given[PairField.Impact] !== 0;
    pair.passing = given[PairField.Passing] !== 0;
    pair.enabled = true;
    for (const [name, field] of AMOUNTS) pair[name] = given[field];
    try {
      // Either surface, running clockwise, carries b against the tangent.
      given[PairField.SurfaceSpeed] = 0 - showSide(world, pair, given, true) - showSide(world, pair, given, false);
      given[PairField.Enabled] = pair.enabled ? 1 : 0;
      for (const [name, field] of AMOUNTS) given[field] = pair[name];
    } catch (error) {
      throwLater(world, error);
    }
    recordOf(kernelOf(world)).set(given);
  };
}
