// Copies a plugin's state. structuredClone is missing from some engines, and would silently strip a class of its methods.
import { expected, isBag, under } from "../../scene/fault.ts";

type Keyed = Record<string | number, unknown>;

function emptyLike(value: unknown): object {
  if (Array.isArray(value)) return [];
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  const prototype = isBag(value) && Object.getPrototypeOf(value);
  if (prototype === null) return Object.create(null);
  if (prototype && Object.getPrototypeOf(prototype) === null) return {};
  throw expected("plain data, without functions or class instances", value);
}

/** `copies` keeps shared and circular references as they are. */
function copy(value: unknown, copies: Map<unknown, unknown>): unknown {
  if (value === null || (typeof value !== "object" && typeof value !== "function")) return value;
  if (copies.has(value)) return copies.get(value);
  const isTyped = ArrayBuffer.isView(value) && "slice" in value;
  const result = isTyped ? (value as Float64Array).slice() : emptyLike(value);
  copies.set(value, result);
  if (isTyped) return result;
  const isCollection = Array.isArray(value) || value instanceof Map || value instanceof Set;
  for (const [key, item] of isCollection ? value.entries() : Object.entries(value)) {
    try {
      const copied = copy(item, copies);
      if (result instanceof Map) result.set(copy(key, copies), copied);
      else if (result instanceof Set) result.add(copied);
      else if (key !== "__proto__") (result as Keyed)[key] = copied;
      else Object.defineProperty(result, key, { value: copied, enumerable: true, writable: true, configurable: true });
    } catch (error) {
      throw under(error, typeof key === "number" ? key : String(key));
    }
  }
  return result;
}

export function copyState(plugin: string, state: unknown): unknown {
  if (state === undefined) return state;
  try {
    return copy(state, new Map());
  } catch (error) {
    throw under(error, plugin, "state");
  }
}
