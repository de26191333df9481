// Sends each key that no control has kept to the scene or a shortcut, and lists the keys on "?".
import { inspect } from "../core/inspect.ts";
import { Drive, Thrust } from "../index.ts";
import { button, el } from "./dom.ts";
import { chordOf, keyName, keysOf } from "./key-names.ts";
import type { Session } from "./session.ts";
import { applyControl, isPatch } from "./stage/controls.ts";

const GESTURES = [
  ["Click", "Select; with Shift, add to the selection"],
  ["Drag", "Throw a body, or pan"],
  ["Right drag", "Pan, in a game too"],
  ["Wheel", "Zoom; on a touch screen, pinch"],
];

/** Whether the scene lists the key, or one of its bodies or motors answers to it. */
function sceneUses(app: Session, code: string): boolean {
  const { world, notes } = inspect(app.sim);
  const { up, down, left, right } = world.read(Thrust);
  const { forward, reverse } = world.read(Drive);
  return [
    ...(notes.controls ?? []).map(({ keys }) => keys),
    ...Array.from(world.query(Thrust), (e) => `${up[e]} ${down[e]} ${left[e]} ${right[e]}`),
    ...Array.from(world.query(Drive), (e) => `${forward[e]} ${reverse[e]}`),
  ].some((keys) => keysOf(keys).includes(code));
}

export function showKeys(app: Session): void {
  const row = (keys: readonly string[], label: string) =>
    el("div", {}, el("dt", {}, ...keys.map((key) => el("kbd", {}, key))), el("dd", {}, label));
  const names = (keys: readonly string[]) => [...new Set(keys.filter((key) => !/Numpad/.test(key)).map(keyName))];
  const section = (title: string, rows: HTMLElement[]) =>
    rows.length > 0 ? [el("h3", {}, title), el("dl", { class: "carom-keys" }, ...rows)] : [];
  const controls = (inspect(app.sim).notes.controls ?? []).filter(({ keys, pointer }) => keys ?? pointer);
  const dialog = el(
    "dialog",
    { class: "carom-dialog", "aria-label": "Keys" },
    el("h2", { tabindex: -1, autofocus: true }, "Keys"),
    ...section(
      "This scene",
      controls.map(({ keys, pointer = "", label }) => row(keys ? names(keysOf(keys)) : [pointer], label)),
    ),
    ...section("Everywhere", [
      ...GESTURES.map(([gesture, label]) => row([gesture], label)),
      ...app.shortcuts.map(({ keys, label }) => row(names(keys), label)),
    ]),
    el(
      "footer",
      {},
      button("Close", () => dialog.close()),
    ),
  );
  dialog.addEventListener("close", () => dialog.remove());
  app.root.append(dialog);
  dialog.showModal();
}

export function installKeyboard(app: Session): void {
  const { signal, input } = app;

  /** True if the page took the key. */
  function onKey(event: KeyboardEvent): boolean {
    const { code } = event;
    const mod = event.ctrlKey || event.metaKey || event.altKey;
    if (event.key === "?") {
      showKeys(app);
      return true;
    }
    const patch = inspect(app.sim).notes.controls?.find((one) => isPatch(one) && keysOf(one.keys).includes(code));
    if (patch && !mod) {
      if (!event.repeat) applyControl(app, patch);
      return true;
    }
    const toScene = app.playing && !mod;
    if (toScene && sceneUses(app, code)) {
      input.press(code);
      return true;
    }
    const chord = chordOf(event);
    // The latest come first, so that a tool's Escape is tried before the page's.
    for (const shortcut of app.shortcuts.toReversed()) {
      if (shortcut.keys.includes(chord) && shortcut.run(event) !== false) return true;
    }
    // A plugin may listen for any key. While replaying, a stray one would throw the recording away.
    if (toScene && code !== "Tab" && app.sim.tick === app.timeline.last) input.press(code);
    return false;
  }

  addEventListener(
    "keydown",
    (event) => {
      const path = event.composedPath();
      const ours = path.includes(app.root) || (path[0] === document.body && !event.defaultPrevented);
      if (!ours || !event.code) return;
      try {
        if (onKey(event)) event.preventDefault();
      } catch (error) {
        app.refuse(error);
      }
    },
    { signal },
  );
  // While Cmd is down, macOS reports no other key going up.
  addEventListener("keyup", ({ code, key }) => (key === "Meta" ? input.releaseKeys() : input.release(code)), {
    signal,
  });
  addEventListener("blur", () => input.releaseKeys(), { signal });
  for (const type of ["restarted", "playing"] as const) app.on(type, () => input.forget());
}
