// Installs the pinned peer packages into a cache folder on first use and imports them from there.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const versions = JSON.parse(readFileSync(new URL("peers.json", import.meta.url), "utf8"));

function install() {
  const root = resolve(process.env.YARDSTICK_CACHE || join(tmpdir(), "carom-yardstick"));
  const folder = join(root, createHash("sha256").update(JSON.stringify(versions)).digest("hex").slice(0, 12));
  if (existsSync(folder)) return folder;

  // Install next to the target and rename, so a concurrent run never sees half an install.
  mkdirSync(root, { recursive: true });
  const staging = mkdtempSync(`${folder}-`);
  try {
    console.error(`Installing the peer engines into ${folder}`);
    writeFileSync(join(staging, "package.json"), JSON.stringify({ private: true, dependencies: versions }));
    writeFileSync(join(staging, "import.mjs"), "export default (name) => import(name);\n");
    const flags = ["--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts", "--loglevel=error"];
    execFileSync("npm", ["install", "--prefix", ".", ...flags], {
      cwd: staging,
      stdio: ["ignore", 2, 2],
      shell: process.platform === "win32",
    });
    renameSync(staging, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return folder;
}

const importFromCache = (path) => import(pathToFileURL(join(install(), path)).href);

/** Imports a package by name, as an application would. */
export const importPeer = async (name) => (await importFromCache("import.mjs")).default(name);

/** Imports a file that the package's "exports" does not list. */
export const importPeerFile = (path) => importFromCache(join("node_modules", path));
