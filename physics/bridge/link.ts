// What a world keeps about its copy in the kernel.
import type { BoundContactHook, Host, Resource } from "../../api/host.ts";
import type { Phase } from "../../api/plugin.ts";
import type { Events, World } from "../../api/world.ts";
import type { Kernel } from "../generated/bindings.ts";
import { imageOf, type KernelMemory, kernelFor, release } from "../instance.ts";
import type { ColumnStore } from "./column-store.ts";

/** Two colliders that began to touch, parted, or met and parted within the tick. */
export interface Touch {
  /** The bodies. */
  readonly a: number;
  readonly b: number;
  readonly serialA: number;
  readonly serialB: number;
  /** If this is not -1, it holds a's collider, which is a sensor. */
  readonly sensor: number;
  readonly names: Readonly<Required<Events["contactStart"]>>;
  /** 1, -1 or 0. */
  readonly change: number;
}

/** The world's count of edits, and its sums of write versions, when the kernel last caught up. */
export interface Seen {
  edits: number;
  motion: number;
  bodies: number;
  joints: number;
  hooks: number;
}

/** What shows that a sleeper's force cannot have changed. */
interface ForceState {
  /** The write versions and the edits when forces were last worked out, and the ticks in a row without a write. */
  stamp: number;
  edits: number;
  settingsVersion: number;
  quietTicks: number;
  /** The sum of those write versions, as of this count of lends. */
  writeVersion: number;
  lends: number;
  /** No force depends on a velocity. */
  isSteady: boolean;
  /** No system comes between the forces and `integrate`. */
  integratesFirst: boolean;
  /** The entities that edits have reached since forces were last worked out, and in the tick before. With repeats. */
  edited: number[];
  editedBefore: number[];
  /** While only some bodies get forces in this tick: those. */
  active: Int32Array | undefined;
  /** Storage for the awake bodies. */
  list: Int32Array;
}

const UNKNOWN_FORCES: ForceState = {
  stamp: -1,
  edits: -1,
  settingsVersion: -1,
  quietTicks: 0,
  writeVersion: 0,
  lends: -1,
  isSteady: false,
  integratesFirst: false,
  edited: [],
  editedBefore: [],
  active: undefined,
  list: new Int32Array(0),
};

const copyForces = (forces: ForceState): ForceState => ({
  ...forces,
  lends: -1,
  edited: [...forces.edited],
  editedBefore: [...forces.editedBefore],
});

interface SavedLink extends Pick<KernelMemory, "image"> {
  /** The entities that the kernel holds, by index. */
  readonly serials: Float64Array;
  readonly seen: Seen;
  /** What has been read of this tick's journal. */
  readonly impacts: Events["impact"][];
  readonly touches: Touch[];
  readonly touchesRead: number;
}

export class Link implements KernelMemory {
  image: KernelMemory["image"];
  instance: KernelMemory["instance"];
  callbacks: KernelMemory["callbacks"];
  serials: Float64Array;
  /** A snapshot has the same array, so it must be copied before it is changed. */
  sharesSerials = true;
  readonly seen: Seen;
  readonly impacts: Events["impact"][];
  readonly touches: Touch[];
  touchesRead: number;

  // The rest is worked out again after a restore.
  lends = -1;
  settingsVersion = -1;
  hooks: readonly BoundContactHook[] | undefined;
  phase: Phase | undefined;
  contactColumns: ColumnStore | undefined;
  /** A system has taken the contacts' friction column in this contact phase. */
  decidesFriction = false;
  awakeColumns: ColumnStore | undefined;
  readonly forces: ForceState;
  /** As they were at this world's snapshots, which cannot hold them, as `settingsVersion` means nothing in another world. */
  readonly forcesBySnapshot: WeakMap<SavedLink, ForceState>;
  /** An error met while the kernel was at work. */
  waiting: { error: unknown } | undefined;

  constructor(saved?: SavedLink, previous?: Link) {
    this.image = saved?.image;
    this.serials = saved?.serials ?? new Float64Array(0);
    this.seen = { edits: -1, motion: -1, bodies: -1, joints: -1, hooks: -1, ...saved?.seen };
    this.impacts = [...(saved?.impacts ?? [])];
    this.touches = [...(saved?.touches ?? [])];
    this.touchesRead = saved?.touchesRead ?? 0;
    this.forcesBySnapshot = previous?.forcesBySnapshot ?? new WeakMap();
    this.forces = copyForces(this.forcesBySnapshot.get(saved as SavedLink) ?? UNKNOWN_FORCES);
    this.awakeColumns = previous?.awakeColumns;
  }
}

const resource: Resource<Link, SavedLink> = {
  name: "physics",
  create(saved, previous) {
    if (previous) release(previous);
    return new Link(saved, previous);
  },
  save(link) {
    link.sharesSerials = true;
    const { serials, seen, impacts, touches, touchesRead } = link;
    const saved = {
      image: imageOf(link),
      serials,
      seen: { ...seen },
      impacts: [...impacts],
      touches: [...touches],
      touchesRead,
    };
    link.forcesBySnapshot.set(saved, copyForces(link.forces));
    return saved;
  },
};

export const linkOf = (world: World): Link => (world as Host).resource(resource);

export const kernelOf = (world: World): Kernel => kernelFor(linkOf(world));
