// The text of the bundled systems and of what they import. All of this folder loads when a source is first shown.

const found = import.meta.glob<string>(
  ["../../../{api,components,systems}/**/*.ts", "../../../physics/*.ts", "../../{index,extras}.ts"],
  { query: "?raw", import: "default", eager: true },
);

/** A relative address, followed from a file. Both paths start at the project's root. */
export const resolve = (address: string, from: string): string => new URL(address, `file:///${from}`).pathname.slice(1);

/** By path. The kernel is not among them. */
export const FILES: ReadonlyMap<string, string> = new Map(
  Object.entries(found).map(([address, text]) => [resolve(address, "src/panel/source/"), text]),
);

/** The file that defines a bundled plugin. */
export function fileOf(plugin: string): string | undefined {
  const defines = (text: string) => /definePlugin\(\{\s*name: "([^"]+)"/.exec(text)?.[1] === plugin;
  return [...FILES].find(([path, text]) => path.startsWith("systems/") && defines(text))?.[0];
}
