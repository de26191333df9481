import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LinkError, readLink, writeLink } from "../../src/lab/share/link.ts";
import { MAX_BYTES } from "../../src/scene/limits.ts";

const scene = {
  version: 1,
  name: "Ünïcode <b>名前</b> 🎱",
  entities: Array.from({ length: 20 }, (_, i) => ({ name: `ball ${i}`, position: { x: i / 7, y: 1e-9 * i } })),
  code: { "mine.ts": 'export default { name: "mine" };\n' },
};
const read = async (link) => JSON.parse(new TextDecoder().decode(await readLink(link)));
const linkOf = (bytes) => {
  const data = deflateSync(bytes).toString("base64url");
  return `#scene=1.${data.length}.${data}`;
};
const noise = (length) => Buffer.from(fc.sample(fc.nat(255), { seed: 1, numRuns: length, unbiased: true }));

describe("a link", () => {
  test("gives back any scene exactly", async () => {
    const same = async (value) => {
      expect(await read(await writeLink({ value }))).toEqual(JSON.parse(JSON.stringify({ value })));
    };
    await same(scene);
    await fc.assert(fc.asyncProperty(fc.jsonValue(), same), { seed: 1, numRuns: 50 });
  });

  test("needs no escaping in an address", async () => {
    const fragment = await writeLink(scene);
    expect(new URL(`https://example.org/carom/${fragment}`).hash).toBe(fragment);
  });

  test("survives line wrapping and the punctuation of a sentence", async () => {
    const link = await writeLink(scene);
    expect(await read(`https://example.org/?a=1${link}).`)).toEqual(scene);
    expect(await read(link.replace(/.{72}/g, "$&\r\n"))).toEqual(scene);
    expect(await read(link.replace(/.{72}/g, "$&%20"))).toEqual(scene);
  });

  test("cut off anywhere, says so", async () => {
    const link = await writeLink(scene);
    for (let end = "#scene=".length; end < link.length; end++) {
      await expect(readLink(link.slice(0, end))).rejects.toThrow(/cut off/);
    }
    await expect(readLink("#scene=1.2400.eJyr")).rejects.toThrow("it has 4 of its 2,400 characters");
  });

  test("from a newer version, says so", async () => {
    await expect(readLink("#scene=2.anything")).rejects.toThrow(/version 2, from a newer Carom/);
  });

  test("is refused when it would be too long to open", async () => {
    // Deflate looks back 32 kB, so a longer block repeats without getting shorter.
    const text = noise(40_000).toString("base64").repeat(20);
    await expect(writeLink({ text })).rejects.toThrow(/too large for a link.*Save it as a file/);
    await expect(readLink("#scene=1.1000001.AAAA")).rejects.toThrow(/too large: 1,000,001 characters/);
  });

  test("unpacks to 64 MB and not a byte more", async () => {
    expect((await readLink(linkOf(Buffer.alloc(MAX_BYTES)))).length).toBe(MAX_BYTES);
    await expect(readLink(linkOf(Buffer.alloc(MAX_BYTES + 1)))).rejects.toThrow(/over 64 MB/);
  }, 30_000);

  test("stops unpacking at the limit, before it could see a damaged end", async () => {
    const link = linkOf(Buffer.alloc(2 * MAX_BYTES));
    await expect(readLink(`${link.slice(0, -8)}AAAAAAAA`)).rejects.toThrow(/over 64 MB/);
  }, 30_000);

  test("mutated at random, gives the same scene or our own error", async () => {
    const link = await writeLink(scene);
    const splice = fc.tuple(fc.nat(link.length), fc.nat(3), fc.stringMatching(/^[\w.%#= é-]{0,3}$/));
    const property = fc.asyncProperty(fc.array(splice, { minLength: 1, maxLength: 3 }), async (splices) => {
      const mutated = splices.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), link);
      const outcome = await read(mutated).catch((error) => error);
      if (!(outcome instanceof LinkError)) expect(outcome).toEqual(scene);
    });
    await fc.assert(property, { seed: 2, numRuns: 500 });
  });
});
