// A snapshot as bytes: a line that names the version, a line of text for its structure, the contents of its typed arrays,
// and a checksum of all that.
import { version } from "../../package.json";
import { deepFreeze } from "../scene/entity.ts";
import { Fault, publishing, show } from "../scene/fault.ts";
import { readBytes } from "../scene/values.ts";
import type { Snapshot } from "./api.ts";
import { Digest } from "./digest.ts";
import { flatten, unflatten } from "./flatten.ts";
import { readSnapshot } from "./snapshot.ts";

const TITLE = "Carom snapshot ";
const NEWLINE = 10;
const CHECKSUM_LENGTH = 16;

function checksum(bytes: Uint8Array): string {
  const digest = new Digest();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) digest.word(view.getInt32(at, true));
  for (; at < bytes.length; at++) digest.word(bytes[at]);
  digest.word(bytes.length);
  return digest.toString();
}

/** Returns the text, in which each typed array is only its place among `arrays`. */
function describe(snapshot: Snapshot, arrays: Uint8Array[]): string {
  let end = 0;
  const store = (array: ArrayBufferView) => {
    arrays.push(readBytes(array, "bytes"));
    end += array.byteLength;
    return [end - array.byteLength, end];
  };
  return JSON.stringify(flatten(snapshot, "snapshot", store));
}

/** The bytes can be stored or sent, and are good for this version of Carom. */
export function encodeSnapshot(snapshot: Snapshot): Uint8Array<ArrayBuffer> {
  const parts: Uint8Array[] = [];
  const text = publishing(() => describe(readSnapshot(snapshot), parts));
  const encoder = new TextEncoder();
  parts.unshift(encoder.encode(`${TITLE}${version}\n${text}\n`));
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, CHECKSUM_LENGTH));
  let end = 0;
  for (const part of parts) {
    bytes.set(part, end);
    end += part.length;
  }
  bytes.set(encoder.encode(checksum(bytes.subarray(0, end))), end);
  return bytes;
}

function decode(input: unknown): Snapshot {
  const bytes = readBytes(input, "the bytes that encodeSnapshot returned");
  const textOf = (start: number, end?: number) => new TextDecoder().decode(bytes.subarray(start, end));
  if (textOf(0, TITLE.length) !== TITLE) throw new Fault("these bytes are not a Carom snapshot");
  if (textOf(-CHECKSUM_LENGTH) !== checksum(bytes.subarray(0, -CHECKSUM_LENGTH))) {
    throw new Fault("the snapshot is damaged or cut short");
  }
  const textStart = bytes.indexOf(NEWLINE) + 1;
  const madeBy = textOf(TITLE.length, textStart - 1);
  if (madeBy !== version) throw new Fault(`the snapshot is from Carom ${show(madeBy)}, and this is ${show(version)}`);
  const arraysStart = bytes.indexOf(NEWLINE, textStart) + 1;
  const load = (start: number, end: number) => bytes.slice(arraysStart + start, arraysStart + end).buffer;
  const saved = readSnapshot(unflatten(JSON.parse(textOf(textStart, arraysStart)), load));
  // A world hands these out, and shares them with its snapshots.
  deepFreeze([saved.store.tables, saved.notes, saved.input, saved.previousInput]);
  return saved;
}

/** Throws a CaromError if the bytes are damaged, or from another version. */
export function decodeSnapshot(bytes: ArrayBuffer | ArrayBufferView): Snapshot {
  return publishing(() => decode(bytes));
}
