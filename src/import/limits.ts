// What one import may use up. A small file can unpack, or repeat itself, into far more than its own size.
import { Fault } from "../scene/fault.ts";
import { MAX_BYTES, MAX_ENTITIES } from "../scene/limits.ts";

const LIMITS = {
  bytes: { max: MAX_BYTES, text: "64 MB, with the files that it refers to" },
  cells: { max: MAX_BYTES / 4, text: "64 MB of unpacked layers, at 4 bytes a cell" },
  objects: { max: MAX_ENTITIES, text: "250,000 entities" },
  corners: { max: 5_000_000, text: "5 million corners" },
  steps: { max: 100_000_000, text: "100 million steps of work on outlines and styles" },
};

export class Budget {
  private readonly used = { bytes: 0, cells: 0, objects: 0, corners: 0, steps: 0 };

  spend(what: keyof typeof LIMITS, amount: number): void {
    this.used[what] += amount;
    if (this.used[what] > LIMITS[what].max) throw new Fault(`the level is over the limit of ${LIMITS[what].text}`);
  }
}

/** No level reaches this far from its origin, and beyond it corners no longer round to distinct points. */
export const MAX_COORDINATE = 1e9;
