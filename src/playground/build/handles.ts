// The points on the selection that can be dragged, and what dragging each one does.
import type { Point } from "../../../components/schema.ts";
import type { Pose } from "../../../systems/render/outline.ts";
import { Collider } from "../../index.ts";
import type { Arrangement, ColliderValues } from "../../lab/authoring/arrange.ts";
import {
  distance,
  heading,
  minus,
  originOf,
  plus,
  poseAt,
  times,
  toLocal,
  toWorld,
} from "../../lab/authoring/geometry.ts";
import { isPinned, jointNamed, jointsOn, pointsOf, poseNamed } from "../../lab/authoring/joints.ts";
import { figureThrough } from "../../lab/authoring/shapes.ts";
import type { App } from "../app.ts";
import type { Grid } from "./grid.ts";
import { selectedBodies, selectionBounds } from "./selection.ts";

export interface Handle {
  readonly at: Point;
  /** A turning handle has a stalk, from this point. */
  readonly stalk?: Point;
  drag(arrangement: Arrangement, to: Point, event: PointerEvent): void;
}

/** Beyond this, an outline's points would hide it. */
const MAX_POINT_HANDLES = 200;
const STALK = 26;

/** One body's origin, unless its outline lies elsewhere. For several bodies, their middle. */
export function centreOf(app: App): Point {
  const bodies = selectedBodies(app);
  const { left = 0, right = 0, bottom = 0, top = 0 } = selectionBounds(app) ?? {};
  const { x, y } = poseNamed(app.sim, bodies[0] ?? null);
  const isWithin = bodies.length === 1 && x >= left && x <= right && y >= bottom && y <= top;
  return isWithin ? [x, y] : [(left + right) / 2, (bottom + top) / 2];
}

/** What the selection turns about: a lone body's only hinge, or else its centre. */
export function pivotOf(app: App): Point {
  const { sim, selection } = app;
  const hinges = (selection.length === 1 ? jointsOn(sim, selection) : []).filter(({ kind }) => kind === "hinge");
  return hinges.length === 1 ? pointsOf(sim, hinges[0])[0] : centreOf(app);
}

function cornerHandle(name: string, pose: Pose, corner: Point, grid: Grid): Handle {
  const fixed = times(corner, -1);
  return {
    at: toWorld(pose, corner),
    drag(arrangement, to, event) {
      const reach = grid.point(minus(toLocal(pose, to), fixed), event);
      if (reach.includes(0)) return;
      const position = poseAt(toWorld(pose, plus(fixed, times(reach, 0.5))), pose.angle);
      arrangement.reshape(name, { position, collider: { width: Math.abs(reach[0]), height: Math.abs(reach[1]) } });
    },
  };
}

function shapeHandles(name: string, pose: Pose, collider: ColliderValues, grid: Grid): Handle[] {
  const { shape, radius, width, height, points } = collider;
  if (shape === "circle") {
    const drag: Handle["drag"] = (arrangement, to, event) => {
      const wanted = grid.length(2 * distance(originOf(pose), to), event) / 2;
      if (wanted > 0) arrangement.move({ pivot: originOf(pose), scale: wanted / radius });
    };
    return [{ at: toWorld(pose, [radius, 0]), drag }];
  }
  if (shape === "box") {
    return [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].map((y) => cornerHandle(name, pose, [x * width, y * height], grid)));
  }
  if (shape === "segment") {
    const ends = [collider.from, collider.to].map((end) => toWorld(pose, end));
    return ends.map((at, i) => ({
      at,
      drag(arrangement, to, event) {
        const moved = ends.with(i, grid.point(to, event));
        if (distance(moved[0], moved[1]) > 0) arrangement.reshape(name, { ...figureThrough(shape, moved, radius) });
      },
    }));
  }
  if (shape === "plane" || points.length > MAX_POINT_HANDLES) return [];
  return points.map((point, i) => ({
    at: toWorld(pose, point),
    drag: (arrangement, to, event) =>
      arrangement.reshape(name, { collider: { points: points.with(i, toLocal(pose, grid.point(to, event))) } }),
  }));
}

export function handlesOf(app: App, grid: Grid): Handle[] {
  const { sim, selection } = app;
  const only = selection.length === 1 && sim.exists(selection[0]) ? selection[0] : undefined;
  const joint = only === undefined ? undefined : jointNamed(sim, only);
  if (joint && !isPinned(joint.kind) && joint.kind !== "gear") {
    return pointsOf(sim, joint).map((at, end) => ({
      at,
      drag: (arrangement, to, event) => arrangement.anchor(joint.name, end, grid.point(to, event)),
    }));
  }
  const bounds = selectionBounds(app);
  if (!bounds) return [];
  const pivot = pivotOf(app);
  const pose = poseNamed(sim, only ?? null);
  const collider = only === undefined ? undefined : sim.get(only, Collider);
  const handles = only !== undefined && collider ? shapeHandles(only, pose, collider, grid) : [];

  const frame = { ...poseAt(pivot), angle: pose.angle };
  const heights = handles.map(({ at }) => toLocal(frame, at)[1] + (collider?.radius ?? 0));
  const top = heights.length > 0 ? Math.max(...heights) : bounds.top - pivot[1];
  const knob = toWorld(frame, [0, top + STALK * grid.pixel]);
  handles.push({
    at: knob,
    stalk: toWorld(frame, [0, top]),
    drag(arrangement, to, event) {
      const swept = heading(pivot, to) - heading(pivot, knob) + pose.angle;
      const angle = grid.angle(Math.atan2(Math.sin(swept), Math.cos(swept)), event);
      arrangement.move({ pivot, turn: angle - pose.angle });
    },
  });

  if (only === undefined || collider?.shape === "polygon" || collider?.shape === "chain") {
    const at: Point = [bounds.right + 12 * grid.pixel, bounds.bottom - 12 * grid.pixel];
    const drag: Handle["drag"] = (arrangement, to) =>
      arrangement.move({
        pivot,
        scale: Math.max(0.05, Math.round((20 * distance(pivot, to)) / distance(pivot, at)) / 20),
      });
    handles.push({ at, drag });
  }
  return handles;
}
