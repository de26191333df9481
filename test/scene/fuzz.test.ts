// Whatever is done to a scene, it loads or gets our own error.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CaromError } from "../../src/scene/error.ts";
import { create, parse } from "../core/toy.ts";

const text = readFileSync(new URL("../core/frozen/built-in.json", import.meta.url), "utf8");
const numRuns = Number(process.env.FUZZ_RUNS ?? 600);

function loadsOrExplains(read, isText) {
  let scene = {};
  try {
    scene = read();
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    if (isText) expect(error.line * error.column).toBeGreaterThan(0);
    expect(error.message.length).toBeLessThan(1000);
    return;
  }
  // What was accepted must load, and its saved form must be the same world.
  const sim = create(scene);
  expect(create(parse(JSON.stringify(sim.toScene()))).hash()).toBe(sim.hash());
}

test("mutated bytes", () => {
  const piece = fc.oneof(
    fc.constantFrom(...'{}[]",:-.e09/\\\n', "", "/*", "null", "1e999", "\ufeff"),
    fc.uint8Array({ maxLength: 3 }),
  );
  const splice = fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(4), piece);
  const apply = (bytes, [at, cut, added]) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + cut)]);
  fc.assert(
    fc.property(fc.array(splice, { minLength: 1, maxLength: 2 }), (splices) => {
      loadsOrExplains(() => parse(splices.reduce(apply, Buffer.from(text))), true);
    }),
    { seed: 1, numRuns },
  );
});

const placesIn = (holder) =>
  Object.entries(holder).flatMap(([key, value]) => [
    [holder, key],
    ...(value && typeof value === "object" ? placesIn(value) : []),
  ]);

const words = [...new Set(text.match(/\w+/g)), "__proto__", "constructor", "toString", "", "{n}", "length"];
const word = fc.constantFrom(...words);
const extreme = fc.constantFrom(0, -0, -1, 0.5, 1e308, -1e308, 5e-324, 2 ** 32, null, [], {});

function mutated([where, from, change]) {
  const scene = JSON.parse(text);
  const places = placesIn(scene);
  const [holder, key] = places[where % places.length];
  const [donor, donorKey] = places[from % places.length];
  const value = "value" in change ? change.value : structuredClone(donor[donorKey]);
  const name = Array.isArray(holder) ? key : (change.key ?? key);
  Object.defineProperty(holder, name, { value, enumerable: true, configurable: true, writable: true });
  return scene;
}

const mutation = (value) =>
  fc.tuple(
    fc.noBias(fc.nat()),
    fc.noBias(fc.nat()),
    fc.oneof(fc.record({ value }), fc.record({ key: word, value }, { requiredKeys: [] })),
  );

test("mutated values, as text", () => {
  const varied = fc.dictionary(
    fc.constantFrom("random", "pick", "ramp", "cycle"),
    fc.array(extreme, { maxLength: 3 }),
    { maxKeys: 1 },
  );
  fc.assert(
    fc.property(mutation(fc.oneof(extreme, word, varied, fc.jsonValue({ maxDepth: 2 }))), (change) => {
      loadsOrExplains(() => parse(JSON.stringify(mutated(change))), true);
    }),
    { seed: 2, numRuns },
  );
});

test("mutated values, as objects", () => {
  const exotic = fc.anything({
    withBigInt: true,
    withMap: true,
    withDate: true,
    withTypedArray: true,
    withNullPrototype: true,
    withSparseArray: true,
  });
  fc.assert(
    fc.property(mutation(fc.oneof(exotic, fc.constantFrom(Symbol(), Math.sin, Number.NaN, undefined))), (change) => {
      loadsOrExplains(() => create(mutated(change)) && mutated(change), false);
    }),
    { seed: 3, numRuns },
  );
});
