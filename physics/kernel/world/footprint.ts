// All that a tick or an edit may write because of one body.
import { joints, nextJointEdge } from "../joints/joint.ts";
import { bodies } from "./body.ts";
import { isTracking, note } from "./changes.ts";
import { contacts, nextEdge } from "./contact.ts";
import { marks } from "./marks.ts";
import { noteShape, shapes } from "./shape.ts";
import { NONE } from "./world.ts";

/** Call it before the body wakes or is edited. */
export function noteBody(index: i32): void {
  if (!isTracking) return;
  const body = bodies.at(index);
  note(bodies, index);
  note(marks, index);
  for (let slot = body.firstShape; slot !== NONE; slot = shapes.at(slot).next) noteShape(shapes.at(slot));
  for (let edge = body.firstEdge; edge !== NONE; edge = nextEdge(edge)) note(contacts, edge >> 1);
  for (let edge = body.firstJoint; edge !== NONE; edge = nextJointEdge(edge)) note(joints, edge >> 2);
}
