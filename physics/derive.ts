// Checks across an entity's components, and the values that follow from others.

import type { Engine } from "../api/host.ts";
import { math } from "../api/math.ts";
import type { World } from "../api/world.ts";
import { Collider, Mass, Position } from "../components/index.ts";
import { JOINTS } from "../components/joints/index.ts";
import type { Point } from "../components/schema.ts";
import { CIRCLE, geometryOf, toWorld } from "./shapes.ts";

export const check: Engine["check"] = (valuesOf) => {
  let joint: string | undefined;
  for (const component of JOINTS) {
    if (!valuesOf(component)) continue;
    if (joint) return { component, expected: `one joint on an entity, and this one is already a ${joint}` };
    joint = component.name;
  }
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
  if (collider.shape === "segment" && String(collider.from) === String(collider.to)) {
    return { component: Collider, field: "to", expected: "a point other than from, or a radius" };
  }
  return undefined;
};

/** Makes kg follow the density and the shape. */
export function weigh(world: World, e: number): void {
  const { density, kg } = world.read(Mass);
  if (!(density[e] > 0 && world.has(e, Collider))) return;
  const { shape, radius } = world.read(Collider);
  const area = shape[e] === CIRCLE ? Math.PI * radius[e] * radius[e] : geometryOf(world, e).area;
  // Not a new value but a restatement, so it need not count as a write.
  if (area > 0) kg[e] = density[e] * area;
}

function anchorOf(world: World, name: string | null, anchor: Point): Point {
  return name === null ? anchor : toWorld(world, world.indexOf(name), anchor);
}

function angleOf(world: World, name: string | null): number {
  return name === null ? 0 : world.read(Position).angle[world.indexOf(name)];
}

/** A joint's length or rest angle, when left out, is the one it starts with. */
export function measureJoint(world: World, e: number): void {
  for (const component of JOINTS) {
    if (!world.has(e, component)) continue;
    const joint = world.read<(typeof component)["fields"]>(component);
    if ("length" in joint && Number.isNaN(joint.length[e])) {
      const [ax, ay] = anchorOf(world, joint.a[e], joint.anchorA[e]);
      const [bx, by] = anchorOf(world, joint.b[e], joint.anchorB[e]);
      joint.length[e] = math.hypot(ax - bx, ay - by);
    }
    if ("restAngle" in joint && Number.isNaN(joint.restAngle[e])) {
      joint.restAngle[e] = angleOf(world, joint.a[e]) - angleOf(world, joint.b[e]);
    }
  }
}

export function complete(world: World, e: number): void {
  if (world.has(e, Mass)) weigh(world, e);
  measureJoint(world, e);
}
