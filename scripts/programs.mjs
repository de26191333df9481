// Finding and running other programs, the same way on every system.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The full path of the first of these that can be run. Each is a path, or a name to look for on PATH. */
export function findProgram(...candidates) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = (name) => folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]);
  return candidates.flatMap((name) => (/[/\\]/.test(name) ? resolve(name) : onPath(name))).find(isProgram);
}

/** Runs Node in the project's root, and says whether it succeeded. */
export const runNode = (...args) => spawnSync(process.execPath, args, { cwd: root, stdio: "inherit" }).status === 0;

function commandOf(name) {
  const folder = join(root, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return join(folder, typeof bin === "string" ? bin : Object.values(bin)[0]);
}

/** Runs the command of an installed package, and says whether it succeeded. */
export const runPackage = (name, ...args) => runNode(commandOf(name), ...args);

/** The same, without waiting for it. */
export async function startPackage(name, ...args) {
  const [status] = await once(
    spawn(process.execPath, [commandOf(name), ...args], { cwd: root, stdio: "inherit" }),
    "exit",
  );
  return status === 0;
}
