// Undoes the packing of scripts/build-kernel.mjs.
import { decompress } from "fzstd";
import { binary, locals } from "./generated/binary.ts";

const LOCAL_GET = 32;
/** This byte and the next two, which code hardly has, stand for local.get, local.set and local.tee. */
const STAND_IN = 205;
/** The rank of such a byte that stands for itself. */
const LITERAL = 255;

/** Each stand-in has a rank, which says how recently its local was used: move-to-front coding. */
export function joinLocals(rest: Uint8Array, ranks: Uint8Array): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(rest.length + ranks.length);
  const recent = Uint8Array.from({ length: LITERAL }, (_, index) => index);
  let length = 0;
  for (let at = 0, taken = 0; at < rest.length; at++) {
    const access = rest[at] - STAND_IN;
    let rank = access >= 0 && access < 3 ? ranks[taken++] : LITERAL;
    if (rank === LITERAL) joined[length++] = rest[at];
    else {
      const local = recent[rank];
      for (; rank > 0; rank--) recent[rank] = recent[rank - 1];
      joined[length++] = LOCAL_GET + access;
      joined[length++] = recent[0] = local;
    }
  }
  return joined.subarray(0, length);
}

const bytesOf = (base64: string): Uint8Array =>
  decompress(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));

/** The kernel's WebAssembly. */
export const unpackKernel = (): Uint8Array<ArrayBuffer> => joinLocals(bytesOf(binary), bytesOf(locals));
