// `npm run build`: the library, its types, the command, and the page that the command serves.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { root, runPackage } from "./programs.mjs";

const vite = (config, ...more) => runPackage("vite", "build", "--config", config, "--logLevel", "warn", ...more);

// Each build empties its own folder, so the outer ones come first.
const built =
  vite("vite.library.config.ts") &&
  runPackage("typescript", "--project", "tsconfig.library.json") &&
  vite("vite.cli.config.ts") &&
  vite("vite.cli.config.ts", "--mode", "page");
if (built) chmodSync(join(root, "dist/cli/carom.js"), 0o755);
else process.exitCode = 1;
