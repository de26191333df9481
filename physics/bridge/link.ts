// What a world keeps about its copy in the kernel.
import type { BoundContactHook, Host, Resource } from "../../api/host.ts";
import type { Events } from "../../api/world.ts";
import { type Callbacks, Column, type Kernel } from "../generated/bindings.ts";
import { imageOf, type KernelMemory, kernelFor } from "../instance.ts";

/** Two bodies whose shapes began to touch, parted, or met and parted within the tick. */
export interface Touch {
  readonly a: number;
  readonly b: number;
  readonly serialA: number;
  readonly serialB: number;
  readonly nameA: string;
  readonly nameB: string;
  /** 1, -1 or 0. */
  readonly change: number;
  /** Then a is the sensor. */
  readonly sensing: boolean;
}

interface SavedLink extends Pick<KernelMemory, "image"> {
  /** The entities that the kernel holds, by index. Its length is the kernel's capacity. */
  serials: Float64Array;
  /** The world's counts of edits and of lent columns when the kernel last caught up. */
  seen: { edits: number; motion: number; bodies: number; joints: number };
  /** What has been read of this tick's journal. */
  impacts: Events["impact"][];
  touches: Touch[];
  touchesRead: number;
}

export interface Link extends SavedLink, KernelMemory {
  callbacks: Callbacks;
  hooks?: readonly BoundContactHook[];
  mirror: Float64Array[];
}

const copyOf = (link: SavedLink): SavedLink => ({
  image: imageOf(link),
  serials: link.serials.slice(),
  seen: { ...link.seen },
  impacts: [...link.impacts],
  touches: [...link.touches],
  touchesRead: link.touchesRead,
});

const blank: SavedLink = {
  image: undefined,
  serials: new Float64Array(0),
  seen: { edits: -1, motion: -1, bodies: -1, joints: -1 },
  impacts: [],
  touches: [],
  touchesRead: 0,
};

const resource: Resource<Link, SavedLink> = {
  name: "physics",
  create: (saved = blank) => ({ ...copyOf(saved), callbacks: {} as Callbacks, hooks: undefined, mirror: [] }),
  save: copyOf,
};

export const linkOf = (world: Host): Link => world.resource(resource);

export const kernelOf = (world: Host): Kernel => kernelFor(linkOf(world));

/** The kernel's copy of the Position, Velocity and Force columns. Good until the kernel is next asked to grow. */
export function mirrorOf(world: Host, link: Link, kernel: Kernel): Float64Array[] {
  const address = kernel.mirrorAddress() >>> 0;
  const [first, second] = link.mirror;
  const stride = 8 * link.serials.length;
  if (
    first?.buffer !== kernel.memory.buffer ||
    first.length !== world.extent ||
    first.byteOffset !== address ||
    second.byteOffset !== address + stride
  ) {
    const view = (_: unknown, column: number) =>
      new Float64Array(kernel.memory.buffer, address + column * stride, world.extent);
    link.mirror = Array.from({ length: Column.Count }, view);
  }
  return link.mirror;
}
