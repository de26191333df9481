// The values of KeyboardEvent.code that a scene may listen for.
import type { Field } from "../../components/schema.ts";

const each = (prefix: string, endings: string) => endings.split(" ").map((ending) => prefix + ending);
const DIGITS = "0 1 2 3 4 5 6 7 8 9";

export const KEY_CODES: ReadonlySet<string> = new Set([
  ...each("Key", [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].join(" ")),
  ...each("Digit", DIGITS),
  ...each("Numpad", `${DIGITS} Add Subtract Multiply Divide Decimal Enter Equal Comma`),
  ...each("Arrow", "Left Right Up Down"),
  ...["Shift", "Control", "Alt", "Meta", "Bracket"].flatMap((key) => each(key, "Left Right")),
  ...each("Intl", "Backslash Ro Yen"),
  ...Array.from({ length: 24 }, (_, i) => `F${i + 1}`),
  ...each("", "Space Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown CapsLock NumLock ScrollLock"),
  ...each("", "Minus Equal Comma Period Slash Backslash Semicolon Quote Backquote ContextMenu Pause PrintScreen"),
]);

export const namesKeys = (field: Field): boolean => "keys" in field && field.keys === true;
