// Each body's pairs, as a chain of links. A pair has two links, one for each of its bodies. The chains are only made when
// an impact asks for them, so a still heap never pays.
import { bodies } from "../state/body.ts";
import { NONE, world } from "../state/world.ts";
import { LIST, Numbers } from "../world/list.ts";
import { Pair, pairs } from "./pairs.ts";

const firstLinks = changetype<Numbers<i32>>(memory.data(LIST));
const nextLinks = changetype<Numbers<i32>>(memory.data(LIST));

/** NONE ends a chain. */
export function firstLink(body: i32): i32 {
  if (!world.pairsLinked || firstLinks.length < bodies.length) {
    world.pairsLinked = true;
    firstLinks.resize(bodies.length);
    memory.fill(firstLinks.base, <u8>NONE, 4 * bodies.length);
    nextLinks.length = 0;
  }
  let link = nextLinks.length;
  nextLinks.resize(2 * pairs.length);
  for (; link < nextLinks.length; link += 2) {
    prepend(link, pairOf(link).a);
    prepend(link + 1, pairOf(link).b);
  }
  return firstLinks.get(body);
}

function prepend(link: i32, body: i32): void {
  nextLinks.set(link, firstLinks.get(body));
  firstLinks.set(body, link);
}

export function nextLink(link: i32): i32 {
  return nextLinks.get(link);
}

export function pairOf(link: i32): Pair {
  return pairs.at(link >> 1);
}
