import { createSimulation } from "carom";
import { importScene } from "../../src/import/index.ts";

/** Imports, and makes sure that the scene loads. `files` are those that it refers to. */
export function imported(source, { files = {}, ...options } = {}) {
  const text = typeof source === "string" || ArrayBuffer.isView(source) ? source : JSON.stringify(source);
  const read = (path) => (typeof files[path] === "object" ? JSON.stringify(files[path]) : files[path]);
  const result = importScene(text, { read, ...options });
  createSimulation(result.scene, { plugins: options.plugins });
  return { ...result.scene, warnings: result.warnings.join("\n") };
}
