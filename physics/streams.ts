// WebAssembly compresses better as several streams, each with one kind of byte. The build splits the kernel, and unpack.ts joins it.

/** Reads and writes are those of locals, each given by how recently its function used it: move-to-front coding. */
const [CODE, SECTIONS, SIZES, LOCALS, ALIGNMENTS, CONSTANTS, SHUFFLES, SUFFIXES, OFFSETS, READS, WRITES] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];
const CODE_SECTION = 10;
/** The opcodes of blocks, branches, calls, globals, memory and integers. */
const HAVE_NUMBER = [0x02, 0x03, 0x04, 0x0c, 0x0d, 0x10, 0x23, 0x24, 0x3f, 0x40, 0x41, 0x42];

/**
 * Tells `next` the stream and the place of each byte in turn, and the locals by how recently they were used. That returns the byte.
 * A function's size follows from its blocks, so it is cancelled by an exclusive or, or restored. An instruction that is misread
 * costs only size.
 */
function walk(module: Uint8Array, next: (stream: number, at: number, recent: Uint8Array) => number): void {
  const all = Uint8Array.from({ length: 256 }, (_, index) => index);
  const recent = all.slice();
  let at = 0;
  const take = (stream: number): number => (at < module.length ? next(stream, at++, recent) : 0);
  function takeNumber(stream: number, rest = stream): number {
    const byte = take(stream);
    return byte < 128 ? byte : byte + 128 * (takeNumber(rest) - 1);
  }
  function takeAddress(): void {
    take(ALIGNMENTS);
    takeNumber(CODE, OFFSETS);
  }
  function takeBytes(bytes: number, stream: number): void {
    for (; bytes > 0 && at < module.length; bytes--) take(stream);
  }
  /** Returns the opcode. */
  function takeInstruction(): number {
    const opcode = take(CODE);
    if (opcode >= 0x20 && opcode <= 0x22) take(opcode === 0x20 ? READS : WRITES);
    else if (opcode >= 0x28 && opcode <= 0x3e) takeAddress();
    else if (opcode === 0x43 || opcode === 0x44) takeBytes(4 * (opcode - 0x42), CONSTANTS);
    else if (opcode === 0x0e) takeBytes(take(CODE) + 1, CODE);
    // Of these, memory.copy (10) names two memories and memory.fill (11) one.
    else if (opcode === 0xfc) takeBytes(take(CODE) > 9 ? 12 - module[at - 1] : 0, CODE);
    else if (opcode === 0xfd) {
      const vector = take(CODE);
      if (vector < 12 || (vector >= 84 && vector <= 93)) takeAddress();
      else if (vector < 14) takeBytes(16, vector === 12 ? CONSTANTS : SHUFFLES);
      // The rest of a long opcode, or a lane.
      if (vector >= 128) take(SUFFIXES);
      else if ((vector >= 21 && vector <= 34) || (vector >= 84 && vector <= 91)) take(CODE);
    } else if (HAVE_NUMBER.includes(opcode)) takeNumber(CODE);
    return opcode;
  }
  function takeFunction(): void {
    let sizeAt = at;
    takeNumber(SIZES);
    const start = at;
    recent.set(all);
    takeBytes(2 * take(LOCALS), LOCALS);
    for (let depth = 1; depth > 0 && at < module.length; ) {
      const opcode = takeInstruction();
      if (opcode >= 0x02 && opcode <= 0x04) depth++;
      if (opcode === 0x0b) depth--;
    }
    for (let size = at - start; sizeAt < start; size >>= 7) module[sizeAt++] ^= size & 127;
  }
  // The magic number and the version.
  takeBytes(8, SECTIONS);
  while (at < module.length) {
    const [section, size] = [take(SECTIONS), takeNumber(SECTIONS)];
    if (section !== CODE_SECTION) takeBytes(size, SECTIONS);
    else for (let count = takeNumber(SECTIONS); count > 0 && at < module.length; count--) takeFunction();
  }
}

function moveToFront(recent: Uint8Array, rank: number): number {
  const local = recent[rank];
  for (; rank > 0; rank--) recent[rank] = recent[rank - 1];
  recent[0] = local;
  return local;
}

export function splitStreams(binary: Uint8Array): Uint8Array[] {
  const module = Uint8Array.from(binary);
  walk(module, (_, at) => module[at]);
  const streams = Array.from({ length: WRITES + 1 }, (): number[] => []);
  walk(module, (stream, at, recent) => {
    const rank = stream >= READS ? recent.indexOf(module[at]) : 0;
    streams[stream].push(stream >= READS ? rank : module[at]);
    moveToFront(recent, rank);
    return module[at];
  });
  return streams.map((bytes) => Uint8Array.from(bytes));
}

export function joinStreams(streams: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const module = new Uint8Array(streams.reduce((sum, { length }) => sum + length, 0));
  const taken = streams.map(() => 0);
  walk(module, (stream, at, recent) => {
    const byte = streams[stream][taken[stream]++];
    module[at] = stream >= READS ? moveToFront(recent, byte) : byte;
    return module[at];
  });
  return module;
}
