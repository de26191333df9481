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

/** Puts the file's name in front of what is wrong with it. */
export function inFile<Result>(name: string, read: () => Result, advice = ""): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof CaromError ? new CaromError(`${name}: ${error.message}${advice}`) : error;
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

/** Where --csv, --svg and --out go. Check them before a long run, so that a typing slip does not cost it. */
export function outputsOf(
  args: Arguments,
  inputs: Iterable<string> = [],
): { csv?: string; svg?: string; out?: string } {
  const taken = [...args.all("plugin"), ...(args.scene && isFile(args.scene) ? [args.scene] : []), ...inputs];
  const outputs = { csv: args.text("csv"), svg: args.text("svg"), out: args.text("out") };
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
