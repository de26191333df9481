// The plugin contract. The built-in systems and a user's own are written against the same one.
import type { Component, EntityInput, Schema, Values } from "../components/schema.ts";
import type { Pen } from "./pen.ts";
import type { Input, World } from "./world.ts";

export const PHASES = ["input", "forces", "motion", "contact", "react", "draw"] as const;
export type Phase = (typeof PHASES)[number];

/** The default length of a tick in seconds, and what "a tick" means in a unit. A world's own is its `dt`. */
export const TICK = 1 / 60;

export interface Context<Params extends Schema = Schema, State = unknown> {
  readonly params: Readonly<Values<Params>>;
  readonly state: State;
  /** One tick, or 0 when the contact phase catches up with an edit. */
  readonly dt: number;
}

interface Placement {
  /** Defaults to the plugin's name. */
  readonly name?: string;
  readonly before?: string | readonly string[];
  readonly after?: string | readonly string[];
}

interface TickSystem<Params extends Schema, State> extends Placement {
  readonly phase: Exclude<Phase, "draw">;
  run(world: World, context: Context<Params, State>): void;
}

interface DrawSystem<Params extends Schema, State> extends Placement {
  readonly phase: "draw";
  /** Runs once per frame, and must not change the world. */
  run(world: World, context: Context<Params, State> & { readonly pen: Pen }): void;
}

export type System<Params extends Schema = Schema, State = unknown> =
  TickSystem<Params, State> | DrawSystem<Params, State>;

/** Two colliders that hit or touch, as a contact hook sees them. The object is reused: keep no reference to it. */
export interface Pair {
  /** The entity that has the hook's component: a body or one of its parts. */
  readonly self: number;
  /** A body. */
  readonly other: number;
  readonly selfBody?: number;
  /** The entities that hold the two colliders: the bodies themselves, or parts. */
  readonly selfCollider?: number;
  readonly otherCollider?: number;
  /** The unit normal, from self towards other. */
  readonly normalX: number;
  readonly normalY: number;
  /** How fast they close along the normal. */
  readonly speed: number;
  /** True for an impact, false for a resting contact. */
  readonly impact: boolean;
  /** A hook switched the pair off earlier, and the two have not come apart since. It carries on across a seam. */
  readonly passing: boolean;
  enabled: boolean;
  restitution: number;
  staticFriction: number;
  kineticFriction: number;
  rollingFriction: number;
  /** How fast self's surface runs clockwise around it: positive carries a body on top to the right. */
  surfaceSpeed: number;
  /** Speed added to the rebound. */
  kick: number;
}

/** Something to try on a fork, whose outcome the page draws. */
export interface Preview {
  readonly seconds: number;
  /** Patches by entity name, applied as `sim.set` would. */
  readonly set?: Readonly<Record<string, EntityInput>>;
  readonly spawn?: readonly EntityInput[];
  /** The input that the fork runs with, such as the pointer let go. */
  readonly input?: Partial<Input>;
}

export interface Plugin<Params extends Schema = Schema, State = unknown> {
  readonly name: string;
  readonly doc?: string;
  readonly components?: readonly Component[];
  readonly params?: Params;
  /** Plain data that the plugin keeps. Snapshots, forks and rewind include it. */
  state?(): State;
  /** The systems whose place it takes while it is enabled. */
  readonly replaces?: string | readonly string[];
  readonly systems?: readonly System<Params, State>[];
  /** Sees every pair in which an entity has `component`. It may change the pair, and nothing else. */
  readonly contact?: {
    readonly component: Component;
    run(world: World, pair: Pair, context: Context<Params, State>): void;
  };
  preview?(world: World, context: Context<Params, State>): Preview | undefined;
}

export function definePlugin<const Params extends Schema = Record<never, never>, State = undefined>(
  plugin: Plugin<Params, State>,
): Plugin<Params, State> {
  return plugin;
}
