import { accessSync, constants, createReadStream, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { CaromError } from "../index.ts";
import { messageOf } from "../lab/errors.ts";
import { MAX_BYTES } from "../scene/limits.ts";
import type { Arguments } from "./options.ts";

export const reasonOf = (error: unknown): string =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);

function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statOf(path)?.isDirectory() === false;

/** Stops just past the limit on a scene's size, so that an endless pipe is refused like a huge file. */
export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return Buffer.concat(await createReadStream(path, { end: MAX_BYTES }).toArray());
  } catch (error) {
    throw new CaromError(`cannot read ${path}: ${reasonOf(error)}`);
  }
}

function isSameFile(a: string, b: string): boolean {
  const [first, second] = [statOf(a), statOf(b)];
  return resolve(a) === resolve(b) || (!!first?.ino && first.ino === second?.ino && first.dev === second.dev);
}

/** Where --csv and --svg go. They are checked before the work, so that a typing slip does not cost a long run. */
export function outputsOf(args: Arguments): { csv?: string; svg?: string } {
  const taken = [...args.all("plugin"), ...(args.scene && isFile(args.scene) ? [args.scene] : [])];
  const outputs = { csv: args.text("csv"), svg: args.text("svg") };
  for (const [option, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    const clash = taken.find((other) => isSameFile(path, other));
    if (clash) throw new CaromError(`--${option} would overwrite ${clash}`);
    if (statOf(path)?.isDirectory()) throw new CaromError(`--${option}: ${path} is a folder`);
    try {
      accessSync(statOf(path) ? path : dirname(path), constants.W_OK);
    } catch (error) {
      throw new CaromError(`--${option}: cannot write ${path}: ${reasonOf(error)}`);
    }
    taken.push(path);
  }
  return outputs;
}
