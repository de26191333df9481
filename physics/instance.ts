// A small pool of kernel instances. A world keeps its instance while it is in use, and is parked as an image when others
// need the room: every WebAssembly memory reserves gigabytes of address space, and prediction forks many worlds.
import { isChecked } from "./generated/binary.ts";
import type { Callbacks, Kernel } from "./generated/bindings.ts";
import { type Image, putImage, sharesBase, takeImage } from "./image.ts";
import { unpackKernel } from "./unpack.ts";

const MAX_INSTANCES = 8;

interface Instance {
  readonly kernel: Kernel;
  owner: KernelMemory | undefined;
  /** Calls under way. One that waits for a callback must not have its memory swapped. */
  calls: number;
  lastUsed: number;
  failure?: Error;
}

/** One world's claim on a kernel. */
export interface KernelMemory {
  /** What it holds while it has no instance. Undefined is an empty kernel. */
  image?: Image;
  instance?: Instance;
  callbacks?: Callbacks;
  /** Set by a trap, after which the contents are lost. */
  failure?: Error;
}

const pool: Instance[] = [];
let compiled: WebAssembly.Module | undefined;
let emptyImage: Image | undefined;
let clock = 0;

/** Throws a clear error where WebAssembly is missing or forbidden. */
export function compileKernel(): WebAssembly.Module {
  try {
    compiled ??= new WebAssembly.Module(unpackKernel());
    return compiled;
  } catch (cause) {
    const hint = "A Content Security Policy must allow 'wasm-unsafe-eval'";
    throw new Error(`Carom needs WebAssembly with SIMD, which is not available here. ${hint}. (${cause})`, { cause });
  }
}

function fail(instance: Instance, cause: unknown): Error {
  const { owner } = instance;
  const isTrap = cause instanceof WebAssembly.RuntimeError;
  const problem = isTrap ? `met a fault of its own (${cause.message})` : (cause as Error).message;
  const failure = new Error(`The physics of this world ${problem}. Restore a snapshot to go on.`, { cause });
  instance.failure = failure;
  if (pool.includes(instance)) pool.splice(pool.indexOf(instance), 1);
  if (owner) Object.assign(owner, { failure, instance: undefined });
  return failure;
}

/** The kernel's strings are UTF-16, after their length in bytes. */
function textAt({ buffer }: WebAssembly.Memory, address: number): string {
  if (address === 0) return "";
  return new TextDecoder("utf-16").decode(new Uint8Array(buffer, address, new Uint32Array(buffer, address - 4, 1)[0]));
}

type Export = (...values: number[]) => number;

function instantiate(): Instance {
  const kernel = {} as Record<string, unknown> & Kernel;
  const instance: Instance = { kernel, owner: undefined, calls: 0, lastUsed: 0 };
  const callbacks = () => instance.owner?.callbacks as unknown as Record<string, Export>;
  const host: Record<string, unknown> = {};
  const program = compileKernel();
  for (const { name } of WebAssembly.Module.imports(program)) {
    host[name] = (...values: number[]) => callbacks()[name](...values);
  }
  host.onOutOfMemory = () => {
    throw new RangeError(`ran out of memory at ${Math.round(kernel.memory.buffer.byteLength / 1e6)} MB`);
  };
  const abort = (message: number, file: number, line: number) => {
    throw new Error(`failed an assertion at ${textAt(kernel.memory, file)}:${line} ${textAt(kernel.memory, message)}`);
  };
  const { exports } = new WebAssembly.Instance(program, { host: host as never, env: isChecked ? { abort } : {} });
  const guarded =
    (call: Export) =>
    (...values: number[]) => {
      // A caller that tidies up after a failure must not run on what is left, or hide the cause with another.
      if (instance.failure) throw instance.failure;
      instance.calls++;
      try {
        return call(...values);
      } catch (error) {
        throw fail(instance, error);
      } finally {
        instance.calls--;
      }
    };
  for (const [name, value] of Object.entries(exports)) {
    kernel[name] = typeof value === "function" ? guarded(value as Export) : value;
  }
  // A copy has fast properties, where an object built key by key becomes a dictionary.
  Object.assign(instance, { kernel: { ...kernel } });
  emptyImage ??= takeImage(kernel);
  pool.push(instance);
  return instance;
}

/** A free instance, at best one that holds most of the image, else a new one, else the one that has been idle longest. */
function vacantInstance(image?: Image): Instance {
  const idle = pool.filter(({ calls }) => calls === 0);
  const free = idle.filter(({ owner }) => !owner);
  if (free.length > 0) return free.find(({ kernel }) => image && sharesBase(kernel, image)) ?? free[0];
  if (pool.length < MAX_INSTANCES || idle.length === 0) return instantiate();
  const oldest = idle.reduce((best, other) => (other.lastUsed < best.lastUsed ? other : best));
  const owner = oldest.owner as KernelMemory;
  owner.image = takeImage(oldest.kernel);
  owner.instance = undefined;
  return oldest;
}

/** The kernel that holds this memory. Good until another memory is asked for. */
export function kernelFor(memory: KernelMemory): Kernel {
  if (memory.failure) throw memory.failure;
  if (!memory.instance) {
    const instance = vacantInstance(memory.image);
    instance.owner = memory;
    memory.instance = instance;
    putImage(instance.kernel, memory.image ?? (emptyImage as Image));
    memory.image = undefined;
  }
  memory.instance.lastUsed = ++clock;
  return memory.instance.kernel;
}

export function imageOf(memory: KernelMemory): Image | undefined {
  if (memory.failure) throw memory.failure;
  return memory.instance ? takeImage(memory.instance.kernel) : memory.image;
}

/** Drops the contents, and frees the instance for another world. */
export function release(memory: KernelMemory): void {
  if (memory.instance) memory.instance.owner = undefined;
  memory.instance = memory.image = undefined;
}
