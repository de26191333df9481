// The impacts to come in this tick, soonest first. One whose bodies have changed course since is skipped when it comes up.
// The tick is cut into spells. Only the meetings of the present spell are kept in order, in a heap that stays small.
import { Pair } from "../broad/pairs.ts";
import { Body, bodies, DYNAMIC } from "../state/body.ts";
import { fetched, outgrowsCache, touch } from "../state/prefetch.ts";
import { Shape, shapes } from "../state/shape.ts";
import { NONE } from "../state/world.ts";
import { TICK } from "../tolerances.ts";
import { LIST, List, Numbers } from "../world/list.ts";

const SPELLS = 256;

/** It starts like a Pair, and can stand in for one. */
@unmanaged
export class Meeting extends Pair {
  /** How many impacts at the same instant led to it. A wave ends before the next begins, which keeps a break symmetric. */
  wave: i32;
  left: f64;
  stampA: u32;
  stampB: u32;
  /** The next meeting of each body. */
  nextA: i32;
  nextB: i32;
  nextInSpell: i32;
  done: bool;
}

@unmanaged
class HeapItem {
  left: f64;
  wave: i32;
  meeting: i32;
}

export const meetings = changetype<List<Meeting>>(memory.data(LIST));
const heap = changetype<List<HeapItem>>(memory.data(LIST));
/** The first meeting of each spell still to come. The next spell is the last, and is taken off when it begins. */
const spells = changetype<Numbers<i32>>(memory.data(LIST));

// @inline
function precedes(item: HeapItem, left: f64, wave: i32): bool {
  return (i32(item.left > left) | (i32(item.left === left) & i32(item.wave <= wave))) !== 0;
}

function move(to: i32, from: i32): void {
  v128.store(changetype<usize>(heap.at(to)), v128.load(changetype<usize>(heap.at(from))));
}

/** Fills a hole in the heap, letting it rise as far as the new item belongs. */
function rise(start: i32, left: f64, wave: i32, meeting: i32): void {
  let hole = start;
  while (hole > 0 && !precedes(heap.at((hole - 1) >> 1), left, wave)) {
    move(hole, (hole - 1) >> 1);
    hole = (hole - 1) >> 1;
  }
  heap.at(hole).left = left;
  heap.at(hole).wave = wave;
  heap.at(hole).meeting = meeting;
}

export function schedule(pair: Pair, a: Body, b: Body, left: f64, wave: i32): void {
  const index = meetings.length;
  if (index === 0) {
    spells.resize(SPELLS);
    memory.fill(spells.base, <u8>NONE, 4 * SPELLS);
  }
  const meeting = meetings.push();
  meeting.shapeA = pair.shapeA;
  meeting.shapeB = pair.shapeB;
  meeting.a = pair.a;
  meeting.b = pair.b;
  meeting.contact = pair.contact;
  meeting.left = left;
  meeting.wave = wave;
  meeting.stampA = a.stamp;
  meeting.stampB = b.stamp;
  meeting.nextA = a.firstMeeting;
  meeting.nextB = b.firstMeeting;
  meeting.done = false;
  if (a.is(DYNAMIC)) a.firstMeeting = index;
  if (b.is(DYNAMIC)) b.firstMeeting = index;
  const spell = min(<i32>(left * (SPELLS / TICK)), SPELLS - 1);
  if (spell >= spells.length) enqueue(index);
  else {
    meeting.nextInSpell = spells.get(spell);
    spells.set(spell, index);
  }
}

function enqueue(index: i32): void {
  heap.push();
  rise(heap.length - 1, meetings.at(index).left, meetings.at(index).wave, index);
}

function prefetchSpell(first: i32): void {
  let sum = 0;
  for (let index = first; index !== NONE; index = meetings.at(index).nextInSpell) {
    const meeting = meetings.at(index);
    sum += touch<Body>(bodies.at(meeting.a), 4) + touch<Body>(bodies.at(meeting.b), 4);
    sum += touch<Shape>(shapes.at(meeting.shapeA), 1) + touch<Shape>(shapes.at(meeting.shapeB), 1);
  }
  fetched(sum);
}

/** False when the tick has no meetings left. */
function fillHeap(): bool {
  while (heap.length === 0 && spells.length > 0) {
    spells.length--;
    if (outgrowsCache()) prefetchSpell(spells.get(spells.length));
    for (let index = spells.get(spells.length); index !== NONE; index = meetings.at(index).nextInSpell) {
      if (isDue(meetings.at(index))) enqueue(index);
    }
  }
  return heap.length > 0;
}

export function isDue(meeting: Meeting): bool {
  return (
    !meeting.done && bodies.at(meeting.a).stamp === meeting.stampA && bodies.at(meeting.b).stamp === meeting.stampB
  );
}

/** The soonest meeting that is still due, or NONE. */
export function nextMeeting(): i32 {
  while (fillHeap()) {
    const soonest = heap.at(0).meeting;
    const count = --heap.length;
    // The hole sinks all the way, with no branch to mispredict, and the last item rarely rises far from there.
    let hole = 0;
    for (let child = 1; child < count; child = 2 * hole + 1) {
      child +=
        i32(!precedes(heap.at(child), heap.at(child + 1).left, heap.at(child + 1).wave)) & i32(child + 1 < count);
      move(hole, child);
      hole = child;
    }
    if (count > 0) rise(hole, heap.at(count).left, heap.at(count).wave, heap.at(count).meeting);
    if (isDue(meetings.at(soonest))) return soonest;
  }
  return NONE;
}

export function clearAgenda(): void {
  for (let index = 0; index < meetings.length; index++) {
    bodies.at(meetings.at(index).a).firstMeeting = NONE;
    bodies.at(meetings.at(index).b).firstMeeting = NONE;
  }
  meetings.length = spells.length = heap.length = 0;
}
