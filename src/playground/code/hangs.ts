// Code that hangs the page must not run again by itself. It is marked before it runs, and a page that closes in good
// order takes its marks away. A hung one cannot.
import type { App } from "../app.ts";
import { quietly } from "../share/quietly.ts";

/** Other tabs see a mark until its code has run for this many ticks. This tab sees it for as long as the page lasts. */
const TRIAL_TICKS = 120;

/** The marks that this page has made. */
const mine = new Set<string>();

function keyOf(source: string): string {
  let hash = 0;
  for (let i = 0; i < source.length; i++) hash = Math.imul(hash ^ source.charCodeAt(i), 0x01000193);
  return `carom-running:${source.length}:${hash >>> 0}`;
}

type StoreName = "localStorage" | "sessionStorage";
const BOTH: readonly StoreName[] = ["localStorage", "sessionStorage"];

const inStores = (names: readonly StoreName[], act: (store: Storage) => unknown): boolean =>
  names.map((name) => quietly(() => act(window[name]))).some(Boolean);

export function hasHung(source: string): boolean {
  const key = keyOf(source);
  return !mine.has(key) && inStores(BOTH, (store) => store.getItem(key));
}

export function watchForHang(app: App, source: string): void {
  const key = keyOf(source);
  const unmark = (names: readonly StoreName[]) => inStores(names, (store) => store.removeItem(key));
  mine.add(key);
  inStores(BOTH, (store) => store.setItem(key, "1"));
  let ticks = 0;
  const stop = app.on("tick", () => {
    if (++ticks < TRIAL_TICKS) return;
    unmark(["localStorage"]);
    stop();
  });
  addEventListener("pagehide", () => unmark(BOTH), { signal: app.signal });
  app.signal.addEventListener("abort", () => unmark(BOTH));
}
