// Decides whom a press on the canvas belongs to: a tool, the scene, a grab or the camera.
import { placer } from "../../../systems/render/outline.ts";
import { inspect } from "../../core/inspect.ts";
import { Mass } from "../../index.ts";
import type { StagePointer } from "../app.ts";
import type { Session } from "../session.ts";

/** A press that stays within this many pixels is a click. */
const CLICK_REACH = 4;

interface Gesture {
  /** Only once the press has left the reach of a click. */
  drag?(pointer: StagePointer, dx: number, dy: number): void;
  move?(pointer: StagePointer): void;
  up?(pointer: StagePointer, dragged: boolean): void;
  cancel?(): void;
}

function selectAt(app: Session, name: string | undefined, { shiftKey }: PointerEvent): void {
  if (!shiftKey) app.select(name === undefined ? [] : [name]);
  else if (name !== undefined) {
    const others = app.selection.filter((selected) => selected !== name);
    app.select(others.length < app.selection.length ? others : [...others, name]);
  }
}

/** The grab waits for a drag, so that a click selects a body without disturbing it. */
function grabbing(app: Session, name: string, press: StagePointer): Gesture {
  const start = app.sim.body(name);
  const onBody = app.sim.queryPoint(press).includes(name);
  const grip = placer({ x: 0, y: 0, angle: -start.angle })(onBody ? [press.x - start.x, press.y - start.y] : [0, 0]);
  let last: StagePointer | undefined;
  const release = () => last && app.input.point(last.x, last.y, false);
  return {
    drag(pointer) {
      if (!last && inspect(app.sim).world.indexOf(name) >= 0)
        app.input.point(...placer(app.sim.body(name))(grip), true);
      app.input.point(pointer.x, pointer.y, true);
      last = pointer;
    },
    up: release,
    cancel: release,
  };
}

/** With `pans`, a drag lets go of the scene and moves the camera. */
function pressing(app: Session, press: StagePointer, pans: boolean): Gesture {
  let last = press;
  let down = true;
  const send = (pointer: StagePointer) => {
    last = pointer;
    app.input.point(last.x, last.y, down);
  };
  const release = (pointer = last) => {
    down = false;
    send(pointer);
  };
  send(press);
  if (!pans) return { move: send, up: release, cancel: release };
  return {
    drag(_, dx, dy) {
      release();
      app.camera.pan(dx, dy);
    },
    up: release,
    cancel: release,
  };
}

function gestureFor(app: Session, press: StagePointer): Gesture {
  const { tool, sim } = app;
  const panning: Gesture = { drag: (_, dx, dy) => app.camera.pan(dx, dy) };
  if (press.event.button !== 0) return panning;
  if (tool?.down(press))
    return { move: (at) => tool.move?.(at), up: (at) => tool.up?.(at), cancel: () => tool.cancel?.() };

  const name = app.pick(press.x, press.y);
  const body = [name, ...sim.queryPoint(press)].find((under) => under !== undefined && sim.get(under, Mass));
  const isGame = inspect(sim).world.settings("input")?.grab === false;
  let gesture = panning;
  if (app.playing && isGame) gesture = pressing(app, press, false);
  else if (app.playing && body !== undefined) gesture = grabbing(app, body, press);
  else if (app.playing && sim.tick === app.timeline.last) gesture = pressing(app, press, true);
  const selectsAtOnce = body !== undefined && !isGame;
  if (selectsAtOnce) selectAt(app, name, press.event);
  return {
    ...gesture,
    up(pointer, dragged) {
      gesture.up?.(pointer, dragged);
      if (!dragged && !selectsAtOnce) selectAt(app, name, press.event);
    },
  };
}

export function installPointer(app: Session): void {
  const { canvas } = app.layout;
  const fingers = new Map<number, { x: number; y: number }>();
  let gesture: Gesture | undefined;
  let dragged = false;
  const locate = (event: PointerEvent) => ({ ...app.camera.toWorld(event.offsetX, event.offsetY), event });
  const cancel = () => {
    gesture?.cancel?.();
    gesture = undefined;
  };

  function pinch(from: { x: number; y: number }, to: { x: number; y: number }): void {
    const other = [...fingers.values()].find((finger) => finger !== to) ?? to;
    const spread = Math.hypot(to.x - other.x, to.y - other.y) / Math.hypot(from.x - other.x, from.y - other.y);
    app.camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
    if (spread > 0 && spread < Infinity) app.camera.zoom(spread, (to.x + other.x) / 2, (to.y + other.y) / 2);
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    cancel();
    dragged = false;
    if (fingers.size === 1) gesture = gestureFor(app, locate(event));
  });

  canvas.addEventListener("pointermove", (event) => {
    const from = fingers.get(event.pointerId);
    const to = { x: event.offsetX, y: event.offsetY };
    const pointer = locate(event);
    if (!from) {
      app.tool?.move?.(pointer);
      app.input.point(pointer.x, pointer.y, false);
      return;
    }
    dragged ||= fingers.size > 1 || Math.hypot(to.x - from.x, to.y - from.y) > CLICK_REACH;
    gesture?.move?.(pointer);
    if (!dragged) return;
    fingers.set(event.pointerId, to);
    if (fingers.size === 2) pinch(from, to);
    else gesture?.drag?.(pointer, to.x - from.x, to.y - from.y);
  });

  canvas.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    const ended = gesture;
    gesture = undefined;
    ended?.up?.(locate(event), dragged);
  });
  canvas.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    cancel();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  app.on("opened", cancel);
  app.on("frame", () => {
    canvas.style.cursor = gesture?.drag && dragged ? "grabbing" : (app.tool?.cursor ?? "");
  });
}
