// What a system sees of the simulation.
import type * as BuiltIn from "../components/index.ts";
import type {
  Columns,
  Component,
  ComponentInput,
  DrawnPoint,
  NumberInput,
  PointInput,
  ReadonlyColumns,
  Schema,
  Values,
} from "../components/schema.ts";
import type { GameEntity, IfOptedIn, PluginName, SettingsOf } from "./game.ts";

type Bag = Readonly<Record<string, unknown>>;
type At = { readonly at?: DrawnPoint };

/** What `spawn` and `set` take. The compiler checks the built-in components, and the call checks them all. */
export interface Entity {
  readonly name?: string;
  readonly position?: ComponentInput<typeof BuiltIn.Position>;
  readonly velocity?: ComponentInput<typeof BuiltIn.Velocity>;
  readonly force?: ComponentInput<typeof BuiltIn.Force>;
  readonly mass?: ComponentInput<typeof BuiltIn.Mass>;
  readonly material?: ComponentInput<typeof BuiltIn.Material, { readonly friction?: NumberInput }>;
  readonly collider?: ComponentInput<typeof BuiltIn.Collider>;
  readonly rod?: ComponentInput<typeof BuiltIn.Rod>;
  readonly rope?: ComponentInput<typeof BuiltIn.Rope>;
  readonly spring?: ComponentInput<typeof BuiltIn.Spring>;
  readonly hinge?: ComponentInput<typeof BuiltIn.Hinge, At>;
  readonly slider?: ComponentInput<typeof BuiltIn.Slider, At>;
  readonly weld?: ComponentInput<typeof BuiltIn.Weld, At>;
  readonly thrust?: ComponentInput<typeof BuiltIn.Thrust>;
  readonly drive?: ComponentInput<typeof BuiltIn.Drive>;
  readonly trail?: ComponentInput<typeof BuiltIn.Trail>;
  readonly appearance?: ComponentInput<typeof BuiltIn.Appearance>;
  readonly [component: string]: unknown;
}

export interface Input {
  /** KeyboardEvent codes. */
  readonly keys: readonly string[];
  /** In world coordinates. */
  readonly pointer: {
    readonly x: number;
    readonly y: number;
    readonly down: boolean;
    /** The press was called off, as by a second finger: it is up, but was not let go. */
    readonly cancelled?: boolean;
    /** How far from a target still counts as on it. A finger has one, and a mouse has none. */
    readonly reach?: number;
  };
}

export interface BodyState {
  x: number;
  y: number;
  angle: number;
  vx: number;
  vy: number;
  spin: number;
}

/** The entities that hold the colliders of the bodies `a` and `b`: those themselves, or parts. */
type Colliders = { colliderA?: string; colliderB?: string };

/** The built-in events, to which a game may add its own. `x`, `y` is where it happened, and the normal points from a to b. */
export interface Events {
  impact: {
    a: string;
    b: string;
    speed: number;
    impulse: number;
    energyLost: number;
    x: number;
    y: number;
    normalX: number;
    normalY: number;
    /** The pair's effective values. */
    restitution: number;
    friction: number;
  } & Colliders;
  contactStart: { a: string; b: string } & Colliders;
  contactEnd: { a: string; b: string } & Colliders;
  enter: { sensor: string; body: string; collider?: string };
  exit: { sensor: string; body: string; collider?: string };
  jointBreak: { joint: string; a: string; b: string | null; force: number; torque?: number };
}

export type EventType = IfOptedIn<keyof Events, string>;
type Payload<Event> = Record<never, never> extends Event ? [event?: Event] : [event: Event];

export type EventOf<Type extends string> = Type extends keyof Events ? Events[Type] : Record<string, unknown>;

export interface Contact extends Colliders {
  a: string;
  b: string;
  x: number;
  y: number;
  /** From a to b. */
  normalX: number;
  normalY: number;
  depth: number;
  normalForce: number;
  state: "stuck" | "sliding" | "rolling";
  /** The pair's effective values. */
  restitution: number;
  staticFriction: number;
  kineticFriction: number;
  rollingFriction: number;
}

