// Tells the kernel what a body is.
import type { Host } from "../../api/host.ts";
import { math } from "../../api/math.ts";
import { Collider, Mass, Material, Part, Position, Velocity } from "../../components/index.ts";
import type { Columns, Point } from "../../components/schema.ts";
import { BodyField, ColliderField, type Kernel, MotionField, ShapeKind } from "../generated/bindings.ts";
import type { Geometry } from "../geometry.ts";
import { Key } from "../key.ts";
import { massProperties, weigh } from "../mass.ts";
import { partsOf } from "../parts.ts";
import { coveredFaces } from "../seams.ts";
import { CIRCLE, type ColliderColumns, geometryOf, hasFaces } from "../shapes.ts";
import { unusable } from "./faults.ts";
import { recordOf } from "./memory.ts";

export interface BodyColumns {
  readonly position: Columns<typeof Position.fields>;
  readonly velocity: Columns<typeof Velocity.fields>;
  readonly collider: ColliderColumns;
  readonly mass: Columns<typeof Mass.fields>;
  readonly material: Columns<typeof Material.fields>;
}

export const bodyColumnsOf = (world: Host): BodyColumns => ({
  position: world.read(Position),
  velocity: world.read(Velocity),
  collider: world.read(Collider),
  mass: world.read(Mass),
  material: world.read(Material),
});

const SURFACE = ["restitution", "staticFriction", "kineticFriction", "rollingFriction"];
/** A plane is given as a face of its solid side. */
const PLANE_FACE: readonly Point[] = [
  [0, 0],
  [-1, 0],
];

const isPositive = (value: number): boolean => value > 0 && value < Infinity;

export function checkMotion(world: Host, e: number, { position, velocity }: BodyColumns): void {
  if (!Number.isFinite(position.x[e] + position.y[e] + position.angle[e])) {
    throw unusable(world, e, Position, ["x", "y", "angle"], "finite numbers");
  }
  if (!Number.isFinite(velocity.x[e] + velocity.y[e] + velocity.spin[e])) {
    throw unusable(world, e, Velocity, ["x", "y", "spin"], "finite numbers");
  }
}

function checkMass(world: Host, e: number, { kg, linearDamping, spinDamping }: BodyColumns["mass"]): void {
  if (!isPositive(kg[e])) throw unusable(world, e, Mass, ["kg"], "a number above 0");
  if (!(Math.min(linearDamping[e], spinDamping[e]) >= 0 && linearDamping[e] + spinDamping[e] < Infinity)) {
    throw unusable(world, e, Mass, ["linearDamping", "spinDamping"], "numbers, 0 or more");
  }
}

function checkCollider(world: Host, e: number, { collider, material }: BodyColumns): void {
  if (collider.shape[e] === CIRCLE && !isPositive(collider.radius[e])) {
    if (collider.radius[e] !== 0) throw unusable(world, e, Collider, ["radius"], "a number above 0");
    throw new Error(
      `"${world.nameOf(e)}" has collider.radius = 0; expected a number above 0, or another shape. A component such as "bumper" needs a collider on its own entity.`,
    );
  }
  if (!(isPositive(collider.width[e]) && isPositive(collider.height[e]))) {
    throw unusable(world, e, Collider, ["width", "height"], "numbers above 0");
  }
  const { restitution, staticFriction, kineticFriction, rollingFriction } = material;
  if (!(Math.min(restitution[e], staticFriction[e], kineticFriction[e], rollingFriction[e]) >= 0)) {
    throw unusable(world, e, Material, SURFACE, "numbers, 0 or more");
  }
}

function checkPart(world: Host, e: number): void {
  const { x, y, angle } = world.read(Part);
  if (!Number.isFinite(x[e] + y[e] + angle[e])) throw unusable(world, e, Part, ["x", "y", "angle"], "finite numbers");
}

/** The entities that hold the body's colliders. */
function holdersOf(world: Host, body: number): number[] {
  const holders = world.has(body, Collider) ? [body] : [];
  for (const part of partsOf(world, body)) if (world.has(part, Collider)) holders.push(part);
  return holders;
}

function isHooked(world: Host, body: number, e: number): boolean {
  for (const { component } of world.contactHooks)
    if (world.has(body, component) || world.has(e, component)) return true;
  return false;
}

