// Level editors' files, wherever a command takes a scene.
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Plugin } from "../../api/plugin.ts";
import type { Imported } from "../import/index.ts";
import { MAX_BYTES } from "../scene/limits.ts";
import { inFile, reasonOf } from "./files.ts";
import type { Arguments } from "./options.ts";

function readReferred(path: string): Uint8Array {
  try {
    const stats = statSync(path);
    // A level must not make the command wait on a pipe or a device.
    if (!stats.isFile()) throw new Error("it is not a plain file");
    if (stats.size > MAX_BYTES) throw new Error("it is over the limit of 64 MB");
    return readFileSync(path);
  } catch (error) {
    throw new Error(reasonOf(error));
  }
}

export class LevelFile {
  /** Its own, and every one that an import has asked for. */
  readonly paths = new Set<string>();
  readonly path: string;
  private readonly args: Arguments;
  private readonly plugins: readonly Plugin[];

  constructor(path: string, args: Arguments, plugins: readonly Plugin[]) {
    this.path = path;
    this.args = args;
    this.plugins = plugins;
    this.paths.add(resolve(path));
  }

  async import(bytes: Uint8Array): Promise<Imported> {
    const { path: name, args, plugins } = this;
    const { importScene } = await import("../import/index.ts");
    const read = (reference: string) => {
      const path = resolve(dirname(name), reference);
      this.paths.add(path);
      return readReferred(path);
    };
    const options = { name, read, plugins, solid: args.all("solid"), level: args.text("level") };
    return inFile(name, () => importScene(bytes, options));
  }
}
