// The one rule for who gets a key. A control keeps it while you are typing in it, or when Tab brought you to it and
// it has a use for that key. Every other key goes on to the page, and so to the scene.

const PRESSED = "button, summary, a, [type=checkbox], [type=color], [type=file]";
const CONTROLS = `select, input, ${PRESSED}`;
const MOVES = /^(Arrow|Home$|End$|Page)/;

const isTextBox = (control: HTMLElement) =>
  control.isContentEditable || (control.matches("input, textarea") && !control.matches(`${PRESSED}, [type=range]`));

function hasUseFor(control: HTMLElement, { key }: KeyboardEvent): boolean {
  const presses = key === " " || key === "Enter";
  if (control.matches("select")) return presses || MOVES.test(key);
  if (control.matches("[type=range]")) return MOVES.test(key);
  return presses && control.matches(PRESSED);
}

/** Unlike `target`, it sees into a shadow root. */
const controlOf = (event: Event) => event.composedPath()[0] as HTMLElement;

const isInPopup = (event: Event) =>
  event.composedPath().some((node) => node instanceof Element && node.matches("dialog, :popover-open"));

/** On a closed list an arrow would make a choice at each press, so it opens the list instead. */
function openList(list: HTMLSelectElement, event: KeyboardEvent): void {
  event.preventDefault();
  try {
    list.showPicker();
  } catch {
    // Safari and cross-origin frames refuse. Space still opens it.
  }
}

/** Stops the keys that a control under `root` keeps, and takes the focus from one that has finished. */
export function routeKeys(root: HTMLElement): void {
  let pointed: Element | null = null;
  root.addEventListener("pointerdown", (event) => {
    pointed = controlOf(event).closest(CONTROLS);
  });
  root.addEventListener("focusout", ({ target }) => {
    if (target === pointed) pointed = null;
  });

  root.addEventListener("keydown", (event) => {
    const control = controlOf(event);
    if (isInPopup(event) || event.isComposing) return event.stopPropagation();
    if (event.key === "Tab") return;
    if (isTextBox(control)) {
      event.stopPropagation();
      const commits = event.key === "Enter" && control instanceof HTMLInputElement && !control.form;
      if (commits || (event.key === "Escape" && !event.defaultPrevented)) control.blur();
    } else if (control !== pointed && hasUseFor(control, event)) {
      event.stopPropagation();
      if (control instanceof HTMLSelectElement && MOVES.test(event.key)) openList(control, event);
    } else if (control.matches(CONTROLS) && !/^(Shift|Control|Alt|Meta)$/.test(event.key)) {
      // Or the control would act on it too: a list takes a letter as a choice.
      if (hasUseFor(control, event)) event.preventDefault();
      control.blur();
    }
  });

  // The browser remembers where the focus was, so Tab goes on from there.
  root.addEventListener("change", (event) => {
    if (event.target instanceof HTMLSelectElement && !isInPopup(event)) event.target.blur();
  });
  root.addEventListener("submit", (event) => {
    if (!isInPopup(event)) (event.target as Element).querySelector<HTMLElement>("input:focus")?.blur();
  });
}
