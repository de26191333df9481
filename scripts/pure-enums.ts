// jsonc-parser's enums are compiled to calls with side effects, so a bundler keeps them though nothing reads them.
import type { Plugin } from "vite";

const ENUM = /var (\w+);\s*\(function \(\1\) \{([^}]*)\}\)\(\1 \|\| \(\1 = \{\}\)\);/g;

export function pureEnums(): Plugin {
  return {
    name: "carom:pure-enums",
    transform: {
      filter: { id: /node_modules[\\/]jsonc-parser[\\/]/ },
      handler: (code) => code.replace(ENUM, "var $1 = /* @__PURE__ */ (function ($1) {$2 return $1; })({});"),
    },
  };
}
