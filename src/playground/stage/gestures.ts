// Decides whom a press on the canvas belongs to: a tool, the scene, a grab or the camera.
import { placer } from "../../../systems/render/outline.ts";
import { inspect } from "../../core/inspect.ts";
import { Appearance, Collider, Mass, Part } from "../../index.ts";
import { pick } from "../../view/pick.ts";
import type { StagePointer } from "../app.ts";
import type { Session } from "../session.ts";

/** Half of a fingertip, in pixels. */
const FINGER = 22;
/** A finger's pick is tried with the mouse's reach times each of these, so that the nearest body wins. */
const WIDENINGS = [2, 3, 4.4];

export interface Gesture {
  /** Only once the press has left the reach of a click. */
  drag?(pointer: StagePointer, dx: number, dy: number): void;
  move?(pointer: StagePointer): void;
  up?(pointer: StagePointer, dragged: boolean): void;
  cancel?(): void;
}

export const isFinger = ({ pointerType }: PointerEvent): boolean => pointerType === "touch";

/** The dynamic body that an entity is, or is a part of. */
function bodyOf({ sim }: Session, name: string | undefined): string | undefined {
  const body = name === undefined ? undefined : (sim.get(name, Part)?.of ?? name);
  return body !== undefined && sim.get(body, Mass) ? body : undefined;
}

function targetOf(app: Session, { x, y, event }: StagePointer): string | undefined {
  const exact = app.pick(x, y);
  if (!isFinger(event)) return exact;
  const { world } = inspect(app.sim);
  const near = [exact, ...WIDENINGS.map((times) => pick(world, x, y, times / app.camera.pixelsPerMetre))];
  if (exact !== undefined && !app.sim.get(exact, Collider)) return exact;
  return near.find((name) => bodyOf(app, name) !== undefined) ?? near.find((name) => name !== undefined);
}

/** What a click in a game lands on without meaning to: its bounds, its zones and what cannot be seen. */
function isBackdrop({ sim }: Session, name: string): boolean {
  const collider = sim.get(name, Collider);
  return collider?.sensor || collider?.shape === "plane" || sim.get(name, Appearance)?.opacity === 0;
}

function selectAt(app: Session, name: string | undefined, { shiftKey }: PointerEvent): void {
  if (!shiftKey) app.select(name === undefined ? [] : [name]);
  else if (name !== undefined) {
    const others = app.selection.filter((selected) => selected !== name);
    app.select(others.length < app.selection.length ? others : [...others, name]);
  }
}

/** The grab waits for a drag, so that a click selects a body without disturbing it. */
function grabbing(app: Session, name: string, picked: string, press: StagePointer): Gesture {
  const start = app.sim.body(name);
  const held = app.sim.queryPoint(press).includes(name) ? press : app.sim.body(picked);
  const grip = placer({ x: 0, y: 0, angle: -start.angle })([held.x - start.x, held.y - start.y]);
  let last: StagePointer | undefined;
  return {
    drag(pointer) {
      if (!last && inspect(app.sim).world.indexOf(name) >= 0)
        app.input.point(...placer(app.sim.body(name))(grip), true);
      app.input.point(pointer.x, pointer.y, true);
      last = pointer;
    },
    up: () => last && app.input.point(last.x, last.y, false),
    cancel: () => app.input.cancel(),
  };
}

/** Gives the scene the pointer. During a replay that would drop the future, so there it waits for a drag. */
function pressing(app: Session, press: StagePointer, waits: boolean): Gesture {
  const reach = isFinger(press.event) ? FINGER / app.camera.pixelsPerMetre : undefined;
  let isDown = false;
  const send = ({ x, y }: StagePointer, down: boolean) => {
    isDown = down;
    app.input.point(x, y, down, reach);
  };
  if (!waits) send(press, true);
  return {
    drag(pointer) {
      if (!isDown) send(press, true);
      send(pointer, true);
    },
    up: (pointer, dragged) => isDown && send(dragged ? pointer : press, false),
    move: (pointer) => isDown && !isFinger(pointer.event) && send(pointer, true),
    cancel: () => app.input.cancel(),
  };
}

export function gestureFor(app: Session, press: StagePointer): Gesture {
  const { tool, sim } = app;
  const panning: Gesture = { drag: (_, dx, dy) => app.camera.pan(dx, dy) };
  if (press.event.button !== 0) return panning;
  if (tool?.down(press))
    return { move: (at) => tool.move?.(at), up: (at) => tool.up?.(at), cancel: () => tool.cancel?.() };

  const name = targetOf(app, press);
  const picked = [name, ...sim.queryPoint(press)].find((under) => bodyOf(app, under) !== undefined);
  const body = bodyOf(app, picked);
  const isGame = app.playing && inspect(sim).world.settings("input")?.grab === false;
  const { replaying } = app.timeline;
  let gesture = panning;
  if (isGame) gesture = pressing(app, press, replaying);
  else if (app.playing && picked !== undefined && body !== undefined) gesture = grabbing(app, body, picked, press);
  else if (app.playing && !replaying) {
    // A plugin may want the click. A drag takes it back, and pans.
    const { up, cancel } = pressing(app, press, false);
    const drag: Gesture["drag"] = (_, dx, dy) => {
      app.input.cancel();
      app.camera.pan(dx, dy);
    };
    gesture = { drag, cancel, up: (pointer, dragged) => dragged || up?.(pointer, dragged) };
  }
  // A finger may yet turn out to be half of a pinch.
  const selectsAtOnce = body !== undefined && !isGame && !isFinger(press.event);
  const isMeant = !isGame || name === undefined || !isBackdrop(app, name);
  if (selectsAtOnce) selectAt(app, name, press.event);
  return {
    ...gesture,
    up(pointer, dragged) {
      gesture.up?.(pointer, dragged);
      if (dragged) return;
      if (!selectsAtOnce) selectAt(app, isMeant ? name : undefined, press.event);
      // On a phone the panel is folded away until there is something to tune. A game is not interrupted for scenery.
      const isToTune = isGame ? bodyOf(app, name) !== undefined : name !== undefined;
      if (isToTune && app.layout.isPhone()) app.layout.folds.panel.show(true);
    },
  };
}
