// What a draw system draws with. Positions and radii are in world units; widths and text sizes are in pixels.
import type { Point } from "../components/schema.ts";

/** 0xRRGGBB, or "#rrggbb". */
export type Color = number | string;

export interface Style {
  readonly fill?: Color;
  readonly stroke?: Color;
  readonly width?: number;
  readonly opacity?: number;
  readonly dashed?: boolean;
}

export interface TextStyle {
  readonly color?: Color;
  readonly size?: number;
  readonly align?: "left" | "center" | "right";
  readonly opacity?: number;
}

export interface Pen {
  /** The part of the world on show. */
  readonly bounds: { readonly left: number; readonly right: number; readonly bottom: number; readonly top: number };
  /** The size of one pixel in world units. */
  readonly pixel: number;
  /** A filled disc, the fast way. With an angle it has a spin mark. */
  disc(x: number, y: number, radius: number, color: Color, opacity?: number, angle?: number): void;
  circle(x: number, y: number, radius: number, style: Style): void;
  line(x0: number, y0: number, x1: number, y1: number, style: Style): void;
  path(points: readonly Point[], style: Style): void;
  polygon(points: readonly Point[], style: Style): void;
  /** One line, with its middle at y. It is centred on x and 12 pixels high unless the style says otherwise. */
  text(x: number, y: number, text: string, style?: TextStyle): void;
  /** A row in the scene's readout, which stays put when the view moves. */
  readout(label: string, value: string, color?: Color): void;
}
