// Tells the kernel what a joint is.
import type { Host } from "../../api/host.ts";
import { math } from "../../api/math.ts";
import { isCustomJoint } from "../../components/joints/custom.ts";
import type { ends } from "../../components/joints/ends.ts";
import { JOINTS } from "../../components/joints/index.ts";
import type { Component, Point } from "../../components/schema.ts";
import { measureJoint } from "../derive.ts";
import { JointField, JointKind, type Kernel } from "../generated/bindings.ts";
import { Key } from "../key.ts";
import { errorsOf } from "./custom-joints.ts";
import { type BodyColumns, describeBody } from "./describe.ts";
import { unusable } from "./faults.ts";
import { recordOf } from "./memory.ts";

export type JointComponent = Component<typeof ends>;

const kindsByComponents = new WeakMap<readonly Component[], readonly JointComponent[]>();

/** The built-in kinds, and then the world's own. */
export function jointKindsOf({ components }: Host): readonly JointComponent[] {
  const kinds =
    kindsByComponents.get(components) ?? ([...JOINTS, ...components.filter(isCustomJoint)] as JointComponent[]);
  kindsByComponents.set(components, kinds);
  return kinds;
}

export function jointKindOf(world: Host, e: number): JointComponent | undefined {
  for (const kind of jointKindsOf(world)) if (world.has(e, kind)) return kind;
  return undefined;
}

/** Each field's place in the record, and its value where a kind has no such field or it is left out. */
const NUMBERS = [
  ["length", JointField.Length, 0],
  ["restAngle", JointField.RestAngle, 0],
  ["lower", JointField.Lower, -Infinity],
  ["upper", JointField.Upper, Infinity],
  ["frequency", JointField.Frequency, Number.NaN],
  ["dampingRatio", JointField.DampingRatio, Number.NaN],
  ["maxForce", JointField.MaxForce, Infinity],
  ["maxTorque", JointField.MaxTorque, Infinity],
  ["breakForce", JointField.BreakForce, Infinity],
  ["breakTorque", JointField.BreakTorque, Infinity],
  ["motorSpeed", JointField.MotorSpeed, 0],
  ["stiffness", JointField.Stiffness, 0],
  ["damping", JointField.Damping, 0],
  ["ratio", JointField.Ratio, 1],
] as const;

const POINTS = [
  ["anchorA", JointField.AnchorAX],
  ["anchorB", JointField.AnchorBX],
  ["axis", JointField.AxisX],
  ["groundA", JointField.GroundAX],
  ["groundB", JointField.GroundBX],
] as const;

export function describeJoint(world: Host, kernel: Kernel, e: number, columns: BodyColumns): void {
  const kind = jointKindOf(world, e);
  if (!kind) {
    kernel.removeJoint(e);
    return;
  }
  measureJoint(world, e);
  const isCustom = isCustomJoint(kind);
  const joint = world.read(kind as Component) as Record<string, ArrayLike<unknown> | undefined>;
  // A user's own fields mean nothing to the kernel, whatever they are called.
  const read = (field: string) =>
    isCustom && !/^(anchor[AB]|break(Force|Torque)|a|b)$/.test(field) ? undefined : joint[field]?.[e];
  const [a, b, carrier] = ["a", "b", "carrier"].map((field) => world.indexOf((read(field) as string | null) ?? ""));
  if (a < 0 || a === b) throw new Error(`The ${kind.name} "${world.nameOf(e)}" must name two different bodies.`);
  for (const end of [a, b, carrier]) if (end >= 0 && !kernel.hasBody(end)) describeBody(world, kernel, end, columns);
  const rowCount = isCustom ? errorsOf(world, e, kind).length : 0;

  const record = recordOf(kernel);
  record[JointField.Serial] = world.serials[e];
  record[JointField.Kind] = isCustom ? JointKind.Custom : (JOINTS as readonly unknown[]).indexOf(kind);
  record[JointField.A] = a;
  record[JointField.B] = b;
  record[JointField.Carrier] = carrier;
  record[JointField.Collide] = joint.collide?.[e] as number;
  record[JointField.RowCount] = rowCount;
  record[JointField.Key] = isCustom ? new Key().addText(JSON.stringify(world.get(world.nameOf(e), kind))).value : 0;
  for (const [name, field, fallback] of NUMBERS) {
    const value = (read(name) as number | undefined) ?? Number.NaN;
    const isRequired = read(name) !== undefined && "default" in (kind as Component).fields[name];
    if (isRequired && !Number.isFinite(value)) throw unusable(world, e, kind, [name], "a finite number");
    record[field] = Number.isNaN(value) ? fallback : value;
  }
  for (const [name, field] of POINTS) {
    const [x, y] = (read(name) as Point | undefined) ?? [0, 0];
    const length = name === "axis" ? math.hypot(x, y) || 1 : 1;
    record[field] = x / length;
    record[field + 1] = y / length;
  }
  kernel.setJoint(e);
}
