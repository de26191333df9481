// Box2D's joints as ours. It measures B against A, and we measure `a` against `b`, so its B is our `a`.
import { type Bag, expected } from "../../scene/fault.ts";
import { readNumber } from "../../scene/values.ts";
import type { Data } from "../data.ts";
import type { Level } from "../level.ts";
import { distanceMassRatio, type Ends, type JointedBody, weldMassRatio, wheelMassRatio } from "./springs.ts";
import { amount, customProperties, float, short, vector } from "./values.ts";

const limits = (joint: Data) =>
  joint.flag("enableLimit") && { lower: float(joint, "lowerLimit"), upper: float(joint, "upperLimit") };

const motor = (joint: Data, ours: string, theirs: string) =>
  joint.flag("enableMotor") && { motorSpeed: float(joint, "motorSpeed"), [ours]: amount(joint, theirs) };

/** With the stiffness and the damping that it has in Box2D. */
function spring(joint: Data, massRatio: number, keys = ["frequency", "dampingRatio"]) {
  const [frequency, dampingRatio] = keys.map((key) => short(Math.sqrt(massRatio) * amount(joint, key)));
  return { frequency, dampingRatio };
}

const isSprung = (joint: Data) => amount(joint, "frequency") > 0;

const axis = (joint: Data) => vector(joint, joint.has("localAxisA") ? "localAxisA" : "localAxis1");

const wheel = (joint: Data, ends: Ends): Bag => ({
  axis: axis(joint),
  ...spring(joint, wheelMassRatio(ends), ["springFrequency", "springDampingRatio"]),
  ...motor(joint, "maxTorque", "maxMotorTorque"),
});

function pulley(joint: Data, { a, b }: Ends): Bag {
  const ratio = float(joint, "ratio");
  // Here the ratio counts B's side, as ours does b's.
  const ends = { a: b.name, b: a.name, anchorA: vector(joint, "anchorA"), anchorB: vector(joint, "anchorB") };
  const length = short(amount(joint, "lengthA") + ratio * amount(joint, "lengthB")) || undefined;
  return { ...ends, groundA: vector(joint, "groundAnchorA"), groundB: vector(joint, "groundAnchorB"), ratio, length };
}

const strengths = (joint: Data) => ({ maxForce: amount(joint, "maxForce"), maxTorque: amount(joint, "maxTorque") });

/** Each gives our component's name, and its fields beyond the usual ends. */
const KINDS = new Map<string, (joint: Data, ends: Ends) => [string, Bag]>(
  Object.entries({
    revolute: (joint: Data) => [
      "hinge",
      { restAngle: float(joint, "refAngle"), ...limits(joint), ...motor(joint, "maxTorque", "maxMotorTorque") },
    ],
    prismatic: (joint: Data) => [
      "slider",
      {
        restAngle: float(joint, "refAngle"),
        axis: axis(joint),
        ...limits(joint),
        ...motor(joint, "maxForce", "maxMotorForce"),
      },
    ],
    distance(joint: Data, ends: Ends) {
      const length = amount(joint, "length");
      return isSprung(joint) ? ["spring", { length, ...spring(joint, distanceMassRatio(ends)) }] : ["rod", { length }];
    },
    rope: (joint: Data) => ["rope", { length: amount(joint, "maxLength") }],
    weld: (joint: Data, ends: Ends) => [
      "weld",
      { restAngle: float(joint, "refAngle"), ...(isSprung(joint) && spring(joint, weldMassRatio(ends))) },
    ],
    wheel: (joint: Data, ends: Ends) => ["wheel", wheel(joint, ends)],
    pulley: (joint: Data, ends: Ends) => ["pulley", pulley(joint, ends)],
    motor(joint: Data) {
      // Before version 1.7 the editor wrote the offset as anchorA.
      const anchorB = vector(joint, joint.has("linearOffset") ? "linearOffset" : "anchorA");
      return ["target", { anchorA: [0, 0], anchorB, restAngle: float(joint, "refAngle"), ...strengths(joint) }];
    },
    mouse: (joint: Data) => [
      "target",
      { b: undefined, anchorB: vector(joint, "target"), ...strengths(joint), ...(isSprung(joint) && spring(joint, 1)) },
    ],
  } satisfies Record<string, (joint: Data, ends: Ends) => [string, Bag]>),
);

function itemAt<T>(holder: Data, key: string, items: readonly T[]): T {
  return items[
    holder.read(key, (input) => {
      const index = readNumber(input ?? 0);
      if (!(index in items)) throw expected(`an index below ${items.length}`, input);
      return index;
    })
  ];
}

export function readJoints(joints: readonly Data[], bodies: readonly (JointedBody | undefined)[], level: Level): void {
  const endsOf = (joint: Data): Ends | undefined => {
    const [a, b] = [itemAt(joint, "bodyB", bodies), itemAt(joint, "bodyA", bodies)];
    return a && b && { a: { ...a, anchor: vector(joint, "anchorB") }, b: { ...b, anchor: vector(joint, "anchorA") } };
  };
  /** Ours couples two bodies that turn on one carrier. */
  const gear = (joint: Data): Bag | undefined => {
    const hinges = [itemAt(joint, "joint1", joints), itemAt(joint, "joint2", joints)];
    const [first, second] = hinges.map((hinge) => (hinge.text("type") === "revolute" ? endsOf(hinge) : undefined));
    if (!first || !second) return undefined;
    const carrier = first.b.name === second.b.name ? first.b.name : undefined;
    if (carrier === undefined && first.b.invMass + second.b.invMass > 0) return undefined;
    return { a: first.a.name, b: second.a.name, ratio: float(joint, "ratio"), carrier };
  };

  for (const joint of joints) {
    const type = joint.text("type");
    const name = joint.text("name") || type;
    const collide = joint.flag("collideConnected") || undefined;
    const convert = KINDS.get(type);
    const ends = convert && endsOf(joint);
    const geared = type === "gear" && gear(joint);
    for (const [property] of customProperties(joint)) level.warnings.leaveOut("joints' properties", property);
    if (geared) level.addJoint(name, { gear: { ...geared, collide } });
    else if (convert && ends) {
      const [component, fields] = convert(joint, ends);
      const anchors = { anchorA: ends.a.anchor, anchorB: ends.b.anchor };
      level.addJoint(name, { [component]: { a: ends.a.name, b: ends.b.name, ...anchors, ...fields, collide } });
    } else if (convert) level.warnings.leaveOut("joints of inactive bodies", name);
    else if (type === "gear") level.warnings.leaveOut("gears that do not join two hinges on one carrier", name);
    else level.warnings.leaveOut(`joints of the type "${type.slice(0, 60)}"`, name);
  }
}
