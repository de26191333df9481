// Looks ahead on a fork of the real simulation, a few milliseconds at a time.
import type { Point } from "../../components/schema.ts";
import { type Preview, TICK } from "../../systems/plugin.ts";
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

const MOST_PATHS = 200;
/** Ten minutes. */
const MOST_TICKS = 36_000;
/** Once every body has been still for this many ticks, the rest is not worth the wait. */
const STILL_TICKS = 60;

export class Prediction {
  readonly paths: Path[] = [];
  /** What cut it short: a preview that does not fit the scene, or a system that failed. */
  error: unknown;
  private readonly fork: Simulation;
  private readonly guard: Guard;
  private readonly names: readonly string[] | undefined;
  private readonly followed = new Map<string, Path>();
  private ticksLeft: number;
  private lastMove = Infinity;

  constructor(sim: Simulation, { seconds, set = {}, spawn = [], input }: Preview, { names }: PredictionOptions = {}) {
    this.fork = sim.fork();
    this.guard = new Guard(this.fork);
    this.names = names;
    this.ticksLeft = Math.min(MOST_TICKS, Math.round(seconds / TICK));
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
        const seesAll = !this.names && this.followed.size < MOST_PATHS;
        if (seesAll && this.fork.tick - this.lastMove >= STILL_TICKS) this.ticksLeft = 0;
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
    const movers = world.query(Velocity);
    if (this.names) for (const name of this.names) this.follow(name, world.indexOf(name));
    else
      for (let i = 0; i < movers.length && this.followed.size < MOST_PATHS; i++)
        this.follow(world.nameOf(movers[i]), movers[i]);

    const position = world.read(Position);
    const velocity = world.read(Velocity);
    for (const [name, path] of this.followed) {
      const e = world.indexOf(name);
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
    if (e < 0 || this.followed.has(name) || !inspect(this.fork).world.has(e, Velocity)) return;
    const path = { name, points: [], angle: 0, resting: false, removed: false, fork: this.fork };
    this.followed.set(name, path);
    this.paths.push(path);
  }
}

/** In a big world, one fork or tick outlasts a frame's share. The frames that follow pay that back by doing nothing. */
class Allowance {
  private debt = 0;

  spend(milliseconds: number, work: (milliseconds: number) => void): void {
    const began = performance.now();
    if (milliseconds >= this.debt) work(milliseconds - this.debt);
    this.debt = Math.max(0, this.debt + performance.now() - began - milliseconds);
  }
}

/** Keeps a prediction up to date with a world that moves on. */
class Forecast {
  shown: Prediction | undefined;
  private next: Prediction | undefined;
  private question = "";
  private moment = "";

  /** A new question is shown as it grows. A new moment alone is worked out unseen, so that paths do not flicker. */
  update(sim: Simulation, question: string, predict: () => Prediction, milliseconds: number): void {
    const moment = `${sim.tick} ${inspect(sim).revision}`;
    const isNew = question !== this.question || !this.shown;
    if (isNew || (!this.next && moment !== this.moment)) {
      this.next = predict();
      if (isNew) this.shown = this.next;
      this.question = question;
      this.moment = moment;
    }
    if (!this.next?.advance(milliseconds)) return;
    this.shown = this.next;
    this.next = undefined;
  }
}

/** The outcomes of what the plugins propose, such as the shot being aimed. */
export class Previews {
  private readonly sim: Simulation;
  private readonly allowance = new Allowance();
  private forecasts = new Map<string, Forecast>();

  constructor(sim: Simulation) {
    this.sim = sim;
  }

  get paths(): readonly Path[] {
    return [...this.forecasts.values()].flatMap(({ shown }) => shown?.paths ?? []);
  }

  update(milliseconds: number): void {
    const { sim, forecasts } = this;
    const previews = inspect(sim).previews();
    this.forecasts = new Map(previews.map(({ plugin }) => [plugin, forecasts.get(plugin) ?? new Forecast()]));
    this.allowance.spend(milliseconds, (left) => {
      for (const { plugin, preview } of previews) {
        const predict = () => new Prediction(sim, preview);
        this.forecasts.get(plugin)?.update(sim, JSON.stringify(preview), predict, left / previews.length);
      }
    });
  }
}

/** The coming seconds as things are, beside the coming seconds as they were before a change. */
export class WhatIf {
  seconds = 3;
  /** The bodies to follow. Left out, all. */
  names: readonly string[] | undefined;
  private readonly sim: Simulation;
  private readonly allowance = new Allowance();
  private forecast = new Forecast();
  private earlier: Prediction | undefined;

  constructor(sim: Simulation) {
    this.sim = sim;
  }

  get paths(): readonly Path[] {
    return this.forecast.shown?.paths ?? [];
  }

  get before(): readonly Path[] {
    return this.earlier?.paths ?? [];
  }

  /** Call just before a change. */
  markBefore(): void {
    this.earlier = this.predict();
  }

  clear(): void {
    this.forecast = new Forecast();
    this.earlier = undefined;
  }

  update(milliseconds: number): void {
    this.allowance.spend(milliseconds, (left) => {
      const share = this.earlier?.done === false ? left / 2 : left;
      this.earlier?.advance(share);
      const question = JSON.stringify([inspect(this.sim).revision, this.seconds, this.names]);
      this.forecast.update(this.sim, question, () => this.predict(), share);
    });
  }

  private predict(): Prediction {
    return new Prediction(this.sim, { seconds: this.seconds }, { names: this.names });
  }
}
