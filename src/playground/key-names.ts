const NAMES: Readonly<Record<string, string>> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Comma: ",",
  Period: ".",
  Slash: "/",
  Equal: "+",
  Minus: "−",
  BracketLeft: "[",
  BracketRight: "]",
  Escape: "Esc",
  ShiftLeft: "Left Shift",
  ShiftRight: "Right Shift",
  Mod: /Mac|iP/.test(globalThis.navigator?.platform ?? "") ? "⌘" : "Ctrl",
};

/** The codes in a list such as "KeyW ArrowUp". */
export const keysOf = (list = ""): string[] => list.split(/\s+/).filter(Boolean);

/** What is printed on the key, or on each key of "Mod+KeyZ". */
export const keyName = (keys: string): string =>
  keys
    .split("+")
    .map((code) => (Object.hasOwn(NAMES, code) ? NAMES[code] : code.replace(/^(Key|Digit)/, "")))
    .join(" ");

const SIGNS: Readonly<Record<string, string>> = {
  ",": "Comma",
  ".": "Period",
  "+": "Equal",
  "=": "Equal",
  "-": "Minus",
  "[": "BracketLeft",
  "]": "BracketRight",
};

type Press = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

/**
 * A press as shortcuts name it: "Mod+" for Ctrl or Cmd, "Shift+", then the code that its character has on a US
 * keyboard. A layout with no Latin letters, such as Russian, goes by position.
 */
export function chordOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: Press): string {
  // Many layouts need Shift or AltGr to type a sign, and Windows reports AltGr as Ctrl with Alt.
  if (Object.hasOwn(SIGNS, key)) return `${metaKey || (ctrlKey && !altKey) ? "Mod+" : ""}${SIGNS[key]}`;
  const name = /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : /^[!-~]$/.test(key) ? key : code;
  return `${ctrlKey || metaKey ? "Mod+" : ""}${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}${name}`;
}
