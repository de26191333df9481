// Follows a name through imports to the statement that defines it, and knows which of those the package exports.
import { FILES } from "./files.ts";
import { type Link, type Module, readModule, type Statement } from "./module.ts";

export interface Definition extends Link {
  readonly statement: Statement;
}

const ENTRIES = { carom: "src/index.ts", "carom/extras": "src/extras.ts" };
const modules = new Map<string, Module>();

export function moduleAt(path: string): Module | undefined {
  const text = FILES.get(path);
  if (text !== undefined && !modules.has(path)) modules.set(path, readModule(path, text));
  return modules.get(path);
}

/** What a name means in a file. Null if the trail leaves the known files, and undefined for a local or a global. */
export function definitionOf({ path, name }: Link): Definition | null | undefined {
  const module = moduleAt(path);
  if (!module) return null;
  const statement = module.statements.find(({ defines }) => defines.includes(name));
  if (statement) return { path, name, statement };
  const link = module.imports.get(name) ?? module.forwards.get(name);
  if (link) return definitionOf(link) ?? null;
  return module.stars.map((star) => definitionOf({ path: star, name })).find(Boolean);
}

function exportsOf(path: string): string[] {
  const { forwards = new Map(), stars = [], statements = [] } = moduleAt(path) ?? {};
  const own = statements.filter(({ text }) => /^export /m.test(text)).flatMap(({ defines }) => defines);
  return [...forwards.keys(), ...stars.flatMap(exportsOf), ...own];
}

export const keyOf = ({ path, name }: Link): string => `${path} ${name}`;

const exported = new Map<string, Link>();
for (const [entry, path] of Object.entries(ENTRIES).toReversed()) {
  for (const name of exportsOf(path)) {
    const definition = definitionOf({ path, name });
    if (definition) exported.set(keyOf(definition), { path: entry, name });
  }
}

/** The entry and the name under which a user can import it. */
export const publicName = (definition: Link): Link | undefined => exported.get(keyOf(definition));
