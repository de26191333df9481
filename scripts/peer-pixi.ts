// carom/view draws in the user's Pixi, and carom/playground brings its own. Both are built from src/view/, so the
// library holds that folder twice: the copy that the view's entry reaches leaves Pixi outside the bundle.
import { join } from "node:path";
import { normalizePath, type Plugin } from "vite";

const MARK = "?peer";

export function peerPixi(): Plugin {
  let folder = "";
  return {
    name: "carom:peer-pixi",
    enforce: "pre",
    configResolved({ root }) {
      folder = normalizePath(join(root, "src/view/"));
    },
    async resolveId(source, importer) {
      if (importer !== `${folder}index.ts` && !importer?.endsWith(MARK)) return;
      if (/^pixi\.js($|\/)/.test(source)) return { id: source, external: true };
      const found = await this.resolve(source, importer.replace(MARK, ""));
      return found?.id.startsWith(folder) ? found.id + MARK : found;
    },
  };
}