export interface QueryFilter {
  /** Only colliders on one of these layers. */
  readonly mask?: number;
  /** Sensors are left out unless this is true. */
  readonly sensors?: boolean;
  /** Bodies, with their parts, or single parts to leave out. A name that nothing has is passed over. */
  readonly ignore?: readonly string[];
}

export interface RayHit {
  /** The body. */
  name: string;
  /** The entity that holds the collider: the body itself, or a part. */
  collider?: string;
  x: number;
  y: number;
  normalX: number;
  normalY: number;
  distance: number;
}

export interface Pose {
  x: number;
  y: number;
  angle: number;
}

export type PoseInput = PointInput | { readonly x: number; readonly y: number; readonly angle?: number };

/** `x`, `y` is the centre of mass in the world, and `inertia` is about it. */
export interface MassProperties {
  kg: number;
  inertia: number;
  x: number;
  y: number;
}

export interface JointState {
  /** Its angle, travel or length. */
  position: number;
  speed: number;
  /** The load that it carried in the last tick. */
  force: number;
  torque: number;
}

export interface Explosion extends QueryFilter {
  readonly radius: number;
  /** Per metre of outline that faces the centre, fading to 0 at the radius. Below 0, it pulls. */
  readonly impulse: number;
}

interface WritableColumn extends ArrayLike<number> {
  [row: number]: number;
}

/** This tick's awake contacts, one to a row. Valid for one system call. */
export interface ContactColumns {
  /** False while every contact has had only one coefficient, static and kinetic alike. Asking costs nothing. */
  readonly varies: boolean;
  readonly count: number;
  /** The bodies' indices. */
  readonly a: ArrayLike<number>;
  readonly b: ArrayLike<number>;
  /** From a to b. */
  readonly normalX: ArrayLike<number>;
  readonly normalY: ArrayLike<number>;
  /** How fast the surfaces slide over each other. */
  readonly slip: ArrayLike<number>;
  /** The same a tick ago. */
  readonly previousSlip: ArrayLike<number>;
  /** b's spin less a's. Like `slip`, it is 0 when too slow to tell from rest. */
  readonly spin: ArrayLike<number>;
  /** 1 / a's kg + 1 / b's. */
  readonly inverseMass: ArrayLike<number>;
  readonly normalForce: ArrayLike<number>;
  readonly frictionForce: ArrayLike<number>;
  /** The pair's effective values. */
  readonly staticFriction: ArrayLike<number>;
  readonly kineticFriction: ArrayLike<number>;
  readonly rollingFriction: ArrayLike<number>;
  /** 0 is stuck, 1 sliding and 2 rolling. */
  readonly state: WritableColumn;
  /** The coefficient for the coming tick. */
  readonly friction: WritableColumn;
}

/** The awake dynamic bodies, one to a row. Valid for one system call, and only in the contact phase. */
export interface AwakeColumns {
  readonly count: number;
  readonly entity: ArrayLike<number>;
  /** Of its fastest point, in its own inner radii a second. A shiver that goes nowhere is averaged out. */
  readonly speed: ArrayLike<number>;
  /** Kept from tick to tick for the rule's own use, and set to 0 whenever the body is disturbed. */
  readonly quietTime: WritableColumn;
  /** Starts at 0. An island falls asleep when this is 1 for all its bodies, if the ground holds it or it is still. */
  readonly sleepy: WritableColumn;
}

type ColliderInput = ComponentInput<typeof BuiltIn.Collider>;

/** A component, one of bitECS's `Not` and `Or` terms, or a raw bitECS component. */
export type QueryTerm = object;

