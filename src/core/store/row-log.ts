// The rows that changed lately, so that whatever is derived from them can catch up at the cost of the changes.

const NO_ROWS = new Int32Array(0);
const MIN_LENGTH = 256;

export class RowLog {
  /** Rises by one for each row added, and at each `forget`. */
  version = 0;
  /** About how many rows there are. Past that many changes, looking at every row is as quick. */
  capacity = 0;
  /** Empty until someone asks, so that an unread log costs nothing. */
  #rows = NO_ROWS;
  #length = 0;

  add(row: number): void {
    this.version++;
    if (this.#makeRoom(1)) this.#rows[this.#length++] = row;
  }

  addAll(rows: ArrayLike<number>, count: number): void {
    this.version += count;
    if (!this.#makeRoom(count)) return;
    for (let i = 0; i < count; i++) this.#rows[this.#length + i] = rows[i];
    this.#length += count;
  }

  addRange(first: number, end: number): void {
    this.version += end - first;
    if (this.#makeRoom(end - first)) for (let row = first; row < end; row++) this.#rows[this.#length++] = row;
  }

  /** Any row may have changed. */
  forget(version = this.version + 1): void {
    this.version = version;
    this.#length = 0;
  }

  /** In order and with repeats, good until the next change. Undefined if the log does not reach back that far. */
  since(version: number): Int32Array | undefined {
    const count = this.version - version;
    if (this.#rows.length < Math.max(MIN_LENGTH, 2 * this.capacity)) {
      const rows = new Int32Array(Math.max(MIN_LENGTH, 2 * this.capacity));
      rows.set(this.#rows);
      this.#rows = rows;
    }
    if (count === 0) return NO_ROWS;
    return count > 0 && count <= this.#length ? this.#rows.subarray(this.#length - count, this.#length) : undefined;
  }

  /** Drops the older rows of a full log. */
  #makeRoom(count: number): boolean {
    const rows = this.#rows;
    const length = this.#length;
    if (length + count <= rows.length) return true;
    this.#length = Math.max(0, Math.min(length, (rows.length >> 1) - count));
    if (this.#length > 0) rows.copyWithin(0, length - this.#length, length);
    return count <= rows.length;
  }
}