const NO_SOLIDS: readonly number[][] = [];

/**
 * The sets of boxes and polygons that act as one concave polygon: whatever hits one of them hits the others too.
 * `isOneSolid` in the kernel has the same rule.
 */
function solidsOf(world: Host, body: number, holders: readonly number[], collider: ColliderColumns): number[][] {
  const byFilter = new Map<string, number[]>();
  for (const e of holders) {
    if (!hasFaces(collider.shape[e]) || collider.sensor[e] || isHooked(world, body, e)) continue;
    const filter = `${collider.layer[e] >>> 0} ${collider.mask[e] >>> 0} ${collider.group[e]}`;
    if (!byFilter.get(filter)?.push(e)) byFilter.set(filter, [e]);
  }
  return [...byFilter.values()].filter((solid) => solid.length > 1);
}

function layoutKeyOf(world: Host, holders: readonly number[], collider: ColliderColumns): number {
  const key = new Key();
  for (const e of holders) {
    const pieces = collider.shape[e] === CIRCLE ? 1 : geometryOf(world, e, collider).pieces.length;
    key.add(world.serials[e]).add(collider.sensor[e]).add(pieces);
  }
  return key.value;
}

function outlineKeyOf(
  world: Host,
  body: number,
  holders: readonly number[],
  solids: readonly number[][],
  collider: ColliderColumns,
): number {
  const key = new Key();
  for (const e of holders) {
    key.add(collider.shape[e] === CIRCLE ? collider.radius[e] : geometryOf(world, e, collider).key);
    if (e === body) continue;
    const { x, y, angle } = world.read(Part);
    key.add(x[e]).add(y[e]).add(angle[e]);
  }
  for (const solid of solids) for (const e of solid) key.add(e).add(solid[0]);
  return key.value;
}

/** From a collider's frame to that of its body's centre. */
function placerOf(world: Host, body: number, e: number, centre: Point): (corner: Point) => Point {
  const part = e === body ? undefined : world.read(Part);
  const [x, y] = [(part?.x[e] ?? 0) - centre[0], (part?.y[e] ?? 0) - centre[1]];
  const [cos, sin] = part ? [math.cos(part.angle[e]), math.sin(part.angle[e])] : [1, 0];
  return (corner) => [x + (cos * corner[0] - sin * corner[1]), y + (sin * corner[0] + cos * corner[1])];
}

type Faces = Geometry["internal"];

/** By collider of a solid: the faces of its pieces that lie within that. */
function internalFacesOf(world: Host, body: number, solids: readonly number[][], centre: Point): Map<number, Faces> {
  const internal = new Map<number, Faces>();
  for (const solid of solids) {
    const placed = solid.map((e) => {
      const place = placerOf(world, body, e, centre);
      return geometryOf(world, e).pieces.map((piece) => piece.map(place));
    });
    const faces = coveredFaces(placed.flat());
    let end = 0;
    solid.forEach((e, i) => {
      end += placed[i].length;
      internal.set(e, faces.slice(end - placed[i].length, end));
    });
  }
  return internal;
}

function addShapes(world: Host, kernel: Kernel, body: number, e: number, centre: Point, faces?: Faces): void {
  const collider = world.read(Collider);
  const { pieces, internal, radius, minExtent } = geometryOf(world, e, collider);
  const place = placerOf(world, body, e, centre);
  kernel.addCollider(body, e, collider.sensor[e] !== 0, minExtent);
  kernel.reserveShapes(
    pieces.length,
    pieces.reduce((sum, piece) => sum + piece.length, 0),
  );
  (pieces.length > 0 ? pieces : [PLANE_FACE]).forEach((piece, index) => {
    for (const corner of piece) kernel.addCorner(...place(corner));
    const kind = piece === PLANE_FACE ? ShapeKind.Plane : piece.length === 1 ? ShapeKind.Circle : ShapeKind.Hull;
    const internalFaces = (faces ?? internal)[index]?.reduce(
      (bits, isInternal, face) => (isInternal && face < 32 ? bits | (1 << face) : bits),
      0,
    );
    kernel.addShape(body, kind, radius, piece.length, internalFaces ?? 0);
  });
}

