import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { CaromError } from "../scene/error.ts";
import { type Bag, published } from "../scene/fault.ts";
import { MAX_NESTING, tooDeep } from "../scene/limits.ts";
import { placeOf } from "../scene/text.ts";
import { ELEMENT } from "./data.ts";
import type { Budget } from "./limits.ts";

export const elementsIn = (element: XmlElement | undefined, name?: string): XmlElement[] =>
  (element?.children ?? []).filter(
    (child): child is XmlElement => child instanceof XmlElement && (name === undefined || child.name === name),
  );

/** The attributes, in the form that `Data` reads. */
export const bagOf = (element: XmlElement, more?: Bag): Bag => ({ ...element.attributes, ...more, [ELEMENT]: element });

/** Illustrator declares its namespaces and styles as entities. They are plain text: none names a file or another. */
function entitiesOf(text: string, budget: Budget): (reference: string) => string | undefined {
  const declarations = text.matchAll(/<!ENTITY\s+([\w.:-]+)\s+(?:"([^"<&]*)"|'([^'<&]*)')/g);
  const values = new Map(Array.from(declarations, ([, name, double, single]) => [`&${name};`, double ?? single]));
  return (reference) => {
    budget.spend("bytes", values.get(reference)?.length ?? 0);
    return values.get(reference);
  };
}

function checkNesting(element: XmlElement, text: string, depth: number): void {
  if (depth > MAX_NESTING) throw published(tooDeep(), placeOf(text, element.start));
  for (const child of element.children) if (child instanceof XmlElement) checkNesting(child, text, depth + 1);
}

export function readXml(text: string, budget: Budget): XmlElement {
  // XML allows nothing before its declaration, but a pasted file often starts with a blank line.
  const tidy = text.replace(/^\s+<\?xml[^>]*>/, (start) => start.replace(/\S/g, " "));
  try {
    const { root } = parseXml(tidy, { includeOffsets: true, resolveUndefinedEntity: entitiesOf(text, budget) });
    checkNesting(root as XmlElement, text, 1);
    return root as XmlElement;
  } catch (error) {
    if (error instanceof XmlError) {
      const [problem] = error.message.split(" (line ");
      throw new CaromError(`this is not well-formed XML. ${problem.slice(0, 200)}`, "", placeOf(text, error.pos));
    }
    // The parser recurses, and so runs out of stack thousands of levels down.
    throw published(error instanceof RangeError ? tooDeep() : error);
  }
}
