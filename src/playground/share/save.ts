import type { Scene } from "../../index.ts";
import { formatJson } from "../../lab/authoring/format.ts";
import { download } from "../dom.ts";

/** Stored scenes always say their version. */
export const versioned = (scene: Scene): Scene => ({ version: 1, ...scene });

export function saveScene(scene: Scene): void {
  const stem =
    (scene.name ?? "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 80) || "scene";
  download(`${stem}.json`, formatJson(versioned(scene)), "application/json");
}

export const titleOf = ({ name }: Scene): string => `"${name || "Untitled"}"`;

export const timeOf = (savedAt: number): string =>
  new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