function setCollider(world: Host, kernel: Kernel, body: number, e: number, { collider, material }: BodyColumns): void {
  const record = recordOf(kernel);
  const has = world.has(e, Material);
  const { fields } = Material;
  record[ColliderField.Layer] = collider.layer[e] >>> 0;
  record[ColliderField.Mask] = collider.mask[e] >>> 0;
  record[ColliderField.Group] = collider.group[e] ? new Key().addText(collider.group[e]).value : 0;
  record[ColliderField.Hooked] = Number(isHooked(world, body, e));
  record[ColliderField.HasMaterial] = Number(has);
  record[ColliderField.Restitution] = has ? material.restitution[e] : fields.restitution.default;
  record[ColliderField.StaticFriction] = has ? material.staticFriction[e] : fields.staticFriction.default;
  record[ColliderField.KineticFriction] = has ? material.kineticFriction[e] : fields.kineticFriction.default;
  record[ColliderField.RollingFriction] = has ? material.rollingFriction[e] : fields.rollingFriction.default;
  record[ColliderField.RestitutionRule] = material.restitutionRule[e];
  record[ColliderField.FrictionRule] = material.frictionRule[e];
  kernel.setCollider(body);
}

export function describeBody(world: Host, kernel: Kernel, e: number, columns: BodyColumns): void {
  const { position, velocity, collider, mass } = columns;
  const holders = holdersOf(world, e);
  const isDynamic = world.has(e, Mass);
  const isKinematic = !isDynamic && world.has(e, Velocity);
  checkMotion(world, e, columns);
  for (const holder of holders) {
    checkCollider(world, holder, columns);
    if (holder !== e) checkPart(world, holder);
  }
  if (isDynamic) {
    checkMass(world, e, mass);
    weigh(world, e);
  }
  const { kg, inertia, centreX, centreY } = massProperties(world, e);
  // A kinematic body has no mass to have a centre of, so it turns about its origin.
  const centre: Point = isKinematic ? [0, 0] : [centreX, centreY];
  // Scenery is left to the rule for ghost collisions, since a level of parts is described again at every edit of one.
  const solids = isDynamic && holders.length > 1 ? solidsOf(world, e, holders, collider) : NO_SOLIDS;
  const layoutKey = layoutKeyOf(world, holders, collider);
  const outlineKey = outlineKeyOf(world, e, holders, solids, collider);

  const record = recordOf(kernel);
  record[MotionField.X] = position.x[e];
  record[MotionField.Y] = position.y[e];
  record[MotionField.Angle] = position.angle[e];
  record[MotionField.VelocityX] = velocity.x[e];
  record[MotionField.VelocityY] = velocity.y[e];
  record[MotionField.Spin] = velocity.spin[e];
  record[BodyField.Serial] = world.serials[e];
  record[BodyField.Dynamic] = Number(isDynamic);
  record[BodyField.Kinematic] = Number(isKinematic);
  record[BodyField.LayoutKey] = layoutKey;
  record[BodyField.OutlineKey] = outlineKey;
  record[BodyField.CentreX] = centre[0];
  record[BodyField.CentreY] = centre[1];
  record[BodyField.InvMass] = isDynamic ? 1 / kg : 0;
  record[BodyField.InvInertia] = isDynamic && !mass.fixedRotation[e] ? 1 / inertia : 0;
  record[BodyField.LinearDamping] = isDynamic ? mass.linearDamping[e] : 0;
  record[BodyField.SpinDamping] = isDynamic && !mass.fixedRotation[e] ? mass.spinDamping[e] : 0;
  const isNew = kernel.setBody(e);
  const isDisc = holders.length === 1 && holders[0] === e && collider.shape[e] === CIRCLE && !centre[0] && !centre[1];
  if (isNew && isDisc) {
    kernel.addCollider(e, e, collider.sensor[e] !== 0, collider.radius[e]);
    kernel.addShape(e, ShapeKind.Circle, collider.radius[e], 0, 0);
  } else if (isNew) {
    const internal = internalFacesOf(world, e, solids, centre);
    for (const holder of holders) addShapes(world, kernel, e, holder, centre, internal.get(holder));
  }
  for (const holder of holders) setCollider(world, kernel, e, holder, columns);
  kernel.finishBody(e);
}
