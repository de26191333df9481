// An overlay is the kernel as it differs from a base image: the static memory, and then lines of the lists. Of the large
// lists it has the noted lines that have changed and all that is newer than the base, and of the others every line.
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
  LIST,
  List,
  listAt,
  listBytes,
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

const packed = changetype<List<Line>>(memory.data(LIST));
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

function linesIn(bytes: usize): i32 {
  return <i32>((bytes + CACHE_LINE - 1) / CACHE_LINE);
}

/** Offers an overlay and returns its bytes, or 0 if a new base is due. */
export function packOverlay(): usize {
  if (!isTracking) return 0;
  if (!ASC_NO_ASSERT) checkNotes();
  let whole = linesIn(staticBytes());
  let tracked = originals.length;
  for (let index = 0; index < listCount(); index++) {
    const baseLines = listAt(index).baseLines;
    if (baseLines === 0) whole += linesIn(listBytes(index));
    else tracked += max(linesIn(listBytes(index)) - baseLines, 0);
  }
  spent += tracked;
  // What has come to rest stays noted, until carrying it has cost as much as a base.
  if (spent > noted.length + FEW_LINES) {
    spent = 0;
    if (2 * tracked > 3 * noteLive()) return 0;
  }

  // No list may move while they are gone through.
  packed.reserve(whole + tracked);
  packed.length = linesIn(staticBytes());
  for (let index = 0; index < originals.length; index++) {
    const line = originals.at(index);
    if (hasChanged(line)) pushLine(packed, line.list, line.index);
  }
  for (let index = 0; index < listCount(); index++) {
    const list = listAt(index);
    for (let line = list.baseLines; line < linesIn(listBytes(index)); line++) pushLine(packed, list, line);
  }
  const bytes = <usize>packed.length * offsetof<Line>();
  packed.length = 0;
  memory.copy(packed.base, 0, staticBytes());
  setField(ListField.Values, packed.base);
  return bytes;
}

/** Where to write an overlay for `unpackOverlay`. */
export function reserveOverlay(bytes: usize): usize {
  packed.reserve(<i32>(bytes / offsetof<Line>()));
  return packed.base;
}

/** Goes back to the base, and from there to the overlay. */
export function unpackOverlay(bytes: usize): void {
  for (let index = 0; index < originals.length; index++) {
    copyLine(originals.at(index).home, changetype<usize>(originals.at(index)));
  }
  adoptStatics(packed.base);
  for (let index = linesIn(staticBytes()); index < <i32>(bytes / offsetof<Line>()); index++) {
    const line = packed.at(index);
    noteLine(line.list, line.index);
    copyLine(line.home, changetype<usize>(line));
  }
  noteLive();
}
