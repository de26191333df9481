// The library in dist/. bitECS stays outside it, as its licence calls for. The other libraries are bundled, so that an
// install holds only the parts that are used, in a form that every bundler takes.
import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };
import { minifyPageLibraries } from "./scripts/minify-page-libraries.ts";
import { peerPixi } from "./scripts/peer-pixi.ts";
import { pureEnums } from "./scripts/pure-enums.ts";
import site from "./vite.config.ts";

const entries = {
  index: "src/index.ts",
  extras: "src/extras.ts",
  view: "src/view/index.ts",
  import: "src/import/index.ts",
  playground: "src/playground/index.ts",
  panel: "src/panel/index.ts",
};
const dependencies = Object.keys(manifest.dependencies);

export default defineConfig({
  base: "./",
  resolve: site.resolve,
  plugins: [peerPixi(), minifyPageLibraries(), pureEnums()],
  publicDir: false,
  build: {
    outDir: "dist",
    target: "es2023",
    minify: false,
    reportCompressedSize: false,
    license: { fileName: "licenses.txt" },
    lib: { entry: entries, formats: ["es"] },
    rolldownOptions: {
      external: (id) => dependencies.some((name) => id === name || id.startsWith(`${name}/`)),
      // The packed kernel is a file of its own, and comes first in a game's bundle. Amid the code it would cost gzip 1 kB more.
      output: {
        codeSplitting: { groups: [{ name: "kernel", test: /generated[\\/]binary/ }] },
        chunkFileNames: ({ name }) => (name === "kernel" ? "kernel.js" : "[name]-[hash].js"),
        banner: ({ name }) => (name === "index" ? 'import "./kernel.js";' : ""),
      },
    },
  },
});
