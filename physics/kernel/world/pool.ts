// A list whose records keep their indices, and whose gaps are used again.
import { note } from "./changes.ts";
import { LIST, List, Numbers } from "./list.ts";

@unmanaged
export class Pool<T> extends List<T> {
  @inline get vacant(): Numbers<i32> {
    return changetype<Numbers<i32>>(changetype<usize>(this) + LIST);
  }
  /** The record is not cleared. */
  allocate(): i32 {
    if (this.vacant.length === 0) {
      this.push();
      return this.length - 1;
    }
    const index = this.vacant.get(--this.vacant.length);
    note(this, index);
    return index;
  }
  free(index: i32): void {
    assert(index >= 0 && index < this.length);
    this.vacant.push(index);
  }
}

/** The bytes of a pool's header, for `memory.data`. */
export const POOL = 2 * LIST;
