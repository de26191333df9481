// WebAssembly repeats far more without the indices of its locals, so they are compressed apart. physics/unpack.ts joins
// the two again, and describes them.

const [LOCAL_GET, STAND_IN, LITERAL, LOCALS] = [32, 205, 255, 128];

/** How many bytes from here are an instruction whose operand could pass for a local.get. A miss costs only size. */
function lengthToSkip(binary, at) {
  const [opcode, next] = [binary[at], binary[at + 1]];
  const throughNumber = (start) => (binary[start] >= 128 ? throughNumber(start + 1) : start + 1 - at);
  const [isLoadOrStore, isVector] = [opcode >= 0x28 && opcode <= 0x3e, opcode === 0xfd];
  const hasNumber = [0x0c, 0x0d, 0x10, 0x23, 0x24, 0x41, 0x42].includes(opcode);
  if (isLoadOrStore && next === 0) return throughNumber(at + 2);
  if (isVector && (next <= 11 || (next >= 84 && next <= 93))) return throughNumber(at + 3);
  if (isVector && (next === 12 || next === 13)) return 18;
  if (isVector && next >= 21 && next <= 34) return 3;
  if (isVector || hasNumber) return throughNumber(at + 1);
  if (opcode >= 2 && opcode <= 4) return 2;
  return opcode === 0x44 ? 9 : opcode === 0x43 ? 5 : 1;
}

export function splitLocals(binary) {
  const [rest, ranks] = [[], []];
  const recent = Array.from({ length: LOCALS }, (_, index) => index);
  for (let at = 0; at < binary.length; ) {
    const access = binary[at] - LOCAL_GET;
    if (access >= 0 && access < 3 && binary[at + 1] < LOCALS) {
      const rank = recent.indexOf(binary[at + 1]);
      recent.unshift(...recent.splice(rank, 1));
      rest.push(STAND_IN + access);
      ranks.push(rank);
      at += 2;
      continue;
    }
    for (const byte of binary.subarray(at, at + lengthToSkip(binary, at))) {
      rest.push(byte);
      if (byte >= STAND_IN && byte < STAND_IN + 3) ranks.push(LITERAL);
      at++;
    }
  }
  return [Uint8Array.from(rest), Uint8Array.from(ranks)];
}
