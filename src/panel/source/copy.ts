// Makes a bundled system into one file that a user could have written. What the package exports is imported, and
// private helpers are copied in, so the copy depends on nothing that a later release may move.
import type { PluginInfo } from "../../core/inspect.ts";
import { FILES, fileOf } from "./files.ts";
import { type Definition, definitionOf, keyOf, moduleAt, publicName } from "./graph.ts";
import type { Module, Statement } from "./module.ts";

/** A second definition of a component would take it away from the other plugins that use it. */
function isSharedComponent(path: string, { text, defines: [name] }: Statement): boolean {
  if (!text.includes("defineComponent(") || !publicName({ path, name })) return false;
  const users = [...FILES.keys()].filter((other) => other.startsWith("systems/") && FILES.get(other)?.includes(name));
  return users.some((other) =>
    [...(moduleAt(other)?.imports.values() ?? [])].some((link) => keyOf(link) === keyOf({ path, name })),
  );
}

class Copy {
  needsKernel = false;
  /** Private helpers. Functions and types are hoisted, so they can follow the system that is there to be read. */
  readonly before: string[] = [];
  readonly after: string[] = [];
  /** By entry: what is imported from it. */
  readonly imports = new Map<string, string[]>();
  /** The name that each definition has in the copy. */
  private readonly names = new Map<string, string>();
  private readonly placed: Set<Statement>;

  constructor(path: string, own: readonly Statement[]) {
    this.placed = new Set(own);
    for (const name of own.flatMap(({ defines }) => defines)) this.names.set(keyOf({ path, name }), name);
  }

  /** The statement in the copy's names. Whatever it uses is brought in first. */
  write(path: string, { text, mentions, isType }: Statement): string {
    let written = text;
    const renames = mentions.map(({ name, isUse }) => {
      const definition = definitionOf({ path, name });
      // The editor strips types, so one that is out of reach does no harm.
      if (definition === null && isUse && !isType && !isOnlyType(path, name)) this.needsKernel = true;
      const isMeant = definition && mentions.some((other) => other.isUse && other.name === name);
      return isMeant ? this.bringIn(definition, name) : (this.names.get(keyOf({ path, name })) ?? name);
    });
    for (const [i, { name, at, isShorthand }] of [...mentions.entries()].reverse()) {
      const renamed = isShorthand && renames[i] !== name ? `${name}: ${renames[i]}` : renames[i];
      written = written.slice(0, at) + renamed + written.slice(at + name.length);
    }
    return written;
  }

  private nameFor(key: string, wanted: string): string {
    const taken = new Set(this.names.values());
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = wanted + number;
    this.names.set(key, name);
    return name;
  }

  private bringIn(definition: Definition, wanted: string): string {
    const { path, statement } = definition;
    const known = this.names.get(keyOf(definition));
    if (known) return known;
    const name = this.nameFor(keyOf(definition), wanted);
    const exported = this.placed.has(statement) ? undefined : publicName(definition);
    if (exported) {
      const item = `${statement.isType ? "type " : ""}${exported.name}${name === exported.name ? "" : ` as ${name}`}`;
      this.imports.set(exported.path, [...(this.imports.get(exported.path) ?? []), item]);
    } else {
      this.placed.add(statement);
      for (const other of statement.defines)
        if (other !== definition.name) this.nameFor(keyOf({ path, name: other }), other);
      const text = this.write(path, statement).trim();
      const isHoisted = statement.isType || /^(export )?function /m.test(text);
      (isHoisted ? this.after : this.before).push(
        text.replace(/^export default /m, `const ${name} = `).replace(/^export /m, ""),
      );
    }
    return name;
  }
}

const isOnlyType = (path: string, name: string) =>
  new RegExp(`\\btype (\\{[^}]*)?\\b${name}\\b`).test(FILES.get(path) ?? "");

const HELPERS = "// From Carom's own files. The package does not export these.";
const block = (helpers: readonly string[]) => (helpers.length > 0 ? [HELPERS, ...helpers] : []);

/** A built-in's place goes with its name, but an extra's has to be claimed. */
const claimingPlace = (body: string) =>
  /^ {2}replaces:/m.test(body) ? body : body.replace(/definePlugin\(\{\n {2}name: ("[^"]+"),\n/, "$&  replaces: $1,\n");

/** Undefined for a system that calls into the kernel, which a plugin cannot reach. */
export function copyOf({ name, origin }: Pick<PluginInfo, "name" | "origin">): string | undefined {
  const path = fileOf(name) as string;
  const { heading, statements } = moduleAt(path) as Module;
  const own = statements.filter((statement) => !isSharedComponent(path, statement));
  const copy = new Copy(path, own);
  const body = own.map((statement) => copy.write(path, statement)).join("");
  if (copy.needsKernel) return undefined;

  const imports = [...copy.imports].map(([entry, items]) => `import { ${items.sort().join(", ")} } from "${entry}";`);
  const [plugin] = own.findLast(({ text }) => text.includes("definePlugin("))?.defines ?? [];
  const paragraphs = [
    heading + imports.join("\n"),
    ...block(copy.before),
    (origin === "extra" ? claimingPlace(body) : body).trim(),
    ...(plugin === "default" ? [] : [`export default ${plugin};`]),
    ...block(copy.after),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}
