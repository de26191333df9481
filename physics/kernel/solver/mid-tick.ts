// The solver keeps a contact's normal and levers for a whole tick. Those of the tick's start would lag behind a body that
// rolls or slides, and drive its rocking. So it gets those of the middle, which neither add energy nor take it.
import { clamp, direction } from "../scalar.ts";
import { MAX_SUBSTEP_TURN } from "../tolerances.ts";
import { cross, rotated } from "../vector.ts";
import { Body, DISC } from "../world/body.ts";
import { Contact, FaceOwner } from "../world/contact.ts";
import { shapes } from "../world/shape.ts";
import { world } from "../world/world.ts";

@unmanaged
class MidTick {
  normal: v128;
  /** What is added to the levers. */
  leverA: f64;
  leverB: f64;
}

/** The result of the last `advanceToMidTick`. */
export const midTick = changetype<MidTick>(memory.data(offsetof<MidTick>(), 16));

export function radiusOf(slot: i32, body: Body): f64 {
  return body.is(DISC) ? body.maxExtent : shapes.at(slot).radius;
}

function limited(turn: f64): f64 {
  return clamp(turn, -MAX_SUBSTEP_TURN, MAX_SUBSTEP_TURN);
}

/** A contact's normal runs between two cores: the points that the shapes' radii surround. */
export function advanceToMidTick(contact: Contact, a: Body, b: Body): void {
  const time = 0.5 * world.dt;
  const normal = f64x2(contact.nx, contact.ny);
  const radiusA = radiusOf(contact.shapeA, a);
  const radiusB = radiusOf(contact.shapeB, b);
  const coreA = contact.armA - radiusA;
  const coreB = contact.armB + radiusB;
  const turnA = limited(time * a.spin);
  const turnB = limited(time * b.spin);
  const slide = time * cross(normal, f64x2(b.vx - a.vx, b.vy - a.vy)) + turnB * coreB - turnA * coreA;
  // The normal turns with a face, and otherwise follows the line between the cores.
  const owner = (a.flags & b.flags & DISC) !== 0 ? FaceOwner.Neither : contact.faceOwner;
  const reach = radiusA + radiusB;
  const turn = owner === FaceOwner.A ? turnA : owner === FaceOwner.B ? turnB : reach > 0 ? limited(slide / reach) : 0;
  const alongFace = turn * reach - slide;
  midTick.normal = turn === 0 ? normal : rotated(normal, direction(turn));
  midTick.leverA = owner === FaceOwner.A ? alongFace : (turn - turnA) * coreA;
  midTick.leverB = owner === FaceOwner.B ? -alongFace : (turn - turnB) * coreB;
}
