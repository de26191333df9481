// Builds the command as it ships, and runs it in a folder that has no project around it.
import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { build } from "vite";
import { root } from "../../scripts/programs.mjs";

export async function setUp() {
  // Under node_modules, the command finds its dependencies.
  mkdirSync(join(root, "node_modules/.cache"), { recursive: true });
  const outDir = mkdtempSync(join(root, "node_modules/.cache/cli-"));
  const config = { root, configFile: join(root, "vite.cli.config.ts"), logLevel: "error" };
  await build({ ...config, build: { outDir } });
  writeFileSync(join(outDir, "package.json"), '{ "type": "module" }');
  const program = join(outDir, "carom.js");
  const cwd = mkdtempSync(join(tmpdir(), "carom cli é-"));
  const servers = [];
  return {
    buildPage: () => build({ ...config, mode: "page", build: { outDir: join(outDir, "page") } }),
    pathOf: (name) => join(cwd, name),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    write(name, content) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      const isRaw = typeof content === "string" || Buffer.isBuffer(content);
      writeFileSync(join(cwd, name), isRaw ? content : JSON.stringify(content, null, 2));
    },
    /** Words are split at spaces. */
    run(line) {
      const args = [program, ...line.split(" ").filter(Boolean)];
      const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", timeout: 100_000 });
      return { status, stdout, stderr, json: line.includes("--json") ? JSON.parse(stdout) : undefined };
    },
    async play(line) {
      const args = [program, "play", "--port", "0", ...line.split(" ")];
      const server = spawn(process.execPath, args, { cwd, stdio: ["ignore", "pipe", "ignore"] });
      servers.push(server);
      for await (const text of createInterface(server.stdout)) return /http:\S+/.exec(text)[0];
      throw new Error("carom play ended without serving");
    },
    tearDown() {
      for (const server of servers) server.kill();
      for (const folder of [outDir, cwd]) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
