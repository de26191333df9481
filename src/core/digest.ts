// A 64-bit hash of numbers, text and plain data. It guards against accidents, not attacks.
import { scramble } from "../scene/random.ts";

const bits = new DataView(new ArrayBuffer(8));

export class Digest {
  #high = 0x243f6a88;
  #low = 0x13198a2e;
  readonly #open = new Set<object>();

  word(word: number): void {
    this.#high = scramble(this.#high ^ word);
    this.#low = (Math.imul(this.#low ^ word, 0x01000193) + this.#high) | 0;
  }

  /** Engines differ in the bits of a NaN, and files cannot tell -0 from 0. */
  number(value: number): void {
    bits.setFloat64(0, value + 0);
    this.word(Number.isNaN(value) ? -1 : bits.getInt32(0));
    this.word(Number.isNaN(value) ? -1 : bits.getInt32(4));
  }

  text(text: string): void {
    this.word(text.length);
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
  }

  value(value: unknown): void {
    this.word((typeof value).charCodeAt(0));
    if (typeof value === "number") this.number(value);
    else if (typeof value !== "object" || value === null) this.text(String(value));
    else if (!this.#open.has(value)) {
      this.#open.add(value);
      for (const item of Symbol.iterator in value ? (value as Iterable<unknown>) : Object.entries(value))
        this.value(item);
      this.word(-2);
      this.#open.delete(value);
    }
  }

  toString(): string {
    return [this.#high, scramble(this.#low)].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }
}
