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
