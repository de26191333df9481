// A host that gives WebAssembly little memory, or none. Each program runs in a process of its own.
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CHECKED_BUNDLE } from "../../../scripts/bundle.mjs";

const PRELUDE = `
  const { createSimulation } = await import(${JSON.stringify(pathToFileURL(CHECKED_BUNDLE).href)});
  const balls = (count) => createSimulation({
    entities: [{ name: "ball", repeat: { count, step: [0.2, 0] }, mass: {}, collider: { radius: 0.1 } }],
  });
  const failureOf = (action) => { try { action(); } catch (error) { return error.message; } };
`;

/** What a program returns, by way of JSON. */
function resultOf(flags, program) {
  const script = `${PRELUDE} console.log(JSON.stringify((() => { ${program} })()));`;
  return JSON.parse(
    execFileSync(process.execPath, [...flags, "--input-type=module", "--eval", script], { encoding: "utf8" }),
  );
}

test("a world that runs out of memory says so, and fails alone", () => {
  const { message, hashes } = resultOf(
    ["--wasm-max-mem-pages=128"],
    `const earlier = balls(3);
     earlier.step(5);
     const message = failureOf(() => balls(40000).step(2));
     const later = balls(3);
     earlier.step(5);
     later.step(10);
     return { message, hashes: [earlier.hash(), later.hash()] };`,
  );
  expect(message).toMatch(/ran out of memory/);
  expect(hashes[0]).toBe(hashes[1]);
});

test.each([
  ["is missing", "delete globalThis.WebAssembly;"],
  [
    "may not be compiled",
    `WebAssembly.Module = class { constructor() { throw new WebAssembly.CompileError("Refused"); } };`,
  ],
])("where WebAssembly %s, creating a simulation says so", (_, setUp) => {
  expect(resultOf([], `${setUp} return failureOf(() => balls(3)) ?? "no error";`)).toMatch(/needs WebAssembly/);
});
