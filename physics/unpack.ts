// Undoes the packing of scripts/build-kernel.mjs.
import { decompress } from "fzstd";
import { streams } from "./generated/binary.ts";
import { joinStreams } from "./streams.ts";

const bytesOf = (base64: string): Uint8Array =>
  decompress(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));

/** The kernel's WebAssembly. */
export const unpackKernel = (): Uint8Array<ArrayBuffer> => joinStreams(streams.map(bytesOf));
