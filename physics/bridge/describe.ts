// Tells the kernel what an entity is.

import type { Host } from "../../api/host.ts";
import { Collider, Mass, Material, Velocity } from "../../components/index.ts";
import { Hinge, JOINTS, Slider, Spring, Weld } from "../../components/joints/index.ts";
import type { Columns } from "../../components/schema.ts";
import { measureJoint } from "../derive.ts";
import { type Kernel, Kind } from "../generated/bindings.ts";
import { aboutOrigin, type Geometry } from "../geometry.ts";
import { weigh } from "../mass.ts";
import { CIRCLE, type ColliderColumns, geometryOf, gyrationOf } from "../shapes.ts";
import { unusable } from "./faults.ts";

export interface BodyColumns {
  readonly collider: ColliderColumns;
  readonly mass: Columns<typeof Mass.fields>;
  readonly material: Columns<typeof Material.fields>;
}

function addShapes(
  kernel: Kernel,
  e: number,
  { pieces: parts, radius, centre, minExtent: size, swing }: Geometry,
): void {
  if (parts.length === 0) {
    kernel.addCorner(0, 0);
    kernel.addShape(e, Kind.Plane, 0, 1);
  }
  for (const part of parts) {
    if (part.length === 1) kernel.addShape(e, Kind.Circle, radius, 0);
    else {
      for (const [x, y] of part) kernel.addCorner(x - centre[0], y - centre[1]);
      kernel.addShape(e, Kind.Hull, radius, part.length);
    }
  }
  kernel.finishShape(e, parts.length, centre[0], centre[1], size, swing + radius, swing);
}

const SURFACE = ["restitution", "staticFriction", "kineticFriction", "rollingFriction"];

const isPositive = (value: number): boolean => value > 0 && value < Infinity;

function checkBody(world: Host, e: number, collides: boolean, dynamic: boolean, columns: BodyColumns): void {
  const { collider, mass, material } = columns;
  if (dynamic && !isPositive(mass.kg[e])) throw unusable(world, e, Mass, ["kg"], "a number above 0");
  if (collides && collider.shape[e] === CIRCLE && !isPositive(collider.radius[e])) {
    throw unusable(world, e, Collider, ["radius"], "a number above 0");
  }
  if (collides && !(isPositive(collider.width[e]) && isPositive(collider.height[e]))) {
    throw unusable(world, e, Collider, ["width", "height"], "numbers above 0");
  }
  const { restitution, staticFriction, kineticFriction, rollingFriction } = material;
  if (!(Math.min(restitution[e], staticFriction[e], kineticFriction[e], rollingFriction[e]) >= 0)) {
    throw unusable(world, e, Material, SURFACE, "numbers, 0 or more");
  }
}

export function describeBody(world: Host, kernel: Kernel, e: number, columns: BodyColumns): void {
  const { collider, mass, material } = columns;
  const collides = world.has(e, Collider);
  const dynamic = world.has(e, Mass);
  checkBody(world, e, collides, dynamic, columns);
  const geometry = collides && collider.shape[e] !== CIRCLE ? geometryOf(world, e, collider) : undefined;
  const key = geometry ? geometry.key : collides ? collider.radius[e] : 0;
  if (kernel.beginShape(e, world.serials[e], dynamic, world.has(e, Velocity), collider.sensor[e] !== 0, key)) {
    if (geometry) addShapes(kernel, e, !dynamic && world.has(e, Velocity) ? aboutOrigin(geometry) : geometry);
    else {
      if (collides) kernel.addShape(e, Kind.Circle, key, 0);
      kernel.finishShape(e, collides ? 1 : 0, 0, 0, key, key, 0);
    }
  }

  if (dynamic && mass.density[e] > 0) weigh(world, e);
  const turns = dynamic && collides && !mass.fixedRotation[e];
  const made = world.has(e, Material);
  const { fields } = Material;
  let hooked = false;
  for (const hook of world.contactHooks) hooked ||= world.has(e, hook.component);
  kernel.setTraits(
    e,
    dynamic ? 1 / mass.kg[e] : 0,
    turns ? 1 / (mass.kg[e] * gyrationOf(world, e, collider, mass.inertiaFactor[e])) : 0,
    collider.layer[e],
    collider.mask[e],
    hooked,
    made,
    made ? material.restitution[e] : fields.restitution.default,
    made ? material.staticFriction[e] : fields.staticFriction.default,
    made ? material.kineticFriction[e] : fields.kineticFriction.default,
    made ? material.rollingFriction[e] : fields.rollingFriction.default,
    material.restitutionRule[e],
    material.frictionRule[e],
  );
}

const orElse = (value: number, fallback: number): number => (Number.isNaN(value) ? fallback : value);

export function describeJoint(world: Host, kernel: Kernel, e: number): void {
  // The kernel does not know the later kinds yet.
  let kind = JOINTS.indexOf(Weld);
  while (kind >= 0 && !world.has(e, JOINTS[kind])) kind--;
  if (kind < 0) {
    kernel.removeJoint(e);
    return;
  }
  measureJoint(world, e);
  const component = JOINTS[kind];
  const joint = world.read<(typeof component)["fields"]>(component);
  const [a, b] = [world.indexOf(joint.a[e] ?? ""), joint.b[e] === null ? -1 : world.indexOf(joint.b[e])];
  if (a < 0 || a === b) throw new Error(`The ${component.name} "${world.nameOf(e)}" must name two different bodies.`);
  const spring = component === Spring ? world.read(Spring) : undefined;
  const slider = component === Slider ? world.read(Slider) : undefined;
  const hinge = component === Hinge ? world.read(Hinge) : undefined;
  const travel = slider ?? hinge;
  kernel.setJoint(e, world.serials[e], kind, a, b, joint.collide[e] !== 0);
  kernel.tuneJoint(
    e,
    ...joint.anchorA[e],
    ...joint.anchorB[e],
    "length" in joint ? joint.length[e] : 0,
    spring?.stiffness[e] ?? 0,
    spring?.damping[e] ?? 0,
    "restAngle" in joint ? joint.restAngle[e] : 0,
    slider?.axis[e][0] ?? 1,
    slider?.axis[e][1] ?? 0,
    travel ? orElse(travel.lower[e], -Infinity) : -Infinity,
    travel ? orElse(travel.upper[e], Infinity) : Infinity,
    travel?.motorSpeed[e] ?? 0,
    slider?.maxForce[e] ?? hinge?.maxTorque[e] ?? 0,
    orElse(joint.breakForce[e], Infinity),
  );
}
