// The private seam between the core, which knows no physics, and the built-in systems. None of it is exported.
import type { Collider } from "../components/collider.ts";
import type { Columns, Component, Field, Point, Schema, Values } from "../components/schema.ts";
import type { Pair, Phase, Plugin, System } from "./plugin.ts";
import type {
  AwakeColumns,
  BodyState,
  Contact,
  ContactColumns,
  Explosion,
  JointState,
  MassProperties,
  Pose,
  QueryFilter,
  RayHit,
  World,
} from "./world.ts";

/** Working storage that a world makes on first use. Snapshots hold what `save` returns; the hash leaves it out. */
export interface Resource<Live, Saved = unknown> {
  readonly name: string;
  /** `saved` is given after a restore or fork, and must not be changed. `previous` is what the restore displaced, for reuse. */
  create(saved?: Saved, previous?: Live): Live;
  /** Plain data and typed arrays, sharing nothing mutable with `live`. The core never copies it, so saves may share parts. A cache has none. */
  save?(live: Live): Saved;
}

export interface BoundContactHook {
  readonly component: Component;
  run(pair: Pair): void;
}

/** Every world is one of these. */
export interface Host extends World {
  /** Every entity's index is below this, and every column is at least this long. It shrinks only on a restore. */
  readonly extent: number;
  /** By index: a number that no other entity of this world has had, or 0 for a free slot. Kept by snapshots. */
  readonly serials: Float64Array;
  /** Counts the spawns, sets and removals so far. */
  readonly edits: number;
  /** By index: the value of `edits` just after the slot's last spawn, set or removal. */
  readonly editedAt: Float64Array;
  /** The indices spawned, set or removed since `edits` had this value: ascending, each once. It costs their number. */
  editedSince(edits: number): Int32Array;
  /** The name of the entity with this index and serial, even if it was removed in this tick or the one before. */
  nameOfSerial(entity: number, serial: number): string;
  /** The built-in components and those of the plugins. The same array until one is added or swapped. */
  readonly components: readonly Component[];
  /** Something watches each system run, and may look at any value between two of them. */
  readonly isProbed: boolean;
  /** Counts the calls of `columns` for any component. Snapshots do not keep it. */
  readonly lends: number;
  /** Counts the calls of `columns(component)`, each of which may have changed any value. */
  writeVersion(component: Component): number;
  /** As `columns`, for a write to one row alone, at once. It costs nothing for the others. */
  lendRow<S extends Schema>(component: Component<S>, entity: number): Columns<S>;
  /**
   * The rows that were changed through `columns` since these components' write versions added up to `since`, with repeats and
   * some to spare. Undefined stands for all. Each change is given once, so only the physics may ask.
   */
  takeLentRows(components: readonly Component[], since: number): number[] | undefined;
  /**
   * Tells snapshots of the first `count` of these rows, written through `read`. It leaves `writeVersion` alone.
   * Every such write needs it, except to the entity that `Engine.complete` was called for.
   */
  markWritten(component: Component, entities: ArrayLike<number>, count: number): void;
  /** Whether the running system has called `columns(component)`, and so may write at any moment. */
  isLent(component: Component): boolean;
  /** Rises whenever a row may have changed: by `columns`, `markWritten`, an edit or a restore. It never falls. */
  changeVersion(component: Component): number;
  /** Those rows since `changeVersion` had this value, with repeats and some to spare. Undefined stands for all. */
  writtenSince(component: Component, version: number): ArrayLike<number> | undefined;
  /** Rises when any plugin's parameters, switch, code or order changes, or the tick rate, by a restore too. Snapshots lack it. */
  readonly settingsVersion: number;
  /** Whether a system of this name is enabled and not replaced. */
  isRunning(system: string): boolean;
  /** The same for a system with this very function. */
  runs(run: (world: World, context: never) => void): boolean;
  /** Those of the enabled plugins. The same array until a plugin is added, swapped or switched. */
  readonly contactHooks: readonly BoundContactHook[];
  resource<Live, Saved>(resource: Resource<Live, Saved>): Live;
}

