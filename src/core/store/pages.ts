// Columns that are saved in pages of rows. A save copies the pages written since the last one and shares the rest, and a
// load writes only the pages that differ, so that both cost what changed.
import type { Cell } from "../../scene/codec.ts";

export type Column = Float64Array | Cell[];

export const PAGE_BITS = 8;
export const PAGE_ROWS = 1 << PAGE_BITS;

/** One column's cells in a page, or the one cell that they all are. */
type Run = Column | { readonly all: Cell };

/** Never changed once made. Rows from `length` on are blank. */
interface Page {
  readonly length: number;
  readonly runs: readonly Run[];
}

/** A page with no row in use is null, or missing at the end. */
export type Pages = readonly (Page | null)[];

export function savedCell(pages: Pages, column: number, row: number): Cell {
  const page = pages[row >> PAGE_BITS];
  const place = row & (PAGE_ROWS - 1);
  if (!page || place >= page.length) return undefined;
  const run = page.runs[column];
  return "all" in run ? run.all : run[place];
}

/** Allocating a buffer costs several times what filling a run does. A slab is small, as one run that lasts keeps all of it. */
const SLAB_CELLS = 8 * PAGE_ROWS;
let slab = new Float64Array(0);
let slabUsed = 0;

function copyNumbers(column: Float64Array, first: number, length: number): Float64Array {
  if (slabUsed + length > slab.length) {
    slab = new Float64Array(SLAB_CELLS);
    slabUsed = 0;
  }
  const run = slab.subarray(slabUsed, slabUsed + length);
  run.set(column.subarray(first, first + length));
  slabUsed += length;
  return run;
}

// Numbers and other cells have a function each, so that its loops see one kind of array.
function saveNumbers(column: Float64Array, first: number, length: number, old: Run | undefined): Run {
  let i = 0;
  if (old instanceof Float64Array) {
    while (i < length && Object.is(column[first + i], old[i])) i++;
    if (i === length) return old;
  }
  const all = column[first];
  for (i = 1; i < length; i++) if (!Object.is(column[first + i], all)) return copyNumbers(column, first, length);
  return old && "all" in old && Object.is(old.all, all) ? old : { all };
}

function saveCells(column: Cell[], first: number, length: number, old: Run | undefined): Run {
  let i = 0;
  if (Array.isArray(old)) {
    while (i < length && column[first + i] === old[i]) i++;
    if (i === length) return old;
  }
  const all = column[first];
  for (i = 1; i < length; i++) if (column[first + i] !== all) return column.slice(first, first + length);
  return old && "all" in old && old.all === all ? old : { all };
}

function loadRun(column: Column, run: Run, first: number, length: number): void {
  if ("all" in run) column.fill(run.all as number, first, first + length);
  else if (Array.isArray(column)) for (let i = 0; i < length; i++) column[first + i] = run[i];
  else column.set(run as Float64Array, first);
}

const CLEAN = 0;
/** Only columns from `firstValue` on were written. */
const VALUES = 1;
const EVERYTHING = 2;

export class PagedColumns {
  /** Empty until `resize`. The first is 0 in a row that is not in use. */
  columns: Column[] = [];
  readonly #blanks: readonly Cell[];
  readonly #firstValue: number;
  /** What the columns hold, apart from the dirty pages. */
  #saved: Pages = [];
  #dirt = new Uint8Array(0);
  readonly #dirtyPages: number[] = [];
  #allValuesDirty = false;

  /** A column whose blank is 0 holds numbers. Only `markRow` reports writes to those before `firstValue`. */
  constructor(blanks: readonly Cell[], firstValue: number) {
    this.#blanks = blanks;
    this.#firstValue = firstValue;
  }

