import type { Pen, Style } from "../../../api/pen.ts";
import { ACCENT } from "../../../systems/render/palette.ts";
import type { App, PointerTool, StagePointer } from "../app.ts";

export interface BuildTool extends PointerTool {
  readonly label: string;
  readonly icon: string;
  /** How to use it, in one line. */
  readonly hint: string;
  /** Its options and typed values. */
  readonly form: HTMLElement;
  /** Called when it is taken up, and whenever the scene or the selection changes. */
  refresh?(): void;
  draw(pen: Pen): void;
  /** Whether a drag or an outline is under way, which `cancel` would end. */
  readonly busy: boolean;
  /** Completes an outline. */
  finish?(): void;
  /** Takes back an outline's last point. */
  retract?(): void;
}

export const GUIDE = { stroke: ACCENT, width: 1.5 } satisfies Style;
export const GHOST = { ...GUIDE, fill: ACCENT, opacity: 0.45 } satisfies Style;
/** In pixels. A shorter drag is a click. */
export const CLICK = 4;
/** How near a press must be to a handle, in pixels. */
export const reachOf = ({ pointerType }: PointerEvent): number => (pointerType === "touch" ? 18 : 9);

/** Tells the second half of a double click, which would put a twin on what the first half made. */
export class Clicks {
  private last: { readonly x: number; readonly y: number; readonly scene: unknown } | undefined;

  note({ document }: App, { x, y }: StagePointer): void {
    this.last = { x, y, scene: document.scene };
  }

  isSecond({ document, camera }: App, { x, y, event }: StagePointer): boolean {
    const { last } = this;
    return (
      last?.scene === document.scene && Math.hypot(x - last.x, y - last.y) * camera.pixelsPerMetre < reachOf(event)
    );
  }
}
