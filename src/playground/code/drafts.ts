// Text that has been typed and not yet run, kept for a reload: a phone discards a tab without asking.
import { quietly } from "../share/quietly.ts";

const KEY = "carom:drafts";

/** By file name. */
type Drafts = [file: string, text: string][];

export const readDrafts = (): Drafts => quietly(() => JSON.parse(sessionStorage.getItem(KEY) ?? "")) ?? [];

export function keepDrafts(drafts: Drafts): void {
  quietly(() => sessionStorage.setItem(KEY, JSON.stringify(drafts)));
}
