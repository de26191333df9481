// A text box in which keys are pressed, so that nobody has to know that ← is "ArrowLeft".

/** The first key replaces the list and later ones join it. Backspace empties it, and Enter, Tab or Escape ends. */
export function recordKeys(input: HTMLInputElement, record: (codes: string) => void): void {
  let codes: string[] = [];
  const held = new Set<string>();
  input.addEventListener("focus", () => {
    codes = [];
    held.clear();
  });
  input.addEventListener("keydown", (event) => {
    // A phone's keyboard sends no codes, so there the names are typed.
    if (!event.code || event.ctrlKey || event.metaKey || ["Enter", "Tab", "Escape"].includes(event.key)) return;
    event.preventDefault();
    held.add(event.code);
  });
  // On the way up, so that the Shift of Shift+Tab is not taken.
  input.addEventListener("keyup", ({ code }) => {
    if (!held.delete(code)) return;
    codes = code === "Backspace" || code === "Delete" ? [] : [...new Set([...codes, code])];
    record(codes.join(" "));
  });
}
