// The page's libraries are most of the package's bytes, and nobody steps through them. The engine stays readable.
import { minify, type Plugin } from "vite";

const PAGE_LIBRARY = /node_modules\/(pixi\.js|@codemirror|@lezer|sucrase|tweakpane|uplot)\//;

export function minifyPageLibraries(): Plugin {
  return {
    name: "carom:minify-page-libraries",
    // After rendering, which would print the code in full again.
    async generateBundle(_options, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== "chunk" || !chunk.moduleIds.some((id) => PAGE_LIBRARY.test(id.replaceAll("\\", "/"))))
          continue;
        chunk.code = (await minify(chunk.fileName, chunk.code, { module: true, compress: false })).code;
      }
    },
  };
}
