// The library in dist/. bitECS stays outside it, as its licence calls for. The other libraries are bundled, so that an
// install holds only the parts that are used, in a form that every bundler takes.
import { relative } from "node:path";
import { defineConfig, normalizePath } from "vite";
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
/** Files with fixed names, in the order in which a game's bundle takes them. Mixed up, they would cost gzip 2 kB more. */
const chunks: Record<string, RegExp> = {
  kernel: /^physics\/generated\/binary/,
  libraries: /node_modules\/(fzstd|colord|jsonc-parser)\//,
  engine: /^(api|components|physics|systems|src\/core|src\/scene)\//,
};
const firstImports = 'import "./kernel.js"; import "./libraries.js"; import "bitecs";';
const groups = Object.entries(chunks).map(([name, paths]) => ({
  name,
  test: (id: string) => paths.test(normalizePath(relative(import.meta.dirname, id))),
}));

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
      output: {
        codeSplitting: { groups },
        chunkFileNames: ({ name }) => (name in chunks ? "[name].js" : "[name]-[hash].js"),
        banner: ({ name }) => (name === "index" ? firstImports : ""),
      },
    },
  },
});
