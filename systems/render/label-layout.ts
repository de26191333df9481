// Keeps one frame's labels from printing over each other. Every pen that draws text asks it, in pixels.
import type { TextStyle } from "../../api/pen.ts";

interface Box {
  readonly left: number;
  readonly right: number;
  readonly y: number;
  readonly height: number;
  readonly text: string;
}

/** The places that a label tries, in lines from its own. Up is negative. */
const STEPS = [0, -1, 1, -2, 2, -3, 3, -4, 4];
/** Boxes are filed by bands of this many pixels, so that a label is compared only with those at its height. */
const BAND = 32;
/** The same text within this many pixels is a shadow or an outline, and meant to overlap. */
const SHADOW = 2;
/** In pixels, between two labels on one line. */
const GAP = 2;
const SHARE_LEFT = { left: 0, center: 0.5, right: 1 };

/** A little more than common fonts need, in units of the text's size. There is no font to measure without a screen. */
function widthOf(text: string): number {
  let width = 0;
  for (const sign of text) {
    if (" .,:;'!|()/fijlrtI".includes(sign)) width += 0.4;
    else width += sign >= "\u2e80" || "mwMW@%…".includes(sign) ? 1 : sign >= "A" && sign <= "Z" ? 0.76 : 0.64;
  }
  return width;
}

export class LabelLayout {
  readonly #bands = new Map<number, Box[]>();
  readonly #width: number;

  /** `width` is the picture's. */
  constructor(width: number) {
    this.#width = width;
  }

  /** Where to draw the label: where it asks, or the nearest free line. Undefined if a crowd leaves it no room. */
  place(x: number, y: number, text: string, style: TextStyle): { x: number; y: number } | undefined {
    const { size = 12, align = "center" } = style;
    const width = size * widthOf(text);
    const wanted = x - width * (SHARE_LEFT[align] ?? 0.5);
    // The label of something on show is not cut off by the edge.
    const left = x >= 0 && x <= this.#width ? Math.max(0, Math.min(this.#width - width, wanted)) : wanted;
    const height = size + 1;
    for (const step of STEPS) {
      const box = { left, right: left + width, y: y + step * (height + 1), height, text };
      const bands = this.#bandsOf(box);
      if (bands.some((band) => band.some((other) => covers(box, other)))) continue;
      for (const band of bands) band.push(box);
      return { x: x + left - wanted, y: box.y };
    }
    return undefined;
  }

  #bandsOf({ y, height }: Box): Box[][] {
    const bands: Box[][] = [];
    const reach = Math.min(height, this.#width) / 2;
    const first = Math.floor((y - reach) / BAND);
    const count = Math.floor((y + reach) / BAND) - first + 1;
    for (let n = 0; n < count; n++) {
      const i = first + n;
      bands.push(this.#bands.get(i) ?? []);
      this.#bands.set(i, bands[bands.length - 1]);
    }
    return bands;
  }
}

function covers(a: Box, b: Box): boolean {
  if (a.text === b.text && Math.abs(a.left - b.left) <= SHADOW && Math.abs(a.y - b.y) <= SHADOW) return false;
  return a.left < b.right + GAP && b.left < a.right + GAP && 2 * Math.abs(a.y - b.y) < a.height + b.height;
}
