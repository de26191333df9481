// Editors refer to an object by its id, and scenes by its name, which is not known until the object has been added.
import { type Bag, isBag } from "../scene/fault.ts";

/** No editor saves this character in a property. */
const MARK = "\0";

/** Stands in a property for the name of the object with this id. */
export const referenceTo = (id: number): string => `${MARK}${id}`;

/** One that leads nowhere becomes "#12", which no check will take for an entity. */
export function withNames(components: Bag, names: ReadonlyMap<string, string>): Bag {
  const resolved = (value: unknown): unknown => {
    if (typeof value === "string" && value.startsWith(MARK)) return names.get(value) ?? value.replace(MARK, "#");
    return isBag(value) ? withNames(value, names) : value;
  };
  return Object.fromEntries(Object.entries(components).map(([key, value]) => [key, resolved(value)]));
}
