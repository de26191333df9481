// Mistakes that are legal, so that a scene loads and runs, but surely unmeant.
import type { Schema } from "../../components/schema.ts";
import { inspect } from "../core/inspect.ts";
import { Collider, Drive, type Simulation, Velocity } from "../index.ts";
import { type Bag, show } from "../scene/fault.ts";
import { suggestion } from "../scene/names.ts";
import { MOTORS } from "./authoring/drive.ts";
import { distance, minus, turned } from "./authoring/geometry.ts";
import { isMoving, isPinned, type Joint, jointNamed, pointsOf, poseNamed } from "./authoring/joints.ts";
import { sizeOf } from "./authoring/parts.ts";
import { KEY_CODES, namesKeys } from "./key-codes.ts";

export interface Warning {
  /** Left out for a setting or a control. */
  readonly entity?: string;
  /** It says whom it is about. */
  readonly text: string;
}

/** Anchors may start this far apart, as a share of the smaller body's size. */
const GAP_SHARE = 0.05;

function gapOf(sim: Simulation, joint: Joint): number {
  const [a, b] = pointsOf(sim, joint);
  if (!joint.axis) return distance(a, b);
  const [x, y] = turned(joint.axis, poseNamed(sim, joint.b).angle);
  const [dx, dy] = minus(a, b);
  return Math.abs(dx * y - dy * x) / Math.hypot(x, y);
}

/** A wall or a post is scenery. A sensor, or something smaller than the body and fixed to it for good, was to go along. */
function isMeantToFollow(sim: Simulation, weld: Joint, fixed: string, moving: string): boolean {
  const collider = sim.get(fixed, Collider);
  if (sim.get(fixed, Velocity) || !collider || collider.shape === "plane") return false;
  const gives = ["breakForce", "breakTorque", "frequency"].some((field) => Reflect.get(weld, field));
  return collider.sensor || (!gives && sizeOf(sim, fixed) < sizeOf(sim, moving));
}

function* jointProblems(sim: Simulation, joint: Joint): Generator<string> {
  const { kind, a, b } = joint;
  const moving = [a, b].filter((body) => isMoving(sim, body));
  const fixed = [a, b].find((body) => !isMoving(sim, body));
  if (moving.length === 0) {
    yield `is a ${kind} on nothing that has a mass, so it does nothing.`;
    return;
  }
  if (kind === "weld" && fixed && isMeantToFollow(sim, joint, fixed, moving[0])) {
    const advice = `Make it a part: "part": { "of": ${show(moving[0])} }.`;
    yield `welds ${show(moving[0])} to ${show(fixed)}, which has no mass and so pins it to the world. ${advice}`;
  }
  const gap = isPinned(kind) ? gapOf(sim, joint) : 0;
  if (gap > 1e-6 && gap > GAP_SHARE * Math.min(...moving.map((body) => sizeOf(sim, body) || 1))) {
    const advice = 'Give "at", the point where they meet.';
    yield `is a ${kind} whose anchors start ${Number(gap.toPrecision(3))} m apart, so it will snap them together. ${advice}`;
  }
  const strength = Object.hasOwn(MOTORS, kind) ? MOTORS[kind] : undefined;
  const isDriven = Reflect.get(joint, "motorSpeed") || sim.get(joint.name, Drive);
  if (strength && isDriven && !Reflect.get(joint, strength))
    yield `has a motor that cannot move anything, as ${strength} is 0.`;
}

function* keyProblems(where: string, keys: unknown): Generator<string> {
  for (const key of String(keys ?? "").split(" ")) {
    if (key === "" || KEY_CODES.has(key)) continue;
    const near = ["Arrow", "Key", "Digit"].map((kind) => kind + key[0].toUpperCase() + key.slice(1));
    const meant = near.find((code) => KEY_CODES.has(code));
    yield `has ${show(key)} in ${where}, and no key has that code.${meant ? ` Did you mean "${meant}"?` : suggestion(key, KEY_CODES)}`;
  }
}

function* fieldProblems(owner: string, fields: Schema, read: () => Bag | undefined): Generator<string> {
  for (const key of Object.keys(fields))
    if (namesKeys(fields[key])) yield* keyProblems(`${owner}.${key}`, read()?.[key]);
}

function* entityProblems(sim: Simulation, name: string, hasCheckpoints: boolean): Generator<string> {
  const joint = jointNamed(sim, name);
  if (joint) yield* jointProblems(sim, joint);
  if (sim.get(name, Drive) && !Object.hasOwn(MOTORS, joint?.kind ?? ""))
    yield "has drive, which does nothing there. It goes on a hinge, a slider or a wheel joint.";
  for (const component of inspect(sim).componentsOf(name)) {
    yield* fieldProblems(component.name, component.fields, () => sim.get(name, component));
    if (component.name !== "checkpoint" || !hasCheckpoints) continue;
    const lacking = ["body", "target"].filter((role) => sim.get(name, component)?.[role] === null);
    if (lacking.length > 0) yield `is a checkpoint with no ${lacking.join(" or ")}, so it can never be passed.`;
  }
}

/** `sim` is a scene at its start. */
export function warningsOf(sim: Simulation): Warning[] {
  const inside = inspect(sim);
  const { world } = inside;
  const plugins = inside.plugins().filter(({ present }) => present);
  const hasCheckpoints = plugins.some(({ name, origin }) => name === "checkpoint" && origin === "extra");
  // Only these can be wrong, which spares a look at each body of a crowd.
  const suspects = inside
    .components()
    .filter(({ component }) =>
      Object.values(component.fields).some((field) => namesKeys(field) || ("type" in field && field.type === "entity")),
    )
    .flatMap(({ component }) => Array.from(world.query(component), (e) => world.nameOf(e)));
  const about = (subject: string, problems: Iterable<string>, entity?: string) =>
    Array.from(problems, (problem) => ({ entity, text: `${subject} ${problem}` }));
  return [
    ...[...new Set(suspects)].flatMap((name) => about(show(name), entityProblems(sim, name, hasCheckpoints), name)),
    ...plugins.flatMap(({ name, plugin, params }) =>
      about(
        "The scene",
        fieldProblems(`settings.${name}`, plugin.params ?? {}, () => params),
      ),
    ),
    ...(inside.notes.controls ?? []).flatMap(({ label, keys }) =>
      about(`The control ${show(label)}`, keyProblems("keys", keys)),
    ),
  ];
}
