// A source file as its top-level statements, with the names that each defines and uses.
import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/javascript";
import { resolve } from "./files.ts";

export const typescript = parser.configure({ dialect: "ts" });

/** A name as another file exports it. */
export interface Link {
  readonly path: string;
  readonly name: string;
}

/** One place where a statement has an identifier. A shorthand is the `a` of `{ a }`. */
export interface Mention {
  readonly name: string;
  readonly at: number;
  readonly isShorthand: boolean;
  readonly isUse: boolean;
}

export interface Statement {
  /** With the comments and blank lines before it. */
  readonly text: string;
  readonly defines: readonly string[];
  readonly isType: boolean;
  readonly mentions: readonly Mention[];
}

export interface Module {
  /** The comment before its imports. */
  readonly heading: string;
  /** By the name that this file uses. */
  readonly imports: ReadonlyMap<string, Link>;
  /** What it passes on from other files, by the name that it exports. */
  readonly forwards: ReadonlyMap<string, Link>;
  /** The files of which it passes on everything. */
  readonly stars: readonly string[];
  readonly statements: readonly Statement[];
}

/** Read apart from the rest, since the parser does not know `export { type A }`. */
const LINKING = /^(import|export)(?: type)?\s*(\w+|\*)?,?\s*(?:\{([^}]*)\})?\s*from "([^"]+)";\n/gm;
const DEFINITIONS = ["VariableDefinition", "TypeDefinition"];

function definedBy(node: SyntaxNode | null, text: string): string[] {
  if (!node) return [];
  const inner = /Declaration$|Pattern/.test(node.name) ? definedBy(node.firstChild, text) : [];
  const own = DEFINITIONS.includes(node.name) ? [text.slice(node.from, node.to)] : inner;
  return node.parent?.type.isTop ? own : [...own, ...definedBy(node.nextSibling, text)];
}

function statementOf(node: SyntaxNode, text: string, start: number): Statement {
  const mentions: Mention[] = [];
  node.cursor().iterate(({ name: kind, from, to, node: { parent } }) => {
    const isShorthand = /^(Pattern)?Property$/.test(parent?.name ?? "") && parent?.from === from && parent.to === to;
    const isUse = kind === "VariableName" || kind === "TypeName" || (kind === "PropertyDefinition" && isShorthand);
    if (isUse || DEFINITIONS.includes(kind)) {
      mentions.push({ name: text.slice(from, to), at: from - start, isShorthand, isUse });
    }
  });
  const code = text.slice(node.from, node.to);
  const defines = code.startsWith("export default") ? ["default"] : definedBy(node, text);
  return { text: text.slice(start, node.to), defines, isType: /^(export )?(type|interface) /.test(code), mentions };
}

export function readModule(path: string, source: string): Module {
  const imports = new Map<string, Link>();
  const forwards = new Map<string, Link>();
  const stars: string[] = [];
  for (const [, verb, first, list = "", address] of source.matchAll(LINKING)) {
    const target = address.startsWith(".") ? resolve(address, path) : address;
    if (first === "*") stars.push(target);
    else if (first) imports.set(first, { path: target, name: "default" });
    for (const [, name, alias = name] of list.matchAll(/(?:type )?(\w+)(?: as (\w+))?/g)) {
      (verb === "import" ? imports : forwards).set(alias, { path: target, name });
    }
  }
  const heading = source.slice(0, Math.max(0, source.search(LINKING)));
  const text = source.slice(heading.length).replace(LINKING, "");
  const statements: Statement[] = [];
  let start = 0;
  for (let node = typescript.parse(text).topNode.firstChild; node; node = node.nextSibling) {
    if (node.name.endsWith("Comment")) continue;
    statements.push(statementOf(node, text, start));
    start = node.to;
  }
  return { heading, imports, forwards, stars, statements };
}
