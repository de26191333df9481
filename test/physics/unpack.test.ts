import fc from "fast-check";
import { expect, test } from "vitest";
import { joinStreams, splitStreams } from "../../physics/streams.ts";

test("any bytes come back whole from the kernel's packing", () => {
  const opcodes = fc.constantFrom(0, 2, 11, 11, 12, 0xfc, 32, 33, 34, 0x2b, 0x41, 0x44, 87, 127, 128, 0xfd, 255);
  const bytes = fc.array(fc.oneof(opcodes, fc.nat(255)), { maxLength: 200, size: "max" });
  const comesBack = (given) => {
    expect([...joinStreams(splitStreams(Uint8Array.from(given)))]).toEqual(given);
  };
  fc.assert(fc.property(bytes, comesBack), { seed: 1, numRuns: 500 });
  const startOfCode = [0, 97, 115, 109, 1, 0, 0, 0, 10, 0, 3];
  fc.assert(
    fc.property(bytes, (code) => comesBack([...startOfCode, ...code])),
    { seed: 1, numRuns: 500 },
  );
});
