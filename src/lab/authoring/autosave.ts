// Each edited scene has a key of its own in the browser's store. Nothing is evicted, and nothing that this tab has
// not read is overwritten.
import type { Scene } from "../../index.ts";

const PREFIX = "carom:autosave:";
const VERSION = 1;

export type Store = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

export interface Work {
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  /** The gallery's scene that it began as. */
  readonly preset?: string;
  readonly scene: Scene;
  /** The scene before any edit. */
  readonly original: Scene;
}

export interface StoredWork {
  readonly key: string;
  readonly text: string;
  /** Left out when the text cannot be read. `fault` then says why. */
  readonly work?: Work;
  readonly fault?: string;
}

/** "forked": another tab had changed this autosave, so this tab's version went under a new key. */
export type SaveOutcome = "saved" | "forked" | "full" | "blocked";

const isObject = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Checks the wrapping. The scenes inside are checked when they are opened. */
export function readAutosave(key: string, text: string): StoredWork {
  try {
    const { version, ...work } = JSON.parse(text);
    if (version > VERSION) return { key, text, fault: `It is version ${version}, from a newer Carom.` };
    const isWhole = version === VERSION && isObject(work.scene) && isObject(work.original);
    if (isWhole && Number.isFinite(work.savedAt)) return { key, text, work };
  } catch {
    // Not JSON, which is damage too.
  }
  return { key, text, fault: "It is damaged." };
}

/** Newest first. */
export function listAutosaves(store: Store): StoredWork[] {
  return Array.from({ length: store.length }, (_, i) => store.key(i) ?? "")
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => readAutosave(key, store.getItem(key) ?? ""))
    .sort((a, b) => (b.work?.savedAt ?? 0) - (a.work?.savedAt ?? 0));
}

const newKey = () => PREFIX + Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");

/** One tab's autosave of one scene. */
export class Autosave {
  key: string;
  /** What this tab last read or wrote there. */
  private text: string | undefined;
  /** A function, because merely reaching for a blocked store throws. */
  private readonly store: () => Store;

  constructor(store: () => Store, resumed?: StoredWork) {
    this.store = store;
    this.key = resumed?.key ?? newKey();
    this.text = resumed?.text;
  }

  /** Whether it has been read from the store or written to it. */
  get isKept(): boolean {
    return this.text !== undefined;
  }

  /** A failure leaves the last autosave as it was. */
  save(work: Work): SaveOutcome {
    try {
      const found = this.store().getItem(this.key);
      const forked = found !== null && found !== this.text;
      const key = forked ? newKey() : this.key;
      const text = JSON.stringify({ version: VERSION, ...work });
      this.store().setItem(key, text);
      this.key = key;
      this.text = text;
      return forked ? "forked" : "saved";
    } catch (error) {
      return error instanceof Error && error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  /** For a scene whose edits have all been undone. */
  discard(): void {
    if (this.text !== undefined && this.store().getItem(this.key) === this.text) this.store().removeItem(this.key);
    this.text = undefined;
  }
}
