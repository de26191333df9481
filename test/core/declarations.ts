// Gathers, from the compiler's .d.ts files, every declaration that an entry's exports lead to.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const DECLARED = /^(?:export )?(?:declare )?(?:abstract )?(?:interface|type|const|function|class) (\w+)/;

function parse(file) {
  const text = readFileSync(file.replace(/\.(ts|js)$/, ".d.ts"), "utf8");
  const declared = new Map();
  const linked = new Map();
  const exported = [];
  for (const statement of text.split(/^(?=export |import |declare |interface |type )/m)) {
    const name = DECLARED.exec(statement)?.[1];
    if (name) declared.set(name, (declared.get(name) ?? "") + statement.replace(/^(export )?(declare )?/, ""));
    if (name && statement.startsWith("export")) exported.push(name);
    if (/^export \*/.test(statement)) throw new Error(`${file} must list its exports`);
    const [, verb, names = "", from] = /^(import|export) (?:type )?\{([^}]*)\}(?: from "(.*)")?/.exec(statement) ?? [];
    for (const [, theirs, ours = theirs] of names.replace(/\btype /g, "").matchAll(/(\w+)(?: as (\w+))?/g)) {
      if (from?.startsWith(".")) linked.set(ours, [join(dirname(file), from), theirs]);
      if (verb === "export") exported.push(ours);
    }
  }
  return { declared, linked, exported };
}

/** A field's wording and slider range are no promise, and neither are private members. */
const promised = (text) =>
  text
    .replace(/^ *readonly (doc: "|unit: "|slider: ).*\n|^ *(private |#private).*\n/gm, "")
    .replace(/import\("[^"]*"\)\./g, "")
    .replace(
      /\{\n((?: {8,}readonly \w+: [^{\n]*\n)*) +\}/g,
      (_, members) => `{ ${members.replace(/\s+/g, " ").trim()} }`,
    )
    .trim();

/** `known` holds what earlier entries have shown, which is not shown again. */
export function surfaceOf(entry, known) {
  const found = [];
  const visit = (file, name) => {
    const { declared, linked } = parse(file);
    if (linked.has(name)) return visit(...linked.get(name));
    if (!declared.has(name) || known.has(`${file} ${name}`)) return;
    known.add(`${file} ${name}`);
    // These follow the schemas, which the frozen scenes pin.
    if (file.endsWith("bundled.ts")) return;
    const text = declared.get(name);
    found.push([name, promised(text)]);
    for (const [, from, other] of text.matchAll(/import\("(\.[^"]*)"\)\.(\w+)/g))
      visit(join(dirname(file), from), other);
    // Neither text in quotes nor a member's own name refers to anything.
    for (const word of new Set(text.replace(/"[^"\n]*"|\w+\??[:(]/g, "").match(/\w+/g))) visit(file, word);
  };
  const { exported } = parse(entry);
  for (const name of exported) visit(entry, name);
  const texts = found.sort(([a], [b]) => (a < b ? -1 : Number(a > b))).map(([, text]) => text);
  return `${exported
    .toSorted()
    .map((name) => `export ${name}`)
    .join("\n")}\n\n${texts.join("\n")}\n`;
}
