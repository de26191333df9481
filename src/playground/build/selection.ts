// What can be done to the selection as a whole.

import type { Point } from "../../../components/schema.ts";
import type { Bounds } from "../../../systems/render/outline.ts";
import { Position } from "../../index.ts";
import { duplicate } from "../../lab/authoring/duplicate.ts";
import { minus, originOf, roundStep, tidy } from "../../lab/authoring/geometry.ts";
import { boundsWithParts } from "../../lab/authoring/parts.ts";
import type { App } from "../app.ts";

/** The selected entities that have a position. */
export const selectedBodies = ({ sim, selection }: App): string[] =>
  selection.filter((name) => sim.exists(name) && sim.get(name, Position));

export function selectionBounds(app: App): Bounds | undefined {
  const bodies = selectedBodies(app);
  return bodies.length > 0 ? boundsWithParts(app.sim, bodies) : undefined;
}

export function removeSelection(app: App): void {
  const names = app.selection;
  app.attempt(() =>
    app.document.group(() => {
      // A body takes its joints with it, selected or not.
      for (const name of names) if (app.sim.exists(name)) app.document.remove(name);
    }),
  );
  app.select(names.filter((name) => app.sim.exists(name)));
}

const lastCopy = new WeakMap<App, { source: string; copy: string }>();

/** A copy of a copy is spaced like the last one, which lays a row of dominoes. */
function shiftForCopy(app: App): Point {
  const last = lastCopy.get(app);
  if (last && app.selection.includes(last.copy)) {
    const [from, to] = [last.source, last.copy].map((name) => app.sim.exists(name) && app.sim.get(name, Position));
    if (from && to) return minus(originOf(to), originOf(from));
  }
  const { left = 0, right = 0 } = selectionBounds(app) ?? {};
  const step = roundStep(8 / app.camera.pixelsPerMetre);
  return [tidy((Math.ceil(tidy((right - left) / step)) + 1) * step), 0];
}

export function duplicateSelection(app: App): void {
  app.attempt(() => {
    const names = app.selection;
    const source = selectedBodies(app)[0];
    const copies = duplicate(app.document, app.sim, names, shiftForCopy(app));
    if (source !== undefined) lastCopy.set(app, { source, copy: copies[names.indexOf(source)] });
    app.select(copies);
  });
}
