// The library in dist/. Its dependencies stay outside it, which bitECS's licence also calls for.
import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };
import site from "./vite.config.ts";

const entries = { index: "src/index.ts", view: "src/view/index.ts", playground: "src/playground/index.ts" };
const dependencies = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

export default defineConfig({
  base: "./",
  resolve: site.resolve,
  publicDir: false,
  build: {
    outDir: "dist",
    target: "es2023",
    minify: false,
    reportCompressedSize: false,
    lib: { entry: entries, formats: ["es"] },
    rolldownOptions: {
      external: (id) => !id.includes(".css") && dependencies.some((name) => id === name || id.startsWith(`${name}/`)),
    },
  },
});
