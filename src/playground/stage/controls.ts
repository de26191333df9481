// The scene's own controls, on screen: buttons to hold or to press, and notes on gestures.
import { inspect } from "../../core/inspect.ts";
import type { SceneControl } from "../../scene/types.ts";
import { button, el } from "../dom.ts";
import { keyName, keysOf } from "../key-names.ts";
import type { Session } from "../session.ts";
import { canBeUsed, inOwnWords } from "./wording.ts";

export const isPatch = (control: SceneControl): boolean => Boolean(control.set ?? control.configure);

export function applyControl(app: Session, control: SceneControl): void {
  app.emit("tuning");
  app.attempt(() => app.press(control));
}

/** Whether the run already has the values that a control would give it. */
function isInEffect(app: Session, { set = {}, configure = {} }: SceneControl): boolean {
  const inside = inspect(app.sim);
  const agrees = (wanted: object, actual: Readonly<Record<string, unknown>> | undefined) =>
    Object.entries(wanted).every(([field, value]) => actual?.[field] === value);
  const entityAgrees = (name: string, key: string, wanted: unknown) => {
    const component = inside.world.indexOf(name) >= 0 && inside.componentsOf(name).find((has) => has.name === key);
    if (!component) return false;
    if (typeof wanted === "string") return inside.presetOf(name, component) === wanted;
    return agrees(wanted ?? {}, app.sim.get(name, component));
  };
  return (
    Object.entries(configure).every(([plugin, settings]) => agrees(settings, inside.world.settings(plugin))) &&
    Object.entries(set).every(([name, patch]) => Object.entries(patch).every((entry) => entityAgrees(name, ...entry)))
  );
}

/** Holds a key down for as long as the button is, by mouse, finger or keyboard. */
function holdButton(app: Session, label: string, code: string): HTMLElement {
  const element = el("button", { type: "button", class: "carom-button" }, label);
  const press = () => {
    app.playing = true;
    app.input.press(code);
  };
  const release = () => app.input.release(code);
  const activates = ({ code }: KeyboardEvent) => code === "Space" || code === "Enter";
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    // Focus stays where it is, so that a second thumb on another button does not let this one go.
    event.preventDefault();
    press();
  });
  element.addEventListener("keydown", (event) => {
    if (!activates(event)) return;
    event.preventDefault();
    event.stopPropagation();
    press();
  });
  element.addEventListener("keyup", (event) => activates(event) && release());
  for (const type of ["pointerup", "pointercancel", "blur"]) element.addEventListener(type, release);
  // A screen reader clicks without pressing anything.
  element.addEventListener("click", ({ detail }) => {
    if (detail > 0) return;
    press();
    release();
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  return element;
}

export function installControls(app: Session): void {
  let lights: (() => void)[] = [];

  function build(control: SceneControl): HTMLElement {
    const { label, pointer } = control;
    const keys = keysOf(control.keys);
    if (!isPatch(control) && keys.length === 0)
      return el("span", {}, pointer !== undefined && el("b", {}, inOwnWords(pointer)), label);
    const element = isPatch(control)
      ? button(label, () => applyControl(app, control))
      : holdButton(app, label, keys[0]);
    element.classList.toggle("carom-thumb", control.thumb === true);
    if (keys.length > 0) element.prepend(el("kbd", { "aria-hidden": "true" }, keyName(keys[0])));
    lights.push(() => {
      if (isPatch(control)) element.setAttribute("aria-pressed", String(isInEffect(app, control)));
      else
        element.classList.toggle(
          "carom-held",
          keys.some((key) => app.input.holds(key)),
        );
    });
    return element;
  }

  let listed: string | undefined;
  function list(): void {
    const given = inspect(app.sim).notes.controls ?? [];
    if (JSON.stringify(given) === listed) return;
    listed = JSON.stringify(given);
    lights = [];
    const controls = given.filter(canBeUsed).map(build);
    // Buttons and notes wrap as separate runs, so that a narrow screen does not shuffle them together.
    const runs = [".carom-thumb", "button:not(.carom-thumb)", "span"].map((tag) =>
      controls.filter((control) => control.matches(tag)),
    );
    app.layout.controls.replaceChildren(...runs.filter((run) => run.length > 0).map((run) => el("div", {}, ...run)));
  }
  for (const type of ["opened", "edited", "plugins"] as const) app.on(type, list);
  app.on("refresh", () => {
    for (const light of lights) light();
  });
}
