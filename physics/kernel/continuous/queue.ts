// The event queue: the times of impact in this tick, soonest first. One whose bodies have changed course since is skipped.
// The tick is cut into buckets of time. Only the events of the present bucket are kept in order, in a heap that stays small.

import { Pair } from "../broadphase/pairs.ts";
import { Body, bodies, DYNAMIC } from "../world/body.ts";
import { isTracking, note } from "../world/changes.ts";
import { Collider } from "../world/collider.ts";
import { pairKey } from "../world/contact.ts";
import { LIST, List, Numbers } from "../world/list.ts";
import { fetched, outgrowsCache, prefetch } from "../world/prefetch.ts";
import { colliderOf, Shape, shapes } from "../world/shape.ts";
import { NONE, world } from "../world/world.ts";

const BUCKETS = 256;

/** It starts like a Pair, and can stand in for one. */
@unmanaged
export class Event extends Pair {
  /** How many impacts at the same instant led to it. A wave ends before the next begins, which keeps a break symmetric. */
  wave: i32;
  remaining: f64;
  versionA: u32;
  versionB: u32;
  /** The next event of each body. */
  nextA: i32;
  nextB: i32;
  nextInBucket: i32;
  /** Of a body with itself: how many horizons it has come to since its last impact. */
  horizons: u8;
  done: bool;
}

@unmanaged
class HeapItem {
  remaining: f64;
  wave: i32;
  event: i32;
}

export const events = changetype<List<Event>>(memory.data(LIST));
const heap = changetype<List<HeapItem>>(memory.data(LIST));
/** The first event of each bucket still to come. The next bucket is the last, and is taken off when it begins. */
const buckets = changetype<Numbers<i32>>(memory.data(LIST));

/** Settles ties. The order in which events were found depends on the broad phase, and so on the whole world. */
export function rankOf(event: i32): u64 {
  return pairKey(events.at(event).shapeA, events.at(event).shapeB);
}

// @inline
function precedes(item: HeapItem, remaining: f64, wave: i32, event: i32): bool {
  if (item.remaining !== remaining) return item.remaining > remaining;
  return item.wave !== wave ? item.wave < wave : rankOf(item.event) <= rankOf(event);
}

function move(to: i32, from: i32): void {
  v128.store(changetype<usize>(heap.at(to)), v128.load(changetype<usize>(heap.at(from))));
}

/** Fills a hole in the heap, letting it rise as far as the new item belongs. */
function rise(start: i32, remaining: f64, wave: i32, event: i32): void {
  let hole = start;
  while (hole > 0 && !precedes(heap.at((hole - 1) >> 1), remaining, wave, event)) {
    move(hole, (hole - 1) >> 1);
    hole = (hole - 1) >> 1;
  }
  heap.at(hole).remaining = remaining;
  heap.at(hole).wave = wave;
  heap.at(hole).event = event;
}

export function schedule(pair: Pair, a: Body, b: Body, remaining: f64, wave: i32): void {
  assert(remaining >= 0 && remaining <= world.dt, "an event lies outside the tick");
  const index = events.length;
  if (index === 0) {
    buckets.resize(BUCKETS);
    memory.fill(buckets.base, <u8>NONE, 4 * BUCKETS);
  }
  const event = events.push();
  event.shapeA = pair.shapeA;
  event.shapeB = pair.shapeB;
  event.a = pair.a;
  event.b = pair.b;
  event.contact = pair.contact;
  event.remaining = remaining;
  event.wave = wave;
  event.versionA = a.version;
  event.versionB = b.version;
  event.nextA = a.firstEvent;
  event.nextB = b.firstEvent;
  event.done = false;
  // Either may be asleep.
  if (isTracking && a.is(DYNAMIC)) note(bodies, pair.a);
  if (isTracking && b.is(DYNAMIC)) note(bodies, pair.b);
  if (a.is(DYNAMIC)) a.firstEvent = index;
  if (b.is(DYNAMIC)) b.firstEvent = index;
  const bucket = min(<i32>(remaining * (<f64>BUCKETS * world.tickRate)), BUCKETS - 1);
  if (bucket >= buckets.length) enqueue(index);
  else {
    event.nextInBucket = buckets.get(bucket);
    buckets.set(bucket, index);
  }
}

function enqueue(index: i32): void {
  heap.push();
  rise(heap.length - 1, events.at(index).remaining, events.at(index).wave, index);
}

function prefetchBucket(first: i32): void {
  let sum = 0;
  for (let index = first; index !== NONE; index = events.at(index).nextInBucket) {
    const event = events.at(index);
    sum += prefetch<Body>(bodies.at(event.a), 4) + prefetch<Body>(bodies.at(event.b), 4);
    sum += prefetch<Shape>(shapes.at(event.shapeA), 1) + prefetch<Shape>(shapes.at(event.shapeB), 1);
    sum += prefetch<Collider>(colliderOf(event.shapeA), 1) + prefetch<Collider>(colliderOf(event.shapeB), 1);
  }
  fetched(sum);
}

/** False when the tick has no more events. */
function fillHeap(): bool {
  while (heap.length === 0 && buckets.length > 0) {
    buckets.length--;
    if (outgrowsCache()) prefetchBucket(buckets.get(buckets.length));
    for (let index = buckets.get(buckets.length); index !== NONE; index = events.at(index).nextInBucket) {
      if (isDue(events.at(index))) enqueue(index);
    }
  }
  return heap.length > 0;
}

// @inline
export function isDue(event: Event): bool {
  return !event.done && bodies.at(event.a).version === event.versionA && bodies.at(event.b).version === event.versionB;
}

/** The soonest event that is still due, or NONE. */
export function nextEvent(): i32 {
  while (fillHeap()) {
    const soonest = heap.at(0).event;
    const count = --heap.length;
    // The hole sinks all the way, with no branch to mispredict, and the last item rarely rises far from there.
    let hole = 0;
    for (let child = 1; child < count; child = 2 * hole + 1) {
      const sibling = heap.at(child + 1);
      child += i32(!precedes(heap.at(child), sibling.remaining, sibling.wave, sibling.event)) & i32(child + 1 < count);
      move(hole, child);
      hole = child;
    }
    if (count > 0) rise(hole, heap.at(count).remaining, heap.at(count).wave, heap.at(count).event);
    if (isDue(events.at(soonest))) return soonest;
  }
  return NONE;
}

export function clearEvents(): void {
  for (let index = 0; index < events.length; index++) {
    bodies.at(events.at(index).a).firstEvent = NONE;
    bodies.at(events.at(index).b).firstEvent = NONE;
  }
  events.length = buckets.length = heap.length = 0;
}