type ColliderValues = Values<typeof Collider.fields>;

/** The core has checked the arguments: a name is an entity's, a body has a position, and every number is finite. */
export interface PhysicsVerbs {
  body(world: Host, name: string): BodyState;
  contacts(world: Host, name?: string): Contact[];
  asleep(world: Host, name: string): boolean;
  queryPoint(world: Host, point: Point, filter?: QueryFilter): string[];
  queryBox(world: Host, corner: Point, opposite: Point, filter?: QueryFilter): string[];
  raycast(world: Host, from: Point, to: Point, filter?: QueryFilter): RayHit | undefined;
  raycastAll(world: Host, from: Point, to: Point, filter?: QueryFilter): RayHit[];
  queryShape(world: Host, collider: ColliderValues, pose: Pose, filter?: QueryFilter): string[];
  /** The collider is no plane. */
  shapecast(world: Host, collider: ColliderValues, from: Pose, to: Point, filter?: QueryFilter): RayHit | undefined;
  /** These two may run once a system has returned, for a body that it spawned, so they must not throw. */
  applyImpulse(world: Host, name: string, impulse: Point, at?: Point): void;
  applyForce(world: Host, name: string, force: Point, at?: Point): void;
  explode(world: Host, center: Point, explosion: Explosion): void;
  massOf(world: Host, name: string): MassProperties;
  /** Undefined if the entity is no joint. */
  joint(world: Host, name: string): JointState | undefined;
  /** `fraction` is from 0 to 1. */
  poseAt(world: Host, name: string, fraction: number): Pose;
  contactColumns(world: Host): ContactColumns;
  awakeColumns(world: Host): AwakeColumns;
  activeBodies(world: Host): ArrayLike<number> & Iterable<number>;
}

/** An entity's values of one component, good until the next call for that component. */
export type ValuesOf = (component: Component) => Readonly<Record<string, unknown>> | undefined;

/** The extra of this name is a switch. While it is on, each stage runs in place of the built-in system that keys it. */
export interface Pipeline {
  readonly name: string;
  readonly stages: Readonly<Record<string, Plugin>>;
}

/** All that the core is told about physics. */
export interface Engine {
  readonly components: readonly Component[];
  /** Always present, in running order. */
  readonly builtIns: readonly Plugin[];
  /** Present once a scene mentions them. */
  readonly extras: readonly Plugin[];
  readonly pipelines?: readonly Pipeline[];
  /** Systems that share private data, so that a replacement must take them all. */
  readonly inseparable?: readonly (readonly string[])[];
  /** Runs once a new simulation has its entities. Forks do without. */
  created?(world: Host): void;
  /** Runs before anything else in a tick, the catching up with edits included. */
  beginTick(world: Host): void;
  /** Run around every phase of a tick, even one with no systems, and `afterPhase` even when a system throws. */
  beforePhase(world: Host, phase: Phase, systems: readonly System[]): void;
  afterPhase(world: Host, phase: Phase): void;
  /** A check across one entity's components, given the values that it would have. Runs before anything is stored. */
  check(valuesOf: ValuesOf): { component: Component; field?: string; expected: string } | undefined;
  /** The same for an entity and the one that its `field` names. Returns what was expected of the named one. */
  checkReference(field: Field, holder: ValuesOf, named: ValuesOf): string | undefined;
  /** Fills in the values that follow from others. Runs after a spawn or set, and on a load once all entities exist. Also runs for an entity that a changed or removed component used to name. */
  complete(world: Host, entity: number): void;
  /** This tick's built-in events of one type, made only when a system or listener asks. */
  events(world: Host, type: string): readonly object[];
  /** The types that `events` makes, in the order in which listeners hear them. */
  readonly eventTypes: readonly string[];
  readonly verbs: PhysicsVerbs;
}
