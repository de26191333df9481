// An overlay is the kernel as it differs from a base image: the static memory, and then patches to the lists. Of the large
// lists it has what has changed in the noted lines and all that is newer than the base, and of the others everything.
import { leaves, nodes } from "../broadphase/tree-nodes.ts";
import { events } from "../continuous/queue.ts";
import { joints } from "../joints/joint.ts";
import { awakeBodies, bodies, entities, GROUND } from "./body.ts";
import {
  copyLine,
  isTracking,
  Line,
  linesNoted,
  note,
  noted,
  noteLine,
  originals,
  pushLine,
  startTracking,
  stopTracking,
} from "./changes.ts";
import { colliders } from "./collider.ts";
import { activeContacts, contacts } from "./contact.ts";
import { ListField, setField } from "./exchange.ts";
import { noteBody } from "./footprint.ts";
import {
  adoptStatics,
  CACHE_LINE,
  copy,
  LIST,
  List,
  listAt,
  listCount,
  Numbers,
  PRIVATE,
  Storage,
  staticBytes,
} from "./list.ts";
import { marks, watchedBodies } from "./marks.ts";
import { corners, shapes } from "./shape.ts";
import { editedBodies } from "./sleep.ts";

/** So few lines are quick to note, whatever their share of the base. */
const FEW_LINES = 4096;
/** About what an awake body notes. */
const LINES_PER_BODY = 12;

/** Its bytes follow it. */
@unmanaged
class Patch {
  /** The address of the list's header. */
  list: u16;
  /** A bit for each quarter of the line that follows. With none, all of the list from that line on does. */
  quarters: u16;
  line: i32;
}

const PATCH: usize = offsetof<Patch>();
const QUARTER: usize = CACHE_LINE / 4;

const packed = changetype<Numbers<u8>>(memory.data(LIST));
/** The checked build keeps all the base's lines, to find a write that was not noted. */
const shadow = changetype<List<Line>>(memory.data(LIST));

/** The lines that overlays have cost since it was last asked whether a new base would be cheaper. */
let spent = 0;

function noteBodies(list: Numbers<i32>): void {
  for (let index = 0; index < list.length; index++) noteBody(list.get(index));
}

/** Notes what is not at rest, and returns about how many lines that is. */
function noteLive(): i32 {
  const before = linesNoted;
  note(bodies, GROUND);
  noteBodies(awakeBodies);
  noteBodies(editedBodies);
  noteBodies(watchedBodies);
  for (let index = 0; index < activeContacts.length; index++) note(contacts, activeContacts.at(index).contact);
  for (let index = 0; index < events.length; index++) {
    note(bodies, events.at(index).a);
    note(bodies, events.at(index).b);
  }
  return linesNoted - before;
}

/** Gives the list's whole lines their places, from `first` on, and returns the next place. */
function track(list: Storage, first: i32): i32 {
  list.firstLine = first;
  list.baseLines = <i32>((<usize>list.length * list.stride) / CACHE_LINE);
  for (let index = 0; !ASC_NO_ASSERT && index < list.baseLines; index++) pushLine(shadow, list, index);
  return first + list.baseLines;
}

export function dropBase(): void {
  stopTracking();
  shadow.length = 0;
}

/** What the kernel now holds is the base. False for a world that is mostly awake, which gains nothing from one. */
export function markBase(): bool {
  if (bodies.length === 0) return false;
  originals.baseLines = noted.baseLines = packed.baseLines = shadow.baseLines = PRIVATE;
  let lines = track(bodies, track(shapes, track(corners, track(colliders, track(contacts, track(joints, 0))))));
  lines = track(marks, track(entities, track(nodes, track(leaves, lines))));
  const most = (lines >> 1) + FEW_LINES;
  if (LINES_PER_BODY * awakeBodies.length > most) return false;
  spent = 0;
  noted.zeros(lines);
  startTracking(most);
  noteLive();
  return isTracking;
}

export function hasBase(): bool {
  return isTracking;
}

function hasChanged(line: Line): bool {
  const now = changetype<Line>(line.home);
  const low = v128.or(v128.xor(line.first, now.first), v128.xor(line.second, now.second));
  return v128.any_true(v128.or(low, v128.or(v128.xor(line.third, now.third), v128.xor(line.fourth, now.fourth))));
}

function checkNotes(): void {
  for (let index = 0; index < originals.length; index++) {
    const line = originals.at(index);
    const original = changetype<usize>(shadow.at(line.list.firstLine + line.index));
    assert(memory.compare(changetype<usize>(line), original, CACHE_LINE) === 0, "a record was noted after a write");
  }
  for (let index = 0; index < shadow.length; index++) {
    const line = shadow.at(index);
    assert(CACHE_LINE * line.index < <usize>line.list.length * line.list.stride, "a list is shorter than its base");
    assert(noted.get(index) || !hasChanged(line), "a record was written without a note");
  }
}

