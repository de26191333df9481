// The bundled plugins. Each comes on when a scene mentions it, and uses only what a user's plugin can.
import type { Plugin } from "../plugin.ts";

export const extras: Plugin[] = [];
