#!/usr/bin/env node
// The `carom` command.
import { isMainThread } from "node:worker_threads";
import { version } from "../../package.json";
import { CaromError } from "../index.ts";
import { messageOf } from "../lab/errors.ts";
import { FaultError } from "../lab/guard.ts";
import { suggestion } from "../scene/names.ts";
import { check } from "./check.ts";
import { placeOf } from "./evaluate.ts";
import { importLevel } from "./import.ts";
import { presets } from "./load.ts";
import { Arguments, helpFor } from "./options.ts";
import { play } from "./play.ts";
import { run } from "./run.ts";
import { sweep } from "./sweep.ts";
import { drained, pluginConsole, print, printJson, warn } from "./terminal.ts";
import { describeFault, RunError, serveTrials } from "./workers.ts";

const commands = new Map(Object.entries({ play, run, check, sweep, import: importLevel }));

const overview = () => `Usage: carom COMMAND SCENE [OPTIONS]

${[...commands].map(([name, { doc }]) => `  ${name.padEnd(8)}${doc.split("\n")[0]}`).join("\n")}

SCENE is a scene file, a level editor's file, or one of these presets:
${[...presets.keys()].join(", ").replace(/(.{1,100})(?: |$)/g, "  $1\n")}
  carom COMMAND --help   lists the command's options
  carom --version        prints the version

The exit code is 0 for success, 1 for a missed checkpoint or a failed run, and 2 for bad input.`;

async function main([name, ...rest]: string[]): Promise<number> {
  const asksForHelp = (word: string) => word === "--help" || word === "-h";
  const isHelp = name === "help" || asksForHelp(name);
  const command = commands.get(isHelp ? rest[0] : name);
  if (name === undefined) {
    warn(overview());
    return 2;
  }
  if (name === "-v" || [name, ...rest].includes("--version")) {
    if ([name, ...rest].includes("--json")) printJson({ version });
    else print(version);
  } else if (command && (isHelp || rest.some(asksForHelp))) print(helpFor(isHelp ? rest[0] : name, command));
  else if (command) return command.run(new Arguments(command, rest));
  else if (isHelp) print(overview());
  else {
    const advice = suggestion(name, commands.keys()) || ` Start with one of: ${[...commands.keys()].join(", ")}.`;
    throw new CaromError(`unknown command "${name}".${advice}`);
  }
  return 0;
}

function report(error: unknown): number {
  const isOurs = error instanceof CaromError || error instanceof RunError;
  const message =
    error instanceof FaultError ? describeFault(error) : messageOf(error) + (isOurs ? "" : placeOf(error));
  warn(`carom: ${message}`);
  if (process.argv.includes("--json")) printJson({ error: message });
  return error instanceof CaromError ? 2 : 1;
}

// What a plugin logs must not end up among the results.
globalThis.console = pluginConsole();

if (isMainThread) {
  // A reader such as `head` may leave early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  const code = await main(process.argv.slice(2)).catch(report);
  // A plugin's timer or the server would keep Node alive, so leave once the output has drained.
  await drained();
  process.exit(code);
} else await serveTrials();
