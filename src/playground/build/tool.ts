import type { Pen, Style } from "../../../api/pen.ts";
import { ACCENT } from "../../../systems/render/palette.ts";
import type { PointerTool } from "../app.ts";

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
}

export const GUIDE = { stroke: ACCENT, width: 1.5 } satisfies Style;
export const GHOST = { ...GUIDE, fill: ACCENT, opacity: 0.45 } satisfies Style;
/** In pixels. A shorter drag is a click. */
export const CLICK = 4;
/** How near a press must be to a handle, in pixels. */
export const reachOf = ({ pointerType }: PointerEvent): number => (pointerType === "touch" ? 18 : 9);
