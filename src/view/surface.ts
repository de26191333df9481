/** The four marks that every drawing comes down to, in pixels and in painting order. Colours are 0xRRGGBB. */
export interface Surface {
  begin(width: number, height: number): void;
  /** `angle` is that of the spin mark, clockwise on the screen, or NaN for none. */
  disc(x: number, y: number, radius: number, color: number, opacity: number, angle: number): void;
  ring(x: number, y: number, radius: number, stroke: Stroke): void;
  /** `travelled` is the length of the path before this piece, which keeps dashes even. */
  line(x0: number, y0: number, x1: number, y1: number, stroke: Stroke, travelled: number): void;
  /** x, y pairs. The outline may be concave. */
  fill(corners: number[], color: number, opacity: number): void;
  end(): void;
}

export interface Stroke {
  color: number;
  opacity: number;
  width: number;
  dashed: boolean;
}

/** A dash and its gap, in pixels. */
export const DASH_PERIOD = 9;
export const DASH_LENGTH = 5;

/** Smaller discs have no room for a spin mark. */
export const SMALLEST_MARKED = 3.5;
