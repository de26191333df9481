// What the queries export. Changes to the store arrive in bulk, as commands in an array of doubles.
import { settleTree } from "../broadphase/tree.ts";
import { closeHoles, LIST, Numbers } from "../world/list.ts";
import { query } from "./hits.ts";
import { addPiece, colliderOf, compactCorners, reserveCollider, resetShape, setPose } from "./store.ts";

export { queryRay, querySweep } from "./cast.ts";
export { HitField } from "./hits.ts";
export { queryNear, queryOverlap } from "./overlap.ts";

/** Each is followed by an entity, and then by the values named here. */
export enum QueryCommand {
  /** The radius. It removes the old pieces. */
  Shape,
  /** The number of corners, and x and y of each. */
  Piece,
  /** The body, the layer, and whether it is a sensor. */
  Filter,
  /** x, y and the angle. New pieces need one. */
  Pose,
  /** Nothing. The next query passes over the entity's collider and those of its parts. */
  Ignore,
}

const commands = changetype<Numbers<f64>>(memory.data(LIST));

/** Where to write this many doubles of commands. */
export function queryCommandsAddress(count: i32): usize {
  commands.resize(count);
  return commands.base;
}

/** `isLast` is false while more commands are to come before the next query. */
export function queryRunCommands(isLast: bool): void {
  for (let at = 0; at < commands.length; ) {
    const command = <i32>commands.get(at);
    const entity = <i32>commands.get(at + 1);
    at += 2;
    if (command === QueryCommand.Pose) {
      setPose(entity, commands.get(at), commands.get(at + 1), commands.get(at + 2));
      at += 3;
    } else if (command === QueryCommand.Shape) {
      resetShape(entity, commands.get(at++));
    } else if (command === QueryCommand.Piece) {
      const count = <i32>commands.get(at++);
      addPiece(entity, commands.address(at), count);
      at += 2 * count;
    } else if (command === QueryCommand.Filter) {
      reserveCollider(<i32>commands.get(at));
      const collider = colliderOf(entity);
      collider.body = <i32>commands.get(at++);
      collider.layer = <i32>commands.get(at++);
      collider.isSensor = commands.get(at++) !== 0;
    } else {
      assert(command === QueryCommand.Ignore);
      const collider = reserveCollider(entity);
      collider.skippedIn = collider.bodySkippedIn = query.number;
    }
  }
  commands.length = 0;
  if (!isLast) return;
  compactCorners();
  settleTree();
  closeHoles();
}
