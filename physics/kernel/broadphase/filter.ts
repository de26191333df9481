// Which shapes may collide. It is asked before a pair is listed, so those that may not cost nothing afterwards.
import { isJointedApart } from "../joints/joint.ts";
import { bodies, DYNAMIC, HAS_FILTER, HAS_SENSOR, JOINTED, KINEMATIC } from "../world/body.ts";
import { colliderOf } from "../world/shape.ts";

/** The body's index, complemented unless it collides with every other such body. */
export function filterKey(body: i32): i32 {
  return bodies.at(body).is(KINEMATIC | HAS_SENSOR | HAS_FILTER | JOINTED) ? ~body : body;
}

export function bodyOfKey(key: i32): i32 {
  return key ^ (key >> 31);
}

export function shouldCollide(shapeA: i32, bodyA: i32, shapeB: i32, bodyB: i32): bool {
  const first = colliderOf(shapeA);
  const second = colliderOf(shapeB);
  if ((first.layer & second.mask) === 0 || (second.layer & first.mask) === 0) return false;
  if (first.group !== 0 && first.group === second.group) return false;
  if (first.sensor || second.sensor) return first.sensor !== second.sensor;
  const a = bodies.at(bodyA);
  const b = bodies.at(bodyB);
  return ((a.flags | b.flags) & DYNAMIC) !== 0 && ((a.flags & b.flags & JOINTED) === 0 || !isJointedApart(a, b));
}
