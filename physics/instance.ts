// The one instance of the kernel, which all worlds take turns in. An instance each would be simpler, but every
// WebAssembly memory reserves gigabytes of address space, and prediction forks many worlds.
import { binary } from "./binary.ts";
import type { Callbacks, Kernel } from "./exports.ts";

/** A world's place in the kernel. */
export interface Seat {
  /** All that it had in the kernel when it was last turned out. Never changed, so snapshots can share it. */
  image: Uint8Array | undefined;
}

/** Whoever calls into the kernel first sets the callbacks that the call uses. */
export const callbacks = {} as Callbacks;

let instance: { kernel: Kernel; blank: Uint8Array } | undefined;
let seated: Seat | undefined;

/** Undoes `asText` and `ranked` of scripts/build-kernel.mjs. */
function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let count = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const digit = code - (code > 92 ? 36 : 35);
    if (digit < 88) bytes[count++] += digit;
    else bytes[count] = 88 * (digit - 87);
  }
  return bytes.subarray(256, count).map((rank) => bytes[rank]);
}

function instantiate(): Kernel {
  const host: Callbacks = {
    onPair: (...values) => callbacks.onPair(...values),
    onImpact: (...values) => callbacks.onImpact(...values),
    onImpactSum: (...values) => callbacks.onImpactSum(...values),
    onTouch: (...values) => callbacks.onTouch(...values),
    onBadForce: (body) => callbacks.onBadForce(body),
    onBreak: (...values) => callbacks.onBreak(...values),
    onContact: (...values) => callbacks.onContact(...values),
  };
  return new WebAssembly.Instance(new WebAssembly.Module(decode(binary)), { host: { ...host } })
    .exports as unknown as Kernel;
}

/** The kernel's static memory, and then the contents of each of its lists. */
function takeImage(kernel: Kernel): Uint8Array {
  let size = kernel.staticBytes();
  for (let list = 0; list < kernel.listCount(); list++) size += kernel.listBytes(list);
  const image = new Uint8Array(size);
  image.set(new Uint8Array(kernel.memory.buffer, 0, kernel.staticBytes()));
  for (let list = 0, at = kernel.staticBytes(); list < kernel.listCount(); at += kernel.listBytes(list++)) {
    image.set(new Uint8Array(kernel.memory.buffer, kernel.listAddress(list) >>> 0, kernel.listBytes(list)), at);
  }
  return image;
}

function putImage(kernel: Kernel, image: Uint8Array): void {
  new Uint8Array(kernel.memory.buffer).set(image.subarray(0, kernel.staticBytes()));
  kernel.layOutLists(false);
  const memory = new Uint8Array(kernel.memory.buffer);
  for (let list = 0, at = kernel.staticBytes(); list < kernel.listCount(); at += kernel.listBytes(list++)) {
    memory.set(image.subarray(at, at + kernel.listBytes(list)), kernel.listAddress(list) >>> 0);
  }
}

/** The kernel, holding this seat's world. */
export function kernelFor(seat: Seat): Kernel {
  if (!instance) {
    const kernel = instantiate();
    instance = { kernel, blank: takeImage(kernel) };
  }
  if (seated !== seat) {
    if (seated) seated.image = takeImage(instance.kernel);
    putImage(instance.kernel, seat.image ?? instance.blank);
    seat.image = undefined;
    seated = seat;
  }
  return instance.kernel;
}

export function imageOf(seat: Seat): Uint8Array | undefined {
  return seat === seated ? takeImage(kernelFor(seat)) : seat.image;
}
