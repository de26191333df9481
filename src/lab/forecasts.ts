// Keeps predictions up to date with a running world, within a share of each frame.
import { inspect } from "../core/inspect.ts";
import type { Simulation } from "../index.ts";
import { type Path, Prediction } from "./prediction.ts";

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
