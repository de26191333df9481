// The playground: `npm start` serves it and `npm run build:site` builds it.
import { normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { hotPlugins } from "./scripts/hot-plugins.ts";

/** Only this clone's own: the clone itself may lie in a folder of one of these names. */
const outputs = ["dist", "site", "test-results"].map((name) => fileURLToPath(new URL(name, import.meta.url)));
const isOutput = (path: string) => outputs.includes(normalize(path));

/** Pixi registers its sprite sheet loader on import. The page loads no assets, so that would only add to the first load. */
const withoutSpriteSheets: Plugin = {
  name: "without-sprite-sheets",
  apply: "build",
  transform: {
    filter: { id: /pixi\.js\/lib\/spritesheet\// },
    handler: (code) => ({ code, map: null, moduleSideEffects: false }),
  },
};

export default defineConfig({
  // Relative addresses let the built site live under any sub-path.
  base: "./",
  // Two servers must not share a cache, and the tests' one may run beside `npm start`.
  cacheDir: process.env.CAROM_CACHE,
  plugins: [hotPlugins(), withoutSpriteSheets],
  resolve: {
    alias: [
      { find: /^carom$/, replacement: fileURLToPath(new URL("src/index.ts", import.meta.url)) },
      { find: /^carom\/extras$/, replacement: fileURLToPath(new URL("src/extras.ts", import.meta.url)) },
      { find: /^carom\/import$/, replacement: fileURLToPath(new URL("src/import/index.ts", import.meta.url)) },
    ],
  },
  optimizeDeps: { entries: ["index.html"] },
  server: { watch: process.env.CAROM_WATCH === "off" ? null : { ignored: [isOutput] } },
  build: { outDir: "site", target: "es2023" },
});
