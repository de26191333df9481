// The GIDs of a tile layer, in any of Tiled's encodings.
import { expected, Fault, show, under } from "../../scene/fault.ts";
import { numberReader } from "../../scene/values.ts";
import type { Data } from "../data.ts";
import type { Budget } from "../limits.ts";
import { unpack } from "../unpack.ts";
import { readGid } from "./objects.ts";

/** All of a fixed map's layer, or one chunk of an infinite map's. Places are in cells. */
export interface Chunk {
  readonly x: number;
  readonly y: number;
  readonly columns: number;
  readonly gids: Uint32Array;
}

const readCount = numberReader({ min: 0, integer: true });
const COMPRESSIONS = ["gzip", "zlib", "zstd"];

const wrongCount = (count: number, found: number | string) => new Fault(`expected ${count} cells, got ${found}`);

function fromList(list: readonly unknown[], count: number): Uint32Array {
  if (list.length !== count) throw wrongCount(count, list.length);
  const gids = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const quick = typeof list[i] === "string" || typeof list[i] === "number" ? Number(list[i]) : Number.NaN;
    try {
      // Some tools write a flipped tile's GID as a signed number.
      gids[i] = quick === (quick | 0) && (quick > 0 || quick < -0xffff || list[i] === "0") ? quick : readGid(list[i]);
    } catch (error) {
      throw under(error, i);
    }
  }
  return gids;
}

function fromBase64(text: string, compression: string, count: number): Uint32Array {
  if (compression && !COMPRESSIONS.includes(compression)) {
    throw new Fault(`unknown compression ${show(compression)}. Expected gzip, zlib or zstd.`);
  }
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    throw expected("base64", text.trim());
  }
  const packed = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  const bytes = compression ? unpack(packed, compression, 4 * count) : packed;
  if (bytes?.length !== 4 * count) throw wrongCount(count, bytes ? bytes.length / 4 : "more");
  const view = new DataView(bytes.buffer);
  return new Uint32Array(count).map((_, i) => view.getUint32(4 * i, true));
}

export function chunksOf(layer: Data, isInfinite: boolean, budget: Budget): Chunk[] {
  const [encoding, compression] = [layer.text("encoding"), layer.text("compression")];
  // An infinite map's empty layer has a size, and no chunks.
  const isBlank = (data: unknown) =>
    !data || (typeof data === "string" ? !data.trim() : Object.keys(data).length === 0);
  const isChunked = layer.has("chunks") || (isInfinite && isBlank(layer.bag.data));
  return (isChunked ? layer.children("chunks") : [layer]).map((holder) => {
    const columns = holder.read("width", readCount);
    const count = columns * holder.read("height", readCount);
    const gids = holder.read("data", (data) => {
      budget.spend("cells", count);
      if (Array.isArray(data)) return fromList(data, count);
      if (typeof data !== "string") throw expected("the layer's cells", data);
      if (encoding === "base64") return fromBase64(data, compression, count);
      if (encoding === "csv") return fromList(data.match(/[^\s,]+/g) ?? [], count);
      throw new Fault(`unknown encoding ${show(encoding)}. Expected csv or base64.`);
    });
    return { x: isChunked ? holder.number("x") : 0, y: isChunked ? holder.number("y") : 0, columns, gids };
  });
}
