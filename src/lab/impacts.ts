// The impacts of a run, tick by tick.

import type { Host } from "../../api/host.ts";
import { impactSummary } from "../../physics/bridge/events.ts";

export interface Mark {
  /** The tick at whose end they had happened. */
  readonly tick: number;
  readonly count: number;
  readonly energyLost: number;
  /** That of the strongest. */
  readonly impulse: number;
}

export interface Hit {
  readonly other: string;
  readonly tick: number;
  readonly speed: number;
  readonly restitution: number;
  readonly friction: number;
}

interface Details {
  /** Two for each impact. */
  readonly names: readonly string[];
  /** Speed, restitution and friction for each impact. */
  readonly values: Float64Array;
}

type DetailedMark = Mark & { readonly details?: Details };

/** Listing more impacts than this slows a tick, so it is done only for so many ticks after someone asks for a hit. */
const CROWD = 64;
const INTEREST_TICKS = 120;

const bytesOf = ({ count, details }: DetailedMark) => 100 + (details ? 250 + 40 * count : 0);

function detailsOf(world: Host): Details {
  const impacts = world.events("impact");
  const names = new Array<string>(2 * impacts.length);
  const values = new Float64Array(3 * impacts.length);
  impacts.forEach(({ a, b, speed, restitution, friction }, i) => {
    names[2 * i] = a;
    names[2 * i + 1] = b;
    values[3 * i] = speed;
    values[3 * i + 1] = restitution;
    values[3 * i + 2] = friction;
  });
  return { names, values };
}

export class ImpactLog {
  readonly marks: DetailedMark[] = [];
  bytes = 0;
  private interest = 0;

  /** Notes those of the tick that has just run. */
  record(world: Host): void {
    const { count, energyLost, strongest } = impactSummary(world);
    const wanted = this.interest-- > 0;
    if (count === 0) return;
    const details = wanted || count <= CROWD ? detailsOf(world) : undefined;
    const mark = { tick: world.tick, count, energyLost, impulse: strongest, details };
    this.marks.push(mark);
    this.bytes += bytesOf(mark);
  }

  /** Returns the function that brings the list back to what it is now. */
  save(): () => void {
    const saved = { marks: [...this.marks], bytes: this.bytes };
    return () => Object.assign(this, saved);
  }

  /** Forgets those outside the ticks after `first`, up to `last`. */
  keepBetween(first: number, last: number): void {
    const { marks } = this;
    const late = marks.splice(marks.findLastIndex(({ tick }) => tick <= last) + 1);
    const firstKept = marks.findIndex(({ tick }) => tick > first);
    const early = marks.splice(0, firstKept < 0 ? marks.length : firstKept);
    for (const mark of [...early, ...late]) this.bytes -= bytesOf(mark);
  }

  /** Undefined also when the answer may lie in a tick that was too crowded to list. */
  lastHit(name: string, upTo: number): Hit | undefined {
    this.interest = INTEREST_TICKS;
    for (let m = this.marks.findLastIndex(({ tick }) => tick <= upTo); m >= 0; m--) {
      const { tick, details } = this.marks[m];
      if (!details) break;
      const at = details.names.lastIndexOf(name);
      if (at < 0) continue;
      const [speed, restitution, friction] = details.values.subarray(3 * (at >> 1));
      return { other: details.names[at ^ 1], tick, speed, restitution, friction };
    }
    return undefined;
  }
}
