// The `carom` command in dist/cli/, as one file. With `--mode page`, the playground that `carom play` serves.
import { defineConfig, type UserConfig } from "vite";
import manifest from "./package.json" with { type: "json" };
import site from "./vite.config.ts";

const command: UserConfig = {
  publicDir: false,
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: "src/cli/main.ts",
    outDir: "dist/cli",
    target: "node20",
    rolldownOptions: { output: { entryFileNames: "carom.js", codeSplitting: false } },
  },
};

const page: UserConfig = {
  resolve: site.resolve,
  plugins: [
    {
      name: "served-entry",
      transformIndexHtml: { order: "pre", handler: (html) => html.replace("/site.ts", "/served/main.ts") },
    },
  ],
  build: {
    outDir: "dist/cli/page",
    license: { fileName: "licenses.txt" },
    target: "es2023",
    reportCompressedSize: false,
    chunkSizeWarningLimit: Infinity,
  },
};

export default defineConfig(({ mode }) => (mode === "page" ? page : command));
