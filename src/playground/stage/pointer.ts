// Turns the canvas's pointer events into one gesture at a time, or a pinch.
import type { Session } from "../session.ts";
import { type Gesture, gestureFor, isFinger } from "./gestures.ts";

/** A press that stays within this many pixels is a click. A finger rolls further than a mouse slips. */
const CLICK_REACH = 4;
const TAP_REACH = 8;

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
    canvas.focus({ preventScroll: true });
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
    dragged ||=
      fingers.size > 1 || Math.hypot(to.x - from.x, to.y - from.y) > (isFinger(event) ? TAP_REACH : CLICK_REACH);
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
  // The click that follows a tap would land on whatever the tap has opened.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  app.on("opened", cancel);
  app.on("frame", () => {
    canvas.style.cursor = gesture?.drag && dragged ? "grabbing" : (app.tool?.cursor ?? "");
  });
}
