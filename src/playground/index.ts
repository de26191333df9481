// carom/playground: the whole playground, with your scenes and plugins.
import { mountApp, type Playground, type PlaygroundOptions } from "./mount.ts";

export type { Playground, PlaygroundOptions };

/** Fills an element with the playground. It brings its own styles. */
export async function mountPlayground(
  parent: HTMLElement | ShadowRoot,
  options?: PlaygroundOptions,
): Promise<Playground> {
  return (await mountApp(parent, options)).playground;
}
