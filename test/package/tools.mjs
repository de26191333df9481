import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { root } from "../../scripts/programs.mjs";

export const shot = (name) => join(root, "test-results/package", `${name}.png`);

export const failures = [];

export async function step(title, action) {
  try {
    const note = await action();
    console.log(`ok      ${title}${note ? `: ${note}` : ""}`);
    return true;
  } catch (error) {
    console.log(`FAILED  ${title}\n${error.message}`);
    failures.push(title);
    return false;
  }
}

export async function seesBallsBounce(page) {
  await page.waitForFunction(() => window.carom?.sim.time > 0.2 && window.carom.sim.body("rubber").vy > 0);
  await page.getByRole("button", { name: "Pause" }).waitFor();
}

// npm hands its scripts its own settings and the checkout's programs, which a user's project would not have.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^npm_(package|lifecycle|config_local)/.test(key)),
);

/** Returns what the program printed, or throws with it. */
export function run(cwd, program, ...args) {
  const shell = process.platform === "win32" && /^np[mx]$/.test(program);
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, env, shell, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${error ?? stdout + stderr}`);
  return stdout;
}

/** Starts a Node program that prints its address, and stops it after `use`. */
export async function serving(cwd, args, use) {
  const server = spawn(process.execPath, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    for await (const line of createInterface(server.stdout)) {
      const [url] = /http:\S+/.exec(stripVTControlCharacters(line)) ?? [];
      if (url) return await use(url);
    }
    throw new Error(`${args.join(" ")} ended without serving`);
  } finally {
    server.kill();
  }
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const SUB_PATH = "/some/where/";

/** Serves a folder under a sub-path and nowhere else, as a static host would. */
export async function hosting(folder, use) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = join(folder, pathname.slice(SUB_PATH.length) || "index.html");
    if (!pathname.startsWith(SUB_PATH) || !existsSync(file)) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await use(`http://127.0.0.1:${server.address().port}${SUB_PATH}`);
  } finally {
    server.close().closeAllConnections();
  }
}

/** Opens a page, and fails on any error in it. */
export async function visit(browser, url, screenshot, use) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const errors = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  try {
    await page.goto(url);
    await use(page);
  } catch (error) {
    errors.push(error.message);
  }
  await page.screenshot({ path: screenshot });
  await page.close();
  if (errors.length > 0) throw new Error(`${url}\n${errors.join("\n")}`);
}

/** The code blocks of a page of the manual whose first line names a file. */
export function filesIn(markdown) {
  const blocks = markdown.replaceAll("\r\n", "\n").matchAll(/^```\w+\n(?:\/\/|<!--) (\S+\.\w+)(?: -->)?\n(.*?)^```/gms);
  return Object.fromEntries(Array.from(blocks, ([, name, text]) => [name, text]));
}
