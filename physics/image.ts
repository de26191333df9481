// All that a kernel holds, as bytes. An image never changes, so snapshots can share it.
import type { Kernel } from "./generated/bindings.ts";

/** The kernel's static memory, and then the contents of each of its lists. */
export type Image = Uint8Array;

export function takeImage(kernel: Kernel): Image {
  let size = kernel.staticBytes();
  for (let list = 0; list < kernel.listCount(); list++) size += kernel.listBytes(list);
  const image = new Uint8Array(size);
  image.set(new Uint8Array(kernel.memory.buffer, 0, kernel.staticBytes()));
  for (let list = 0, at = kernel.staticBytes(); list < kernel.listCount(); at += kernel.listBytes(list++)) {
    image.set(new Uint8Array(kernel.memory.buffer, kernel.listAddress(list) >>> 0, kernel.listBytes(list)), at);
  }
  return image;
}

export function putImage(kernel: Kernel, image: Image): void {
  new Uint8Array(kernel.memory.buffer).set(image.subarray(0, kernel.staticBytes()));
  kernel.layOutLists(false);
  const memory = new Uint8Array(kernel.memory.buffer);
  for (let list = 0, at = kernel.staticBytes(); list < kernel.listCount(); at += kernel.listBytes(list++)) {
    memory.set(image.subarray(at, at + kernel.listBytes(list)), kernel.listAddress(list) >>> 0);
  }
}
