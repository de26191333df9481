import { el } from "../panel/dom.ts";

export { button, el, icon, setText } from "../panel/dom.ts";

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
