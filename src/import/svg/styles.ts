// The cascade, for the few properties that decide what is solid: attributes, then style sheets, then `style`.
import { type CssRuleAST, parse as parseCss } from "@adobe/css-tools";
import { XmlElement } from "@rgrove/parse-xml";
import { parse as parseSelector, type Selector } from "css-what";
import type { Level } from "../level.ts";

const INHERITED = ["fill", "fill-rule", "fill-opacity", "visibility", "color"] as const;
const OWN = ["display", "transform", "transform-origin", "transform-box", "clip-path", "mask"] as const;
const PROPERTIES: readonly string[] = [...INHERITED, ...OWN];

export type Style = { [Key in (typeof INHERITED | typeof OWN)[number]]?: string };

interface Declaration {
  readonly property: keyof Style;
  readonly value: string;
  /** The highest wins, and the latest among equals. */
  readonly rank: number;
  readonly order: number;
}

interface Rule {
  readonly selector: readonly Selector[];
  readonly declarations: readonly Declaration[];
}

const RANKS = { tag: 1, attribute: 1e3, id: 1e6, inline: 1e9, important: 1e12 };

export const tagOf = (element: XmlElement): string => element.name.replace(/^svg:/, "");
const classesOf = (element: XmlElement): string[] => element.attributes.class?.match(/\S+/g) ?? [];

const isSupported = (token: Selector) =>
  token.type === "attribute"
    ? ["element", "equals", "exists"].includes(token.action)
    : ["tag", "universal", "child", "descendant"].includes(token.type);

function rankOf(token: Selector): number {
  if (token.type === "attribute") return token.name === "id" ? RANKS.id : RANKS.attribute;
  return token.type === "tag" ? RANKS.tag : 0;
}

/** Rules are filed under the class or id that they end in, since a drawing may have a class for every shape. */
function keyOf(selector: readonly Selector[]): string {
  const last = selector[selector.length - 1];
  if (last.type !== "attribute") return "";
  if (last.name === "class" && last.action === "element") return `.${last.value}`;
  return last.name === "id" && last.action === "equals" ? `#${last.value}` : "";
}

export class Styles {
  private readonly level: Level;
  private readonly rules = new Map<string, Rule[]>();
  private readonly own = new Map<XmlElement, Style>();
  private declared = 0;

  constructor(level: Level) {
    this.level = level;
  }

  addSheet(text: string): void {
    const { warnings } = this.level;
    for (const rule of this.parse(text)) {
      if (rule.type !== "rule") {
        if (rule.type === "media" || rule.type === "import") warnings.leaveOut("these rules of CSS", `@${rule.type}`);
        continue;
      }
      for (const text of this.declarationsOf(rule, 0).length > 0 ? rule.selectors : []) {
        const selector = attempt(() => parseSelector(text)[0]);
        if (!selector || selector.length > 100 || !selector.every(isSupported)) {
          warnings.leaveOut("these rules of CSS", text);
          continue;
        }
        const rank = selector.reduce((sum, token) => sum + rankOf(token), 0);
        const filed = this.rules.get(keyOf(selector)) ?? [];
        this.rules.set(keyOf(selector), filed);
        filed.push({ selector, declarations: this.declarationsOf(rule, rank) });
      }
    }
  }

  /** `parent` is the style of what it is drawn in, which for a copy is the <use>. */
  of(element: XmlElement, parent: Style): Style {
    const own = this.own.get(element) ?? this.cascade(element);
    this.own.set(element, own);
    const style = { ...own };
    for (const key of INHERITED) if (!own[key] || own[key] === "inherit") style[key] = parent[key];
    return style;
  }

  private parse(text: string) {
    const sheet = attempt(() => parseCss(text, { silent: true }).stylesheet);
    if (!sheet || sheet.parsingErrors?.length) this.level.warnings.leaveOut("CSS that is damaged, in", text.trim());
    return sheet?.rules ?? [];
  }

  private declarationsOf(rule: CssRuleAST, rank: number): Declaration[] {
    this.level.budget.spend("steps", rule.declarations.length);
    return rule.declarations.flatMap((each) => {
      if (each.type !== "declaration" || !PROPERTIES.includes(each.property.toLowerCase())) return [];
      const [value, important] = each.value.split("!");
      const property = each.property.toLowerCase() as keyof Style;
      return { property, value, rank: rank + (important ? RANKS.important : 0), order: this.declared++ };
    });
  }

  private cascade(element: XmlElement): Style {
    const { attributes } = element;
    const keys = ["", `#${attributes.id}`, ...classesOf(element).map((name) => `.${name}`)];
    const rules = keys.flatMap((key) => this.rules.get(key) ?? []);
    const [inline] = attributes.style ? this.parse(`*{${attributes.style}}`) : [];
    const declarations = [
      ...rules.flatMap(({ selector, declarations }) =>
        this.matches(element, selector, selector.length) ? declarations : [],
      ),
      ...(inline?.type === "rule" ? this.declarationsOf(inline, RANKS.inline) : []),
    ].sort((a, b) => a.rank - b.rank || a.order - b.order);
    const values = [...PROPERTIES.map((property) => ({ property, value: attributes[property] })), ...declarations];
    return Object.fromEntries(
      values.flatMap(({ property, value }) => (value?.trim() ? [[property, value.trim().toLowerCase()]] : [])),
    );
  }

  /** Whether the first `count` tokens of the selector lead to the element. */
  private matches(element: XmlElement, selector: readonly Selector[], count: number): boolean {
    if (count === 0) return true;
    this.level.budget.spend("steps", 1);
    const token = selector[count - 1];
    if (token.type === "child" || token.type === "descendant") {
      const { parent } = element;
      if (!(parent instanceof XmlElement)) return false;
      return (
        this.matches(parent, selector, count - 1) ||
        (token.type === "descendant" && this.matches(parent, selector, count))
      );
    }
    if (token.type === "tag" && token.name !== tagOf(element)) return false;
    if (token.type === "attribute") {
      const value = element.attributes[token.name];
      if (value === undefined || (token.action === "equals" && value !== token.value)) return false;
      if (token.action === "element" && !value.split(/\s+/).includes(token.value)) return false;
    }
    return this.matches(element, selector, count - 1);
  }
}

/** A browser skips CSS that it cannot parse. */
function attempt<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}
