import { messageOf } from "../../lab/errors.ts";
import type { App } from "../app.ts";

const closeFailure = new WeakMap<App, () => void>();

/** A handler for work that takes time, such as loading its code. A failure is a notice until the next attempt. */
export function later(app: App, work: () => Promise<unknown>): () => Promise<unknown> {
  return () => {
    closeFailure.get(app)?.();
    return work().catch((error) =>
      closeFailure.set(app, app.notify({ id: "failed", kind: "error", text: messageOf(error) })),
    );
  };
}
