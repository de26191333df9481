// Disjoint sets, as a list in which each member names its parent, and a root itself.
import { Numbers } from "./world/list.ts";

/** Halves the path on the way, so that later searches are short. */
// @inline
export function findRoot(parents: Numbers<i32>, member: i32): i32 {
  let node = member;
  while (parents.get(node) !== node) {
    parents.set(node, parents.get(parents.get(node)));
    node = parents.get(node);
  }
  return node;
}
