// Makes a fresh or updated clone ready to run. It returns at once when there is nothing to do.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, runNode } from "./programs.mjs";

const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), "utf8"));

/** Compares versions, since a checkout changes file dates. Optional packages may be for other systems. */
function matchesLockfile() {
  return Object.entries(readJson("package-lock.json").packages).every(([folder, { version, optional }]) => {
    if (!folder) return true;
    return existsSync(join(root, folder, "package.json"))
      ? readJson(folder, "package.json").version === version
      : optional;
  });
}

function install() {
  console.error("Installing the dependencies...");
  // `npm ci` would start by deleting a folder that a running server may be using.
  const verb = existsSync(join(root, "node_modules")) ? "install --no-save" : "ci";
  const command = `npm ${verb} --include=dev --ignore-scripts --no-audit --no-fund`;
  return spawnSync(command, { cwd: root, shell: true, stdio: ["ignore", 2, 2] }).status === 0;
}

const ready = (matchesLockfile() || install()) && runNode("scripts/build-kernel.mjs");
if (!ready) process.exitCode = 1;
