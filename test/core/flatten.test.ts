import fc from "fast-check";
import { expect, test } from "vitest";
import { flatten, unflatten } from "../../src/core/flatten.ts";

function throughJson(root) {
  const kept = [];
  const store = ({ buffer, byteOffset, byteLength }) => [
    kept.push(buffer.slice(byteOffset, byteOffset + byteLength)) - 1,
    0,
  ];
  const text = Buffer.from(JSON.stringify(flatten(root, "root", store))).toString();
  return unflatten(JSON.parse(text), (index) => kept[index]);
}

test("any plain data comes back the same", () => {
  const kinds = { withBigInt: true, withMap: true, withSet: true, withTypedArray: true, withNullPrototype: true };
  fc.assert(
    fc.property(fc.array(fc.anything({ ...kinds, stringUnit: "binary" })), (data) => {
      expect(throughJson(data)).toStrictEqual(data);
    }),
    { seed: 1, numRuns: 300 },
  );
  const odd = [0, -0, Number.NaN, -Infinity, undefined, "\ud800", [[0]], Float64Array.of(1, 2).subarray(1)];
  expect(throughJson(odd)).toStrictEqual(odd);
});

test("shared and circular references stay, and __proto__ is a key like any other", () => {
  const shared = JSON.parse('{ "__proto__": { "a": 1 } }');
  const root = { shared, byKey: new Map([[shared, shared]]) };
  root.self = root;
  const copy = throughJson(root);
  expect(copy.self).toBe(copy);
  expect(copy.byKey.get(copy.shared)).toBe(copy.shared);
  expect([Object.keys(copy.shared), copy.shared.a]).toEqual([["__proto__"], undefined]);
});

test.each([[() => {}], [new Date(0)], [Symbol("s")], [new (class Thing {})()]])(
  "%s is refused with its place",
  (value) => {
    expect(() => throughJson({ list: [0, { value }] })).toThrow("root.list[1].value is not");
  },
);
