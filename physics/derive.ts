// Checks across an entity's components, and the values that follow from others.

import type { Engine, Host } from "../api/host.ts";
import { math } from "../api/math.ts";
import type { World } from "../api/world.ts";
import { Collider, Gear, Mass, Part, Position, Pulley, Velocity } from "../components/index.ts";
import { ends } from "../components/joints/ends.ts";
import { JOINTS } from "../components/joints/index.ts";
import type { Field, Point } from "../components/schema.ts";
import { weigh } from "./mass.ts";
import { bodyOf, isFirstSinceEdit, placeAfterEdit } from "./parts.ts";
import { toWorld } from "./shapes.ts";

export const check: Engine["check"] = (valuesOf) => {
  let joint: string | undefined;
  for (const component of JOINTS) {
    if (!valuesOf(component)) continue;
    if (joint) return { component, expected: `one joint on an entity, and this one is already a ${joint}` };
    joint = component.name;
  }
  const part = valuesOf(Part);
  const motion = part && [Mass, Velocity].find(valuesOf);
  if (motion) return { component: motion, expected: `no ${motion.name} on a part, which moves with its body` };
  const collider = valuesOf(Collider);
  if (!collider || collider.shape === "circle") return undefined;
  const mass = valuesOf(Mass);
  if (mass && collider.shape === "plane") {
    return { component: Mass, expected: "no mass on a plane, which is endless (a velocity alone moves it)" };
  }
  if ((collider.shape !== "segment" && collider.shape !== "chain") || collider.radius !== 0) return undefined;
  if (mass?.density !== undefined) {
    return {
      component: Mass,
      field: "density",
      expected: `kg in its place, as a ${collider.shape} with no radius has no area`,
    };
  }
  if (part?.density) {
    return { component: Part, field: "density", expected: `none, as a ${collider.shape} with no radius has no area` };
  }
  if (collider.shape === "segment" && String(collider.from) === String(collider.to)) {
    return { component: Collider, field: "to", expected: "a point other than from, or a radius" };
  }
  return undefined;
};

const BODY_FIELDS: readonly Field[] = [Part.fields.of, ends.a, ends.b, Gear.fields.carrier];

export const checkReference: Engine["checkReference"] = (field, holder, named) => {
  if (!BODY_FIELDS.includes(field)) return undefined;
  if (named(Part)) return "a body, not a part";
  const isPlane = field === Part.fields.of && holder(Collider)?.shape === "plane";
  return isPlane && named(Mass) ? "a body with no mass, as a plane is endless" : undefined;
};

function anchorOf(world: World, name: string | null, anchor: Point): Point {
  return name === null ? anchor : toWorld(world, world.indexOf(name), anchor);
}

function angleOf(world: World, name: string | null): number {
  return name === null ? 0 : world.read(Position).angle[world.indexOf(name)];
}

const distance = (a: Point, b: Point): number => math.hypot(a[0] - b[0], a[1] - b[1]);

function pulleyLength(world: World, e: number, a: Point, b: Point): number {
  const { groundA, groundB, ratio } = world.read(Pulley);
  return distance(a, groundA[e]) + ratio[e] * distance(b, groundB[e]);
}

/** A joint's length or rest angle, when left out, is the one it starts with. */
export function measureJoint(world: Host, e: number): void {
  for (const component of JOINTS) {
    if (!world.has(e, component)) continue;
    const joint = world.read<(typeof component)["fields"]>(component);
    if ("length" in joint && Number.isNaN(joint.length[e])) {
      const a = anchorOf(world, joint.a[e], joint.anchorA[e]);
      const b = anchorOf(world, joint.b[e], joint.anchorB[e]);
      joint.length[e] = component === Pulley ? pulleyLength(world, e, a, b) : distance(a, b);
      world.markWritten(component, [e], 1);
    }
    if ("restAngle" in joint && Number.isNaN(joint.restAngle[e])) {
      joint.restAngle[e] = angleOf(world, joint.a[e]) - angleOf(world, joint.b[e]);
      world.markWritten(component, [e], 1);
    }
  }
}

export const complete: Engine["complete"] = (world, e) => {
  const body = bodyOf(world, e);
  placeAfterEdit(world, e);
  if (world.has(body, Mass) && isFirstSinceEdit(world, body)) weigh(world, body);
  measureJoint(world, e);
};
