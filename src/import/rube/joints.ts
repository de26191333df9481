// Box2D's joints as ours. It measures B against A, and we measure `a` against `b`, so its B is our `a`.
import { type Bag, expected } from "../../scene/fault.ts";
import { readNumber } from "../../scene/values.ts";
import type { Data } from "../data.ts";
import type { Level } from "../level.ts";
import { amount, customProperties, float, short, vector } from "./values.ts";

export interface JointedBody {
  readonly name: string;
  /** Infinity unless it is dynamic. */
  readonly kg: number;
}

interface Ends {
  readonly a: JointedBody;
  readonly b: JointedBody;
}

const limits = (joint: Data) =>
  joint.flag("enableLimit") && { lower: float(joint, "lowerLimit"), upper: float(joint, "upperLimit") };

const motor = (joint: Data, ours: string, theirs: string) =>
  joint.flag("enableMotor") && { motorSpeed: float(joint, "motorSpeed"), [ours]: amount(joint, theirs) };

const springiness = (joint: Data) =>
  amount(joint, "frequency") > 0 && {
    frequency: amount(joint, "frequency"),
    dampingRatio: amount(joint, "dampingRatio"),
  };

const axis = (joint: Data) => vector(joint, joint.has("localAxisA") ? "localAxisA" : "localAxis1");

function wheel(joint: Data, { a, b }: Ends): Bag {
  // Box2D's frequency is for the pair's reduced mass, and ours for the chassis alone. This keeps the same spring.
  const share = b.kg === Infinity ? 1 : Math.sqrt(1 / (1 + b.kg / a.kg));
  return {
    axis: axis(joint),
    frequency: short(share * amount(joint, "springFrequency")),
    dampingRatio: short(share * amount(joint, "springDampingRatio")),
    ...motor(joint, "maxTorque", "maxMotorTorque"),
  };
}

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
    distance: (joint: Data) => [
      springiness(joint) ? "spring" : "rod",
      { length: amount(joint, "length"), ...springiness(joint) },
    ],
    rope: (joint: Data) => ["rope", { length: amount(joint, "maxLength") }],
    weld: (joint: Data) => ["weld", { restAngle: float(joint, "refAngle"), ...springiness(joint) }],
    wheel: (joint: Data, ends: Ends) => ["wheel", wheel(joint, ends)],
    pulley: (joint: Data, ends: Ends) => ["pulley", pulley(joint, ends)],
    motor(joint: Data) {
      // Before version 1.7 the editor wrote the offset as anchorA.
      const anchorB = vector(joint, joint.has("linearOffset") ? "linearOffset" : "anchorA");
      return ["target", { anchorA: [0, 0], anchorB, restAngle: float(joint, "refAngle"), ...strengths(joint) }];
    },
    mouse: (joint: Data) => [
      "target",
      { b: undefined, anchorB: vector(joint, "target"), ...strengths(joint), ...springiness(joint) },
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
    return a && b && { a, b };
  };
  /** Ours couples two bodies that turn on one carrier. */
  const gear = (joint: Data): Bag | undefined => {
    const hinges = [itemAt(joint, "joint1", joints), itemAt(joint, "joint2", joints)];
    const [first, second] = hinges.map((hinge) => (hinge.text("type") === "revolute" ? endsOf(hinge) : undefined));
    if (!first || !second || (first.b !== second.b && Math.min(first.b.kg, second.b.kg) < Infinity)) return undefined;
    const carrier = first.b === second.b ? first.b.name : undefined;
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
      const anchors = { anchorA: vector(joint, "anchorB"), anchorB: vector(joint, "anchorA") };
      level.addJoint(name, { [component]: { a: ends.a.name, b: ends.b.name, ...anchors, ...fields, collide } });
    } else if (convert) level.warnings.leaveOut("joints of inactive bodies", name);
    else if (type === "gear") level.warnings.leaveOut("gears that do not join two hinges on one carrier", name);
    else level.warnings.leaveOut(`joints of the type "${type.slice(0, 60)}"`, name);
  }
}
