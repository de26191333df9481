// Turns the frames of any screen into whole ticks.

/** A longer gap between frames is a hidden tab or a breakpoint, and is not made up for. */
const LONGEST_FRAME_MS = 250;
/** A frame starts no more ticks once it has spent this long, so that the page stays responsive. */
const FRAME_BUDGET_MS = 12;
/** Keeps rounding in the frame times from holding back a tick that is due. */
const SLACK = 1e-6;
/** How far back `rate` looks. */
const MEMORY_MS = 500;
/** Falling behind for less than this is a hitch, such as a cold start, and is not reported. */
const PATIENCE_MS = 1500;

export class Clock {
  /** Simulated seconds per real second that are asked for. */
  speed = 1;
  /** The length of a tick in seconds. */
  dt = 1 / 60;
  /** How far the screen is from the last tick to the next, from 0 up to 1. */
  fraction = 0;
  /** Whether the ticks take too long for the speed that is asked for. */
  tooHeavy = false;
  private lastFrame: number | undefined;
  /** The share of the time asked for that was simulated, of late. */
  private kept = 1;
  private behindFor = 0;
  private readonly now: () => number;

  /** `now` gives the time in milliseconds, to measure the work by. */
  constructor(now = () => performance.now()) {
    this.now = now;
  }

  /** Simulated seconds per real second that are achieved. */
  get rate(): number {
    return this.speed * this.kept;
  }

  /** Runs the ticks that are due by `frameTime` (ms) and returns their number. A step that returns false ends them. */
  advance(frameTime: number, step: () => unknown): number {
    const elapsed = Math.max(0, frameTime - (this.lastFrame ?? frameTime));
    this.lastFrame = frameTime;
    const tickMs = 1000 * this.dt;
    const owed = this.fraction + ((elapsed > LONGEST_FRAME_MS ? tickMs : elapsed) * this.speed) / tickMs;
    const due = Math.floor(owed + SLACK);
    this.fraction = Math.max(0, owed - due);

    const began = this.now();
    let ticks = 0;
    while (ticks < due && (ticks === 0 || this.now() - began < FRAME_BUDGET_MS)) {
      if (step() === false) return ticks;
      ticks++;
    }
    // Ticks so slow that they make the long gap themselves count in full. A hidden tab does not count.
    const slowTicks = elapsed > LONGEST_FRAME_MS && this.now() - began > FRAME_BUDGET_MS;
    this.judge(elapsed, ticks, slowTicks ? (elapsed * this.speed) / tickMs : due);
    return ticks;
  }

  /** Forgets the last frame, so that the time spent paused is not owed. */
  pause(): void {
    this.lastFrame = undefined;
    this.kept = 1;
    this.behindFor = 0;
    this.tooHeavy = false;
  }

  private judge(elapsed: number, ticks: number, wanted: number): void {
    const weight = Math.min(elapsed, LONGEST_FRAME_MS) / MEMORY_MS;
    this.kept += weight * ((wanted > ticks ? ticks / wanted : 1) - this.kept);
    // Two thresholds, so that the notice does not flicker.
    const behind = this.kept < (this.tooHeavy ? 0.9 : 0.75);
    this.behindFor = behind ? this.behindFor + Math.min(elapsed, LONGEST_FRAME_MS) : 0;
    this.tooHeavy = this.behindFor >= PATIENCE_MS;
  }
}
