/** Spreads every bit of a 32-bit integer over all the others. */
export function scramble(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return mixed ^ (mixed >>> 15);
}

const TWO_TO_32 = 0x100000000;

/** A scrambled counter. Stored scenes draw their patterns from it, so its numbers must never change. */
export class Random {
  state: number;

  /** Streams of one seed are unrelated. */
  constructor(seed: number, stream: number) {
    this.state = scramble(scramble(seed | 0) + scramble(Math.floor(seed / TWO_TO_32) ^ scramble(stream)));
  }

  /** From 0 up to 1. */
  next(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return (scramble(this.state) >>> 0) / TWO_TO_32;
  }
}
