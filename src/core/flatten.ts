// The plain data of a snapshot, in a form that JSON keeps whole. Each value that JSON would change or repeat is a node of a
// table, and stands elsewhere as [its index], so shared and circular references stay as they are.
import { Fault } from "../scene/fault.ts";

const ARRAY_TYPES = [
  ...[Uint8Array, Float64Array, Int32Array, Uint32Array, Float32Array, Int16Array, Uint16Array, Int8Array],
  ...[Uint8ClampedArray, BigInt64Array, BigUint64Array],
];

/** Its kind, and then its contents. Those of an object or a Map are keys and values in turn. */
export type Node = [kind: string, ...contents: unknown[]];

const isJson = (value: unknown): boolean =>
  typeof value === "number"
    ? Number.isFinite(value) && !Object.is(value, -0)
    : value === null || typeof value === "string" || typeof value === "boolean";

function kindOf(value: object): string | undefined {
  if (Array.isArray(value)) return "Array";
  if (value instanceof Map) return "Map";
  if (value instanceof Set) return "Set";
  const prototype = Object.getPrototypeOf(value);
  return prototype === null ? "Dictionary" : Object.getPrototypeOf(prototype) === null ? "Object" : undefined;
}

/** The root is the first node. `store` keeps a typed array's bytes, and returns where they start and end. */
export function flatten(root: object, rootName: string, store: (array: ArrayBufferView) => number[]): Node[] {
  const nodes: Node[] = [];
  const indices = new Map<unknown, number>();
  const path: unknown[] = [];

  function nodeOf(value: unknown): Node {
    if (typeof value === "number") return ["Number", value === 0 ? "-0" : `${value}`];
    if (typeof value === "bigint") return ["BigInt", `${value}`];
    if (value === undefined) return ["Undefined"];
    const type = ARRAY_TYPES.findIndex((Type) => value instanceof Type);
    if (type >= 0) return ["TypedArray", type, ...store(value as ArrayBufferView)];
    const kind = typeof value === "object" && kindOf(value as object);
    if (!kind) {
      const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
      throw new Fault(`only plain data can be encoded, and ${rootName}${steps.join("")} is not`);
    }
    const node: Node = [kind];
    const isList = kind === "Array" || kind === "Set";
    const entries = isList
      ? [...(value as unknown[])].entries()
      : value instanceof Map
        ? value
        : Object.entries(value as object);
    for (const [key, item] of entries) {
      path.push(key);
      if (!isList) node.push(visit(key));
      node.push(visit(item));
      path.pop();
    }
    return node;
  }

  function visit(value: unknown): unknown {
    if (isJson(value)) return value;
    if (!indices.has(value)) {
      const index = nodes.length++;
      indices.set(value, index);
      nodes[index] = nodeOf(value);
    }
    return [indices.get(value)];
  }

  visit(root);
  return nodes;
}

/** `load` gives a copy of the bytes that `store` kept. */
export function unflatten(nodes: readonly Node[], load: (start: number, end: number) => ArrayBuffer): unknown {
  const values = nodes.map(([kind, first, start, end]) => {
    if (kind === "Number") return Number(first);
    if (kind === "BigInt") return BigInt(first as string);
    if (kind === "TypedArray") return new ARRAY_TYPES[first as number](load(start as number, end as number));
    if (kind === "Array") return [];
    if (kind === "Map") return new Map();
    if (kind === "Set") return new Set();
    return kind === "Undefined" ? undefined : kind === "Object" ? {} : Object.create(null);
  });
  const resolve = (item: unknown) => (Array.isArray(item) ? values[item[0]] : item);
  nodes.forEach(([kind, ...contents], index) => {
    const target = values[index];
    for (let i = 0; i < contents.length; i++) {
      const item = resolve(contents[i]);
      if (kind === "Array") target.push(item);
      else if (kind === "Set") target.add(item);
      else if (kind === "Map") target.set(item, resolve(contents[++i]));
      else if (kind === "Object" || kind === "Dictionary") {
        // Assigning to "__proto__" would change the prototype.
        const value = resolve(contents[++i]);
        Object.defineProperty(target, item, { value, enumerable: true, writable: true, configurable: true });
      }
    }
  });
  return values[0];
}
