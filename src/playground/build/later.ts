import type { App } from "../app.ts";
import { messageOf } from "../dom.ts";

/** A handler for work that takes time, such as loading its code. A failure becomes a notice. */
export function later(app: App, work: () => Promise<unknown>): () => Promise<unknown> {
  return () => work().catch((error) => app.notify({ id: "refused", kind: "error", text: messageOf(error) }));
}
