// Islands: dynamic bodies that touch or are jointed, directly or not. They share a substep count, and sleep as one.

import { LIST, List } from "../world/list.ts";
import { Body, bodies } from "./body.ts";
import { ASLEEP, sleeps, unmark } from "./marks.ts";

/** One per body, forming a union-find forest. All but `parent` and `next` hold at the root only. */
@unmanaged
export class Island {
  parent: i32;
  /** The members form a ring. */
  next: i32;
  size: i32;
  leastInvMass: f32;
  mostInvMass: f32;
  /** The stamp of the last look for sleepers that found one of its bodies restless. */
  restless: u32;
  jointed: bool;
  /** It touches something that is not dynamic. */
  grounded: bool;
  /** Which substep count it has in this tick. Set on every member. */
  tier: u8;
}

export const islands = changetype<List<Island>>(memory.data(LIST));

export function isolate(index: i32, body: Body): void {
  const island = islands.at(index);
  island.parent = index;
  island.next = index;
  island.size = 1;
  island.leastInvMass = <f32>body.invMass;
  island.mostInvMass = <f32>body.invMass;
  island.jointed = false;
  island.grounded = false;
}

function rootOf(index: i32): i32 {
  let node = index;
  let parent = islands.at(node).parent;
  let grandparent = islands.at(parent).parent;
  while (grandparent !== parent) {
    islands.at(node).parent = grandparent;
    node = parent;
    parent = grandparent;
    grandparent = islands.at(parent).parent;
  }
  return parent;
}

// @inline
export function islandOf(index: i32): Island {
  const parent = islands.at(index).parent;
  return islands.at(islands.at(parent).parent === parent ? parent : rootOf(index));
}

export function unite(a: i32, b: i32): void {
  const rootA = rootOf(a);
  const rootB = rootOf(b);
  if (rootA === rootB) return;
  const root = islands.at(rootA).size >= islands.at(rootB).size ? rootA : rootB;
  const kept = islands.at(root);
  const joined = islands.at(rootA + rootB - root);
  const next = kept.next;
  kept.next = joined.next;
  joined.next = next;
  joined.parent = root;
  kept.size += joined.size;
  if (joined.leastInvMass < kept.leastInvMass) kept.leastInvMass = joined.leastInvMass;
  if (joined.mostInvMass > kept.mostInvMass) kept.mostInvMass = joined.mostInvMass;
  if (joined.jointed) kept.jointed = true;
  if (joined.grounded) kept.grounded = true;
}

/** Wakes the body's island, and starts the body's wait for sleep again. */
export function wake(body: Body): void {
  body.quiet = 0;
  if (!sleeps(body.index)) return;
  let index = body.index;
  do {
    unmark(index, ASLEEP);
    bodies.at(index).quiet = 0;
    index = islands.at(index).next;
  } while (index !== body.index);
}
