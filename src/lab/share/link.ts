// A share link's fragment: "#scene=VERSION.LENGTH.DATA". Browsers never send a fragment to a server.
import { MAX_BYTES } from "../../scene/limits.ts";
import { fromBase64Url, toBase64Url } from "./base64.ts";

const PREFIX = "#scene=";
const VERSION = 1;
/** Firefox opens no address over 1 MiB. */
const MAX_LINK_CHARACTERS = 1_000_000;
/** Deflate expands at most about 1,000 times, so a piece this small cannot overshoot the limit by much. */
const PIECE = 1024;

const ASK_AGAIN = "Ask for it again, or for the scene as a file.";
const count = (number: number) => number.toLocaleString("en-US");

export class LinkError extends Error {
  override readonly name = "LinkError";
}

/** The fragment that holds a scene, its `code` included. */
export async function writeLink(scene: object): Promise<string> {
  const text = new Blob([JSON.stringify(scene)]);
  if (text.size > MAX_BYTES) throw new LinkError("This scene is over 64 MB, which is too large for a link.");
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const data = toBase64Url(new Uint8Array(packed));
  if (data.length > MAX_LINK_CHARACTERS) {
    throw new LinkError(
      `This scene is too large for a link: it needs ${count(data.length)} characters, and the limit is ` +
        `${count(MAX_LINK_CHARACTERS)}. Save it as a file and send that.`,
    );
  }
  return `${PREFIX}${VERSION}.${data.length}.${data}`;
}

/** The scene file in a link or its fragment, as bytes that are still to be checked. */
export async function readLink(link: string): Promise<Uint8Array> {
  if (!link.includes(PREFIX)) throw new LinkError("This link holds no scene.");
  return unpack(fromBase64Url(dataOf(link.slice(link.indexOf(PREFIX) + PREFIX.length))));
}

function dataOf(body: string): string {
  const version = Number(/^\d{1,9}(?=\.)/.exec(body)?.[0]);
  if (version > VERSION) {
    throw new LinkError(`This link is version ${version}, from a newer Carom. This one reads version ${VERSION}.`);
  }
  const header = /^1\.(\d{1,15})\./.exec(body);
  if (!header) throw new LinkError(`This link is cut off or damaged at its start. ${ASK_AGAIN}`);
  const length = Number(header[1]);
  if (length > MAX_LINK_CHARACTERS) {
    throw new LinkError(
      `This link is too large: ${count(length)} characters, and the limit is ${count(MAX_LINK_CHARACTERS)}.`,
    );
  }
  // Mail programs wrap long lines, and a link at the end of a sentence takes the full stop with it.
  const data = body
    .slice(header[0].length)
    .replace(/\s|%20|%0[AD]/gi, "")
    .slice(0, length);
  if (data.length < length) {
    throw new LinkError(
      `This link is cut off: it has ${count(data.length)} of its ${count(length)} characters. ${ASK_AGAIN}`,
    );
  }
  if (/[^\w-]/.test(data) || length % 4 === 1) throw damaged();
  return data;
}

const damaged = () => new LinkError(`This link is damaged: some of its characters have changed. ${ASK_AGAIN}`);

async function unpack(packed: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (offset < packed.length) stream.enqueue(packed.subarray(offset, offset + PIECE));
      else stream.close();
      offset += PIECE;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const { done, value } = await reader.read().catch(() => Promise.reject(damaged()));
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  reader.cancel().catch(() => {});
  throw new LinkError("This link is too large: it unpacks to over 64 MB, which is the limit.");
}
