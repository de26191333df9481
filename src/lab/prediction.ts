// Looks ahead on a fork of the real simulation, a few milliseconds at a time.

import type { Preview } from "../../api/plugin.ts";
import type { Point } from "../../components/schema.ts";
import { inspect } from "../core/inspect.ts";
import { Position, type Simulation, Velocity } from "../index.ts";
import { Guard } from "./guard.ts";

export interface Path {
  readonly name: string;
  /** One for each tick in which the body moved, after its starting place. */
  readonly points: Point[];
  /** At the last point. */
  angle: number;
  resting: boolean;
  removed: boolean;
  /** The fork that has the body, and so its shape. */
  readonly fork: Simulation;
}

export interface PredictionOptions {
  /** The bodies to follow. Left out, every body that can move, up to 200. */
  readonly names?: readonly string[];
}

const MAX_PATHS = 200;
const MAX_SECONDS = 600;
/** Once every body has been still for this long, the rest is not worth the wait. */
const STILL_SECONDS = 1;

export class Prediction {
  readonly paths: Path[] = [];
  /** What cut it short: a preview that does not fit the scene, or a system that failed. */
  error: unknown;
  private readonly fork: Simulation;
  private readonly guard: Guard;
  private readonly names: readonly string[] | undefined;
  private readonly followed = new Map<string, Path>();
  /** The bodies that a drain has taken. One that is then sent back to its start is not followed there. */
  private readonly drained = new Set<unknown>();
  private ticksLeft: number;
  private lastMove = Infinity;

  constructor(sim: Simulation, { seconds, set = {}, spawn = [], input }: Preview, { names }: PredictionOptions = {}) {
    this.fork = sim.fork();
    this.guard = new Guard(this.fork);
    this.names = names;
    this.fork.on("drain", ({ body }) => this.drained.add(body));
    // A path does not show the jump back to the start.
    this.fork.on("respawn", ({ body }) => this.drained.has(body) || this.followed.get(String(body))?.points.splice(0));
    this.ticksLeft = Math.round(Math.min(MAX_SECONDS, seconds) / sim.dt);
    this.attempt(() => {
      for (const [name, patch] of Object.entries(set)) this.fork.set(name, patch);
      for (const entity of spawn) this.fork.spawn(entity);
      if (input) this.fork.input(input);
      this.trace();
    });
  }

  get done(): boolean {
    return !(this.ticksLeft > 0);
  }

  /** Works for about this many milliseconds, and for a tick at least. Returns `done`. */
  advance(milliseconds: number): boolean {
    const until = performance.now() + milliseconds;
    this.attempt(() => {
      while (!this.done) {
        this.guard.step();
        this.ticksLeft--;
        this.trace();
        const seesAll = !this.names && this.followed.size < MAX_PATHS;
        if (seesAll && this.fork.tick - this.lastMove >= Math.round(STILL_SECONDS / this.fork.dt)) this.ticksLeft = 0;
        if (performance.now() >= until) break;
      }
    });
    return this.done;
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.error = error;
      this.ticksLeft = 0;
    }
  }

  private trace(): void {
    const { world } = inspect(this.fork);
    const moving = world.query(Velocity);
    if (this.names) for (const name of this.names) this.follow(name, world.indexOf(name));
    else
      for (let i = 0; i < moving.length && this.followed.size < MAX_PATHS; i++)
        this.follow(world.nameOf(moving[i]), moving[i]);

    const position = world.read(Position);
    const velocity = world.read(Velocity);
    for (const [name, path] of this.followed) {
      const e = this.drained.has(name) ? -1 : world.indexOf(name);
      if (e < 0 || !world.has(e, Velocity)) {
        path.removed = e < 0;
        path.resting = e >= 0;
        this.followed.delete(name);
        continue;
      }
      const last = path.points.at(-1);
      if (last?.[0] !== position.x[e] || last[1] !== position.y[e]) path.points.push([position.x[e], position.y[e]]);
      path.angle = position.angle[e];
      path.resting = velocity.x[e] === 0 && velocity.y[e] === 0;
      if (!path.resting || velocity.spin[e] !== 0) this.lastMove = world.tick;
    }
  }

  private follow(name: string, e: number): void {
    if (e < 0 || this.followed.has(name) || this.drained.has(name) || !inspect(this.fork).world.has(e, Velocity))
      return;
    const path = { name, points: [], angle: 0, resting: false, removed: false, fork: this.fork };
    this.followed.set(name, path);
    this.paths.push(path);
  }
}
