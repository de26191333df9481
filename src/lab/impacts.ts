// The impacts of a run, tick by tick.
import type { World } from "../../systems/world.ts";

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

interface DetailedMark extends Mark {
  /** Two for each impact. */
  readonly names: readonly string[];
  /** Speed, restitution and friction for each impact. */
  readonly values: Float64Array;
}

const bytesOf = ({ count }: Mark) => 300 + 40 * count;

export class ImpactLog {
  readonly marks: DetailedMark[] = [];
  bytes = 0;

  /** Notes those of the tick that has just run. */
  record(world: World): void {
    const impacts = world.events("impact");
    const count = impacts.length;
    if (count === 0) return;
    const names = new Array<string>(2 * count);
    const values = new Float64Array(3 * count);
    let [energyLost, impulse] = [0, 0];
    for (let i = 0; i < count; i++) {
      const impact = impacts[i];
      names[2 * i] = impact.a;
      names[2 * i + 1] = impact.b;
      values[3 * i] = impact.speed;
      values[3 * i + 1] = impact.restitution;
      values[3 * i + 2] = impact.friction;
      energyLost += impact.energyLost;
      impulse = Math.max(impulse, impact.impulse);
    }
    const mark = { tick: world.tick, count, energyLost, impulse, names, values };
    this.marks.push(mark);
    this.bytes += bytesOf(mark);
  }

  /** Forgets those outside the ticks after `first`, up to `last`. */
  keepBetween(first: number, last: number): void {
    const { marks } = this;
    const late = marks.splice(marks.findLastIndex(({ tick }) => tick <= last) + 1);
    const firstKept = marks.findIndex(({ tick }) => tick > first);
    const early = marks.splice(0, firstKept < 0 ? marks.length : firstKept);
    for (const mark of [...early, ...late]) this.bytes -= bytesOf(mark);
  }

  lastHit(name: string, upTo: number): Hit | undefined {
    for (let m = this.marks.length - 1; m >= 0; m--) {
      const { tick, names, values } = this.marks[m];
      const at = tick > upTo ? -1 : names.lastIndexOf(name);
      if (at < 0) continue;
      const [speed, restitution, friction] = values.subarray(3 * (at >> 1));
      return { other: names[at ^ 1], tick, speed, restitution, friction };
    }
    return undefined;
  }
}
