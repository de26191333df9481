// The awake bodies as columns, on which a system decides which may sleep.
import type { Host } from "../../api/host.ts";
import type { AwakeColumns } from "../../api/world.ts";
import { AwakeColumn } from "../generated/bindings.ts";
import { kernelFor } from "../instance.ts";
import { ColumnStore } from "./column-store.ts";
import { type Link, linkOf } from "./link.ts";
import { fetchMotion } from "./motion.ts";
import { syncedKernel } from "./sync.ts";

export function awakeColumns(world: Host): AwakeColumns {
  const link = linkOf(world);
  if (link.phase !== "contact") throw new Error("awakeColumns is for systems of the contact phase.");
  if (link.awakeColumns?.isOut) return link.awakeColumns.facade as AwakeColumns;
  const kernel = kernelFor(link);
  const most = kernel.listAwake();
  if (!link.awakeColumns?.fits(most)) link.awakeColumns = new ColumnStore(AwakeColumn.Count, most);
  const store = link.awakeColumns;
  store.count = kernel.listAwakeBodies(store.stride);
  store.fetch(kernel, 0, AwakeColumn.Count);
  store.isOut = true;
  store.facade ??= {
    get count() {
      return store.count;
    },
    entity: store.columns[AwakeColumn.Entity],
    speed: store.columns[AwakeColumn.Speed],
    quietTime: store.columns[AwakeColumn.QuietTime],
    sleepy: store.columns[AwakeColumn.Sleepy],
  };
  return store.facade as AwakeColumns;
}

/** At the end of the contact phase. If no system asked for the columns, there is no rule for rest, and all wake. */
export function returnAwakeColumns(world: Host, link: Link): void {
  const store = link.awakeColumns;
  if (!store?.isOut) {
    kernelFor(link).wakeAll();
    return;
  }
  store.isOut = false;
  if (store.count === 0) return;
  // What the phase has written to a body must not be lost to its falling asleep.
  const kernel = syncedKernel(world);
  store.send(kernel, 0, AwakeColumn.Count);
  kernel.sleepIslands(store.stride, store.count);
  // Falling asleep changes a body's drag, which the next tick must work out once more.
  if (fetchMotion(world, kernel) > 0 && !link.forces.isSteady) link.forces.quietTicks = 0;
}
