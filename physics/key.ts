const bits = new Float64Array(1);
const halves = new Int32Array(bits.buffer);

/** A hash of numbers and text, to tell a change from a repeat. */
export class Key {
  #low = 1;
  #high = 2;

  add(value: number): this {
    bits[0] = value;
    this.#low = (Math.imul(this.#low ^ halves[0] ^ (this.#high >>> 15), 0x9e3779b1) + halves[1]) | 0;
    this.#high = (Math.imul(this.#high ^ halves[1] ^ (this.#low >>> 13), 0x85ebca6b) + this.#low) | 0;
    return this;
  }

  addText(text: string): this {
    for (let i = 0; i < text.length; i++) this.add(text.charCodeAt(i));
    return this;
  }

  /** A whole number above 0. */
  get value(): number {
    return 1 + (this.#low >>> 0) + (this.#high >>> 12) * 0x100000000;
  }
}
