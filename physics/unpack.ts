// Undoes the packing of scripts/build-kernel.mjs.
import { decompress } from "fzstd";
import { binary, locals } from "./generated/binary.ts";

const bytesOf = (base64: string): Uint8Array =>
  decompress(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));

/** The kernel's WebAssembly. The byte after each local.get, local.set and local.tee (32 to 34) was packed apart. */
export function unpackKernel(): Uint8Array<ArrayBuffer> {
  const [rest, indices] = [bytesOf(binary), bytesOf(locals)];
  const joined = new Uint8Array(rest.length + indices.length);
  for (let at = 0, taken = 0; at < rest.length; at++) {
    joined[at + taken] = rest[at];
    if (rest[at] >= 32 && rest[at] <= 34) joined[at + taken + 1] = indices[taken++];
  }
  return joined;
}
