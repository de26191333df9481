// Code from a link or a file is shown first, and is not even compiled until the user agrees.
import type { App } from "../app.ts";
import { button, el } from "../dom.ts";
import { showDialog } from "./dialog.ts";

/** Control and direction marks could make code look like something else, so they are spelt out. */
const visible = (text: string) =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{C}\n\t]|[\u2028\u2029]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);

export function askToRun(app: App, origin: string, code: Readonly<Record<string, string>>): Promise<boolean> {
  const warning =
    `This ${origin} carries the code below. It would run with all the rights of this page: it could read your ` +
    "autosaved scenes and reach the network. Run it only if you trust the sender, or have read it all.";
  const listings = Object.entries(code).flatMap(([name, source]) => {
    const text = visible(source).trimEnd();
    const lines = text.split("\n").length;
    return [
      el("h3", {}, `${visible(name)}, ${lines} ${lines === 1 ? "line" : "lines"}`),
      el("pre", { tabindex: 0, role: "region", "aria-label": `Code of ${name}` }, text),
    ];
  });
  const agree = button("Run the code", () => dialog.close("run"));
  const dialog = showDialog(app, "Run this code?", [el("p", {}, warning), ...listings], [agree], "Do not run");
  // Neither answer is the expected one.
  agree.classList.remove("carom-primary");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "run")));
}
