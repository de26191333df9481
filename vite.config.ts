// The playground: `npm start` serves it and `npm run build:site` builds it.
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { hotPlugins } from "./scripts/hot-plugins.ts";

export default defineConfig({
  // Relative addresses let the built site live under any sub-path.
  base: "./",
  // Two servers must not share a cache, and the tests' one may run beside `npm start`.
  cacheDir: process.env.CAROM_CACHE,
  plugins: [hotPlugins()],
  resolve: { alias: [{ find: /^carom$/, replacement: fileURLToPath(new URL("src/index.ts", import.meta.url)) }] },
  optimizeDeps: { entries: ["index.html"] },
  server: { watch: process.env.CAROM_WATCH === "off" ? null : { ignored: ["**/{dist,site,test-results}/**"] } },
  build: { outDir: "site", target: "es2023" },
});
