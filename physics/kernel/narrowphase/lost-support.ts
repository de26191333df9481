// What an edit takes a loaded contact from starts its forces afresh. So does the whole of a stack that has lost the ground,
// or the squeeze that it no longer needs would spring it apart.
import { Body, bodies, DYNAMIC } from "../world/body.ts";
import { contactOfEdge, forgetLoad, INERT, nextEdge } from "../world/contact.ts";
import { LIST, Numbers } from "../world/list.ts";
import { NONE, world } from "../world/world.ts";

export const lostSupport = changetype<Numbers<i32>>(memory.data(LIST));
const members = changetype<Numbers<i32>>(memory.data(LIST));

export function releaseLoads(): void {
  for (let index = 0; index < lostSupport.length; index++) releaseStack(bodies.at(lostSupport.get(index)));
  for (let index = 0; index < lostSupport.length; index++) forgetLoad(bodies.at(lostSupport.get(index)));
  lostSupport.length = 0;
}

function releaseStack(first: Body): void {
  let grounded = !first.is(DYNAMIC);
  let count = 0;
  const visit = ++world.stamps;
  if (!grounded) members.push(first.index);
  while (count < members.length && !grounded) {
    const index = members.get(count++);
    for (let edge = bodies.at(index).firstEdge; edge !== NONE; edge = nextEdge(edge)) {
      const contact = contactOfEdge(edge);
      if (contact.stamp === visit || contact.totalForce() === 0) continue;
      contact.stamp = visit;
      if (bodies.at(contact.a + contact.b - index).is(DYNAMIC)) members.push(contact.a + contact.b - index);
      else grounded = true;
    }
  }
  for (let index = 0; index < members.length && !grounded; index++) {
    for (let edge = bodies.at(members.get(index)).firstEdge; edge !== NONE; edge = nextEdge(edge)) {
      const contact = contactOfEdge(edge);
      contact.clearForces();
      if (contact.is(INERT) || contact.minSeparation() >= 0) continue;
      contact.ignoredPenetration = -contact.minSeparation();
      world.depenetrating = true;
    }
  }
  members.length = 0;
}
