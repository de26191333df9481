import fc from "fast-check";
import { expect, test } from "vitest";
import { joinLocals } from "../../physics/unpack.ts";
import { splitLocals } from "../../scripts/split-locals.mjs";

test("any bytes come back whole from the kernel's packing", () => {
  const opcodes = fc.constantFrom(0, 32, 33, 34, 0x2b, 0x41, 0x44, 127, 128, 205, 206, 207, 0xfd, 255);
  const bytes = fc.array(fc.oneof(opcodes, fc.nat(255)), { maxLength: 200, size: "max" });
  const comesBack = (given) => {
    expect([...joinLocals(...splitLocals(Uint8Array.from(given)))]).toEqual(given);
  };
  fc.assert(fc.property(bytes, comesBack), { seed: 1, numRuns: 500 });
});
