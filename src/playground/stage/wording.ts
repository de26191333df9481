// Scenes describe their controls for a mouse and keys. A touch screen has other words, and no keys.
import type { SceneControl } from "../../scene/types.ts";

const isTouch = () => matchMedia("(pointer: coarse)").matches;

export const inOwnWords = (text: string): string =>
  isTouch() ? text.replace(/\bClick\b/g, "Tap").replace(/\bclick\b/g, "tap") : text;

/** A note on keys is of no use without any. */
export const canBeUsed = ({ pointer = "" }: SceneControl): boolean => !(isTouch() && /\bkeys?\b/i.test(pointer));
