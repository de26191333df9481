// All that a kernel holds, as bytes. An image never changes, so snapshots can share it, and many share one base.
import { viewsOf } from "./bridge/memory.ts";
import { type Kernel, ListField } from "./generated/bindings.ts";

export interface Image {
  /** The kernel's static memory, and then the contents of each of its lists, as they once were. */
  readonly base: Uint8Array;
  /** What has changed since, in the form of kernel/world/overlay.ts. */
  readonly overlay?: Uint8Array;
}

/** The base from which each kernel notes its changes. */
const bases = new WeakMap<Kernel, Uint8Array>();

export const sharesBase = (kernel: Kernel, { base }: Image): boolean =>
  bases.get(kernel) === base && kernel.hasBase() !== 0;

const bytesAt = (kernel: Kernel, address: number, length: number) =>
  new Uint8Array(kernel.memory.buffer, address >>> 0, length >>> 0);

/** Gives each list's bytes in the kernel, and their place in a base. Returns the size of that. */
function eachList(kernel: Kernel, visit?: (bytes: Uint8Array, at: number) => void): number {
  let at = kernel.staticBytes();
  for (let list = 0; list < kernel.listCount(); at += kernel.listBytes(list++)) {
    visit?.(bytesAt(kernel, kernel.listAddress(list), kernel.listBytes(list)), at);
  }
  return at;
}

function takeOverlay(kernel: Kernel): Uint8Array | undefined {
  const length = kernel.packOverlay();
  return length ? bytesAt(kernel, viewsOf(kernel).record[ListField.Values], length).slice() : undefined;
}

function adoptBase(kernel: Kernel, base: Uint8Array): void {
  if (kernel.markBase()) bases.set(kernel, base);
  else bases.delete(kernel);
}

export function takeImage(kernel: Kernel): Image {
  const overlay = takeOverlay(kernel);
  if (overlay) return { base: bases.get(kernel) as Uint8Array, overlay };
  kernel.dropBase();
  const base = new Uint8Array(eachList(kernel));
  base.set(bytesAt(kernel, 0, kernel.staticBytes()));
  eachList(kernel, (bytes, at) => base.set(bytes, at));
  adoptBase(kernel, base);
  return { base, overlay: takeOverlay(kernel) };
}

export function putImage(kernel: Kernel, image: Image): void {
  const { base, overlay } = image;
  if (!overlay || !sharesBase(kernel, image)) {
    kernel.dropBase();
    bytesAt(kernel, 0, kernel.staticBytes()).set(base.subarray(0, kernel.staticBytes()));
    kernel.layOutLists(false);
    eachList(kernel, (bytes, at) => bytes.set(base.subarray(at, at + bytes.length)));
    adoptBase(kernel, base);
  }
  if (!overlay) return;
  bytesAt(kernel, kernel.reserveOverlay(overlay.length), overlay.length).set(overlay);
  kernel.unpackOverlay(overlay.length);
}