  resize(capacity: number): void {
    this.columns = this.#blanks.map((blank, place) => {
      const old = this.columns[place] ?? [];
      if (blank !== 0) return (old as Cell[]).concat(new Array(capacity - old.length).fill(blank));
      const column = new Float64Array(capacity);
      column.set(old as Float64Array);
      return column;
    });
    const dirt = new Uint8Array(Math.ceil(capacity / PAGE_ROWS));
    dirt.set(this.#dirt);
    this.#dirt = dirt;
  }

  markRow(row: number): void {
    const page = row >> PAGE_BITS;
    if (this.#dirt[page] === CLEAN) this.#dirtyPages.push(page);
    this.#dirt[page] = EVERYTHING;
  }

  markValues(rows: ArrayLike<number>, count: number): void {
    if (this.#allValuesDirty) return;
    for (let i = 0; i < count; i++) this.#markPageValues(rows[i] >> PAGE_BITS);
  }

  markAllValues(): void {
    this.#allValuesDirty = true;
  }

  #markPageValues(page: number): void {
    if (this.#dirt[page] !== CLEAN) return;
    this.#dirt[page] = VALUES;
    this.#dirtyPages.push(page);
  }

  #listDirtyPages(): readonly number[] {
    if (this.#allValuesDirty) for (let page = 0; page < this.#dirt.length; page++) this.#markPageValues(page);
    this.#allValuesDirty = false;
    return this.#dirtyPages;
  }

  #settleOn(saved: Pages): void {
    for (const page of this.#dirtyPages) this.#dirt[page] = CLEAN;
    this.#dirtyPages.length = 0;
    this.#saved = saved;
  }

  /** Returns the very list that it returned before if nothing has changed. */
  save(): Pages {
    let pages: (Page | null)[] | undefined;
    for (const index of this.#listDirtyPages()) {
      const old = this.#saved[index] ?? null;
      const page = this.#savePage(index, old);
      if (page === old) continue;
      pages ??= this.#saved.slice();
      while (pages.length < index) pages.push(null);
      pages[index] = page;
    }
    while (pages?.at(-1) === null) pages.pop();
    this.#settleOn(pages ?? this.#saved);
    return this.#saved;
  }

  #savePage(index: number, old: Page | null): Page | null {
    const { columns } = this;
    const first = index << PAGE_BITS;
    const onlyValues = this.#dirt[index] === VALUES;
    let length = onlyValues ? (old?.length ?? 0) : Math.min(PAGE_ROWS, columns[0].length - first);
    while (length > 0 && columns[0][first + length - 1] === 0) length--;
    if (length === 0) return null;
    const before = old?.length === length ? old.runs : undefined;
    let runs: Run[] | undefined;
    for (let place = before && onlyValues ? this.#firstValue : 0; place < columns.length; place++) {
      const column = columns[place];
      const run = Array.isArray(column)
        ? saveCells(column, first, length, before?.[place])
        : saveNumbers(column, first, length, before?.[place]);
      if (run === before?.[place]) continue;
      runs ??= before?.slice() ?? [];
      runs[place] = run;
    }
    return runs ? { length, runs } : old;
  }

  /** The pages that may differ from those given. */
  stalePages(pages: Pages): number[] {
    const saved = this.#saved;
    const dirt = this.#dirt;
    const stale = this.#listDirtyPages().slice();
    const count = pages === saved ? 0 : Math.max(pages.length, saved.length);
    for (let page = 0; page < count; page++) {
      if ((pages[page] ?? null) !== (saved[page] ?? null) && dirt[page] === CLEAN) stale.push(page);
    }
    return stale;
  }

  /** Whether one column of a page is known to be as in those given. */
  isAsIn(pages: Pages, index: number, place: number): boolean {
    const [page, old, dirt] = [pages[index], this.#saved[index], this.#dirt[index]];
    if (dirt === EVERYTHING || (dirt === VALUES && place >= this.#firstValue)) return false;
    return page?.length === old?.length && page?.runs[place] === old?.runs[place];
  }

  /** The columns must be long enough. Returns the pages that it wrote. */
  load(pages: Pages): readonly number[] {
    const stale = this.stalePages(pages);
    for (const index of stale) {
      const page = pages[index];
      const first = index << PAGE_BITS;
      const length = page?.length ?? 0;
      for (let place = 0; place < this.columns.length; place++) {
        if (this.isAsIn(pages, index, place)) continue;
        const column = this.columns[place];
        if (page) loadRun(column, page.runs[place], first, length);
        if (length < PAGE_ROWS) column.fill(this.#blanks[place] as number, first + length, first + PAGE_ROWS);
      }
    }
    this.#settleOn(pages);
    return stale;
  }
}
