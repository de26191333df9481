// Each body's pairs, as a chain of links. A pair has two links, one for each of its bodies. The chains are only made when
// an impact asks for them, so a still heap never pays.
import { bodies } from "../world/body.ts";
import { LIST, Numbers } from "../world/list.ts";
import { NONE } from "../world/world.ts";
import { Pair, pairs, upkeep } from "./pairs.ts";

/** By body. It is filled in only for the bodies of the pairs and those that ask, so that scenery costs nothing. */
const firstLinks = changetype<Numbers<i32>>(memory.data(LIST));
const nextLinks = changetype<Numbers<i32>>(memory.data(LIST));

/** NONE ends a chain. */
export function firstLink(body: i32): i32 {
  if (!upkeep.linked) {
    upkeep.linked = true;
    firstLinks.reserve(bodies.length);
    nextLinks.length = 0;
  }
  while (nextLinks.length < 2 * pairs.length) {
    nextLinks.reserve(2 * pairs.length);
    prepend(pairOf(nextLinks.length).a);
    prepend(pairOf(nextLinks.length).b);
  }
  return headOf(body);
}

/** An entry of `firstLinks` may be left over from anything, and counts only if its link is the body's. */
// @inline
function headOf(body: i32): i32 {
  const link = firstLinks.get(body);
  // With no branch, as neither test could be predicted.
  const isListed = i32(<u32>link < <u32>nextLinks.length);
  const owner = load<i32>(changetype<usize>(pairOf(link * isListed)) + 4 * (link & 1), offsetof<Pair>("a"));
  return select(link, NONE, isListed & i32(owner === body));
}

// @inline
function prepend(body: i32): void {
  const link = nextLinks.length;
  nextLinks.set(link, headOf(body));
  firstLinks.set(body, link);
  nextLinks.length++;
}

/** The chains are scratch, and no snapshot has them. */
export function forgetLinks(): void {
  upkeep.linked = false;
  nextLinks.length = 0;
}

export function nextLink(link: i32): i32 {
  return nextLinks.get(link);
}

export function pairOf(link: i32): Pair {
  return pairs.at(link >> 1);
}
