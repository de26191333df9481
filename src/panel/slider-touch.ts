// Tweakpane takes every touch that starts on a slider. Here a swipe up or down is left to scroll the panel.

/** How far, in pixels, a finger goes sideways before it is sliding. */
const SLOP = 5;

/** `slide` gets the place along the track, from 0 to 1. */
export function slideByTouch(row: HTMLElement, slide: (fraction: number) => void): void {
  for (const type of ["touchstart", "touchmove", "touchend"]) {
    row.addEventListener(type, (event) => event.stopPropagation(), { capture: true, passive: true });
  }
  const track = row.querySelector<HTMLElement>(".tp-sldv_t");
  if (!track) return;
  let start: PointerEvent | undefined;
  let sliding = false;
  const moveTo = ({ clientX }: PointerEvent) => {
    const { left, width } = track.getBoundingClientRect();
    slide(Math.max(0, Math.min(1, (clientX - left) / width)));
  };
  track.addEventListener("pointerdown", (event) => {
    start = event.pointerType === "touch" ? event : undefined;
    sliding = false;
  });
  // Once the browser scrolls, it cancels the pointer and sends no more moves. A tap arrives as a mouse's click.
  track.addEventListener("pointermove", (event) => {
    if (event.pointerId !== start?.pointerId) return;
    sliding ||= Math.abs(event.clientX - start.clientX) > Math.max(SLOP, Math.abs(event.clientY - start.clientY));
    if (sliding) moveTo(event);
  });
  // Or a quick slide would end in a fling with nothing to scroll, and the next tap would only stop that.
  const keepSlide = (event: TouchEvent) => {
    if (sliding && event.cancelable) event.preventDefault();
  };
  row.addEventListener("touchmove", keepSlide, { capture: true, passive: false });
  row.addEventListener("touchend", () => (sliding = false), { capture: true, passive: true });
}
