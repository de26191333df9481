// The bodies that take one way out of an overlap: those of a free mechanism, or else a body alone.
import { Body, bodies, DYNAMIC, JOINTED } from "../world/body.ts";
import { jointOrder, mechanisms } from "./mechanism.ts";

export function isInFreeMechanism(body: Body): bool {
  return (body.flags & (DYNAMIC | JOINTED)) === (DYNAMIC | JOINTED) && mechanisms.at(body.mechanism).members > 0;
}

export function countMembers(body: Body): i32 {
  return isInFreeMechanism(body) ? mechanisms.at(body.mechanism).members : 1;
}

/** The first stands for them all. */
export function memberOf(body: Body, index: i32): Body {
  return isInFreeMechanism(body) ? bodies.at(jointOrder.get(mechanisms.at(body.mechanism).end + index)) : body;
}

export function moveAsOne(a: Body, b: Body): bool {
  return memberOf(a, 0) === memberOf(b, 0);
}