/** The bytes of the list that the base does not have. */
function tailOf(list: Storage): usize {
  return list.baseLines === PRIVATE ? 0 : <usize>list.length * list.stride - CACHE_LINE * list.baseLines;
}

/** What has come to rest as it was needs no note. True if so much has come to rest changed that a new base is cheaper. */
function pruneNotes(newLines: i32): bool {
  let kept = 0;
  for (let index = 0; index < originals.length; index++) {
    const line = originals.at(index);
    if (hasChanged(line)) copy<Line>(originals.at(kept++), line);
    else noted.set(line.list.firstLine + line.index, false);
  }
  originals.length = kept;
  const live = noteLive();
  return !isTracking || 2 * (originals.length + newLines) > 3 * live;
}

/** Returns where its bytes go. */
// @inline
function putPatch(at: usize, list: Storage, line: i32, quarters: i32): usize {
  const patch = changetype<Patch>(at);
  patch.list = <u16>changetype<usize>(list);
  patch.quarters = <u16>quarters;
  patch.line = line;
  return at + PATCH;
}

/** Returns the end of what it wrote. Which quarters differ could not be predicted, so it does not branch on that. */
// @inline
function packLine(at: usize, line: Line): usize {
  const home = line.home;
  let end = at + PATCH;
  let quarters = 0;
  for (let quarter = 0; quarter < 4; quarter++) {
    const now = v128.load(home + QUARTER * quarter);
    const differs = i32(v128.any_true(v128.xor(now, v128.load(changetype<usize>(line) + QUARTER * quarter))));
    v128.store(end, now);
    end += QUARTER * differs;
    quarters |= differs << quarter;
  }
  putPatch(at, line.list, line.index, quarters);
  return end;
}

/** Offers an overlay and returns its bytes, or 0 if a new base is due. */
export function packOverlay(): usize {
  if (!isTracking) return 0;
  assert(staticBytes() <= u16.MAX_VALUE, "a patch cannot name its list");
  if (!ASC_NO_ASSERT) checkNotes();
  let tails: usize = 0;
  let newLines = 0;
  for (let index = 0; index < listCount(); index++) {
    tails += PATCH + tailOf(listAt(index));
    if (listAt(index).baseLines > 0) newLines += <i32>(tailOf(listAt(index)) / CACHE_LINE);
  }
  spent += originals.length + newLines;
  // What has come to rest is carried until that has cost as much as a base.
  if (spent > noted.length + FEW_LINES) {
    spent = 0;
    if (pruneNotes(newLines)) return 0;
  }

  // No list may move while they are gone through.
  packed.reserve(<i32>(staticBytes() + tails + (PATCH + CACHE_LINE) * originals.length));
  memory.copy(packed.base, 0, staticBytes());
  let at = packed.base + staticBytes();
  for (let index = 0; index < originals.length; index++) {
    if (hasChanged(originals.at(index))) at = packLine(at, originals.at(index));
  }
  for (let index = 0; index < listCount(); index++) {
    const list = listAt(index);
    if (tailOf(list) === 0) continue;
    at = putPatch(at, list, list.baseLines, 0);
    memory.copy(at, list.base + CACHE_LINE * list.baseLines, tailOf(list));
    at += tailOf(list);
  }
  setField(ListField.Values, packed.base);
  return at - packed.base;
}

/** Where to write an overlay for `unpackOverlay`. */
export function reserveOverlay(bytes: usize): usize {
  packed.reserve(<i32>bytes);
  return packed.base;
}

/** Returns the end of the patch. */
function applyPatch(patch: Patch): usize {
  const list = changetype<Storage>(<usize>patch.list);
  const home = list.base + CACHE_LINE * patch.line;
  let at = changetype<usize>(patch) + PATCH;
  if (patch.quarters === 0) {
    memory.copy(home, at, tailOf(list));
    return at + tailOf(list);
  }
  noteLine(list, patch.line);
  for (let left = <i32>patch.quarters; left !== 0; left &= left - 1, at += QUARTER) {
    v128.store(home + QUARTER * ctz(left), v128.load(at));
  }
  return at;
}

/** Goes back to the base, and from there to the overlay. */
export function unpackOverlay(bytes: usize): void {
  for (let index = 0; index < originals.length; index++) {
    copyLine(originals.at(index).home, changetype<usize>(originals.at(index)));
  }
  adoptStatics(packed.base);
  for (let at = packed.base + staticBytes(); at < packed.base + bytes; ) at = applyPatch(changetype<Patch>(at));
  noteLive();
}
