import { Decompress as Inflate } from "fflate";
import { Decompress as Zstd } from "fzstd";
import { Fault } from "../scene/fault.ts";

/** Small, so that what a piece unpacks to is a few megabytes at most. */
const PIECE = 4096;

/** Unpacks gzip, zlib or zstd. It gives up as soon as there are more than `maxBytes`, and returns nothing. */
export function unpack(bytes: Uint8Array, method: string, maxBytes: number): Uint8Array | undefined {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const stream = new (method === "zstd" ? Zstd : Inflate)((piece: Uint8Array) => {
    size += piece.length;
    if (size > maxBytes) throw new RangeError("too large");
    pieces.push(piece);
  });
  try {
    for (let at = 0; at < bytes.length; at += PIECE)
      stream.push(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length);
  } catch (error) {
    if (size > maxBytes) return undefined;
    throw new Fault(`the ${method} data is damaged: ${(error as Error).message}`);
  }
  const whole = new Uint8Array(size);
  for (const piece of pieces.reverse()) {
    size -= piece.length;
    whole.set(piece, size);
  }
  return whole;
}
