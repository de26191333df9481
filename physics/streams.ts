// WebAssembly compresses better as several streams, each with one kind of byte. The build splits the kernel, and unpack.ts joins it.

/** Reads and writes are those of locals, each given by how recently it was used: move-to-front coding. */
const [CODE, ALIGNMENTS, CONSTANTS, SHUFFLES, SUFFIXES, OFFSETS, READS, WRITES] = [0, 1, 2, 3, 4, 5, 6, 7];
/** The opcodes of blocks, branches, calls, globals and integers. */
const HAVE_NUMBER = [0x02, 0x03, 0x04, 0x0c, 0x0d, 0x10, 0x23, 0x24, 0x41, 0x42];

/**
 * Tells `take` the stream of each byte in turn. That returns the byte, or -1 at the end. What is not code is read as if it were,
 * which costs only size.
 */
function walk(take: (stream: number) => number): void {
  function takeNumber(): void {
    while (take(CODE) >= 128);
  }
  function takeAddress(): void {
    take(ALIGNMENTS);
    for (let stream = CODE; take(stream) >= 128; ) stream = OFFSETS;
  }
  function takeBytes(bytes: number, stream: number): void {
    for (let byte = 0; byte < bytes; byte++) take(stream);
  }
  for (let opcode = take(CODE); opcode >= 0; opcode = take(CODE)) {
    if (opcode >= 0x20 && opcode <= 0x22) take(opcode === 0x20 ? READS : WRITES);
    else if (opcode >= 0x28 && opcode <= 0x3e) takeAddress();
    else if (opcode === 0x44) takeBytes(8, CONSTANTS);
    else if (opcode === 0xfd) {
      const vector = take(CODE);
      if (vector < 12 || (vector >= 84 && vector <= 93)) takeAddress();
      else if (vector < 14) takeBytes(16, vector === 12 ? CONSTANTS : SHUFFLES);
      // The rest of a long opcode, or a lane.
      if (vector >= 128) take(SUFFIXES);
      else if ((vector >= 21 && vector <= 34) || (vector >= 84 && vector <= 91)) take(CODE);
    } else if (opcode <= 0x42 && HAVE_NUMBER.includes(opcode)) takeNumber();
  }
}

const allLocals = (): Uint8Array => Uint8Array.from({ length: 256 }, (_, index) => index);

function moveToFront(recent: Uint8Array, rank: number): number {
  const local = recent[rank];
  for (; rank > 0; rank--) recent[rank] = recent[rank - 1];
  recent[0] = local;
  return local;
}

export function splitStreams(module: Uint8Array): Uint8Array[] {
  const streams = Array.from({ length: WRITES + 1 }, (): number[] => []);
  const recent = allLocals();
  let at = 0;
  walk((stream) => {
    if (at === module.length) return -1;
    const byte = module[at++];
    const rank = stream >= READS ? recent.indexOf(byte) : 0;
    streams[stream].push(stream >= READS ? rank : byte);
    moveToFront(recent, rank);
    return byte;
  });
  return streams.map((bytes) => Uint8Array.from(bytes));
}

export function joinStreams(streams: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const module = new Uint8Array(streams.reduce((sum, { length }) => sum + length, 0));
  const taken = streams.map(() => 0);
  const recent = allLocals();
  let at = 0;
  walk((stream) => {
    if (at === module.length) return -1;
    const byte = streams[stream][taken[stream]++];
    module[at] = stream >= READS ? moveToFront(recent, byte) : byte;
    return module[at++];
  });
  return module;
}