/** The verbs that a simulation and a system's world share. Entities go by name. */
export interface WorldVerbs {
  readonly tick: number;
  readonly time: number;
  /** The length of a tick in seconds: 1 over the scene's `tickRate`. */
  readonly dt: number;
  /** The bitECS world, for asking and observing. An entity's index is its id there, and a Component is the component. */
  readonly ecs: object;
  /** The indices of the entities that match all these terms, ascending. */
  query(...terms: QueryTerm[]): ArrayLike<number> & Iterable<number>;
  has(entity: number, component: Component): boolean;
  nameOf(entity: number): string;
  /** -1 when nothing has that name. */
  indexOf(name: string): number;
  /** In a system, it counts the spawns and removals that are still to be applied. */
  exists(name: string): boolean;
  body(name: string): BodyState;
  /** Where the entity was `fraction` of the way through the last tick, for drawing between ticks. */
  poseAt(name: string, fraction: number): Pose;
  /** Of the whole body, parts included. */
  massOf(name: string): MassProperties;
  joint(name: string): JointState;
  /** A copy, or undefined. */
  get<S extends Schema>(name: string, component: Component<S>): Values<S> | undefined;
  /** Returns the entity's name, given or generated. */
  spawn(entity: IfOptedIn<GameEntity, Entity>): string;
  /** Checks, then adds or patches components. */
  set(name: string, patch: IfOptedIn<GameEntity, Entity>): void;
  remove(name: string, component?: Component): void;
  configure<Name extends IfOptedIn<PluginName, string>>(plugin: Name, settings: IfOptedIn<SettingsOf<Name>, Bag>): void;
  /** Changes the velocity at once. `at` is a world point, by default the centre of mass. */
  applyImpulse(name: string, impulse: PointInput, options?: { readonly at?: PointInput }): void;
  /** Adds to the force that acts through the coming tick. */
  applyForce(name: string, force: PointInput, options?: { readonly at?: PointInput }): void;
  explode(center: PointInput, explosion: Explosion): void;
  /** What touches now: everything, or what touches one entity, which is then `a`. */
  contacts(name?: string): Contact[];
  asleep(name: string): boolean;
  /** The colliders that contain a point. */
  queryPoint(point: PointInput, filter?: QueryFilter): string[];
  /** The colliders that overlap the upright box with these opposite corners. */
  queryBox(corner: PointInput, opposite: PointInput, filter?: QueryFilter): string[];
  /** The first collider on the way. One that contains `from` is passed over. */
  raycast(from: PointInput, to: PointInput, filter?: QueryFilter): RayHit | undefined;
  /** Every collider on the way, the nearest first. */
  raycastAll(from: PointInput, to: PointInput, filter?: QueryFilter): RayHit[];
  /** What a collider would overlap at this pose. */
  queryShape(collider: ColliderInput, pose: PoseInput, filter?: QueryFilter): string[];
  /** What a collider would hit first as it moves without turning. `distance` is how far it got. */
  shapecast(collider: ColliderInput, from: PoseInput, to: PointInput, filter?: QueryFilter): RayHit | undefined;
}

export interface World extends WorldVerbs {
  readonly input: Input;
  /** The input of the tick before, to tell a press from a hold. */
  readonly previousInput: Input;
  /** Arrays indexed by entity, valid for one system call. */
  columns<S extends Schema>(component: Component<S>): Columns<S>;
  /** The same arrays, on the promise not to write to them. It spares the engine a search for changes. */
  read<S extends Schema>(component: Component<S>): IfOptedIn<ReadonlyColumns<S>, Columns<S>>;
  /** A plugin's parameters and `enabled`, or undefined when the scene has no such plugin. */
  settings(plugin: string): Readonly<Record<string, unknown>> | undefined;
  contactColumns(): ContactColumns;
  /** Bodies sleep only while a system asks for these in every tick. */
  awakeColumns(): AwakeColumns;
  /** The dynamic bodies that need their force for this tick. It may leave out those whose force cannot have changed. */
  activeBodies(): ArrayLike<number> & Iterable<number>;
  /** Seeded, from 0 up to 1. */
  random(): number;
  emit<Type extends EventType>(type: Type, ...event: IfOptedIn<Payload<EventOf<Type>>, [event?: Bag]>): void;
  /** This tick's events so far. In the draw phase, those of the last tick. */
  events<Type extends EventType>(type: Type): readonly EventOf<Type>[];
}
