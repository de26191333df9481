// Which entity is at each index. A slot is reused, lowest first, so that indices follow from the state alone.
import { PAGE_BITS, PAGE_ROWS, PagedColumns, type Pages, savedCell } from "./pages.ts";
import { RowLog } from "./row-log.ts";

/** bitECS numbers its entities from 1, so slot 0 stays free. */
const FIRST_SLOT = 1;

/** The order of the paged columns. */
const EDITED_AT = 0;
const SERIAL = 1;
const NAME = 2;

export interface SavedSlots {
  readonly extent: number;
  readonly lastSerial: number;
  readonly edits: number;
  readonly pages: Pages;
}

const NONE = new Int32Array(0);

export class Slots {
  /** Every entity's index is below this. */
  extent = FIRST_SLOT;
  /** 0 in a free slot. */
  serials: Float64Array = new Float64Array(0);
  editedAt: Float64Array = new Float64Array(0);
  /** "" in a free slot. */
  names: string[] = [];
  readonly indices = new Map<string, number>();
  #lastSerial = 0;
  readonly #paged = new PagedColumns([0, 0, ""], 0);
  readonly #edited = new RowLog();
  /** By page, so that the search for a free slot can skip full pages. */
  readonly #occupied = [FIRST_SLOT];
  /** No slot below this is free. */
  #firstFree = FIRST_SLOT;

  get edits(): number {
    return this.#edited.version;
  }

  resize(capacity: number): void {
    this.#paged.resize(capacity);
    const { columns } = this.#paged;
    this.editedAt = columns[EDITED_AT] as Float64Array;
    this.serials = columns[SERIAL] as Float64Array;
    this.names = columns[NAME] as string[];
    this.#edited.capacity = capacity;
    while (this.#occupied.length <= capacity >> PAGE_BITS) this.#occupied.push(0);
  }

  /** There must be room for one more. */
  create(name: string): number {
    let page = this.#firstFree >> PAGE_BITS;
    while (this.#occupied[page] === PAGE_ROWS) page++;
    const entity = this.serials.indexOf(0, Math.max(this.#firstFree, page << PAGE_BITS));
    this.#firstFree = entity + 1;
    this.extent = Math.max(this.extent, entity + 1);
    this.serials[entity] = ++this.#lastSerial;
    this.names[entity] = name;
    this.#enter(entity);
    this.touch(entity);
    return entity;
  }

  destroy(entity: number): void {
    this.#leave(entity);
    this.names[entity] = "";
    this.serials[entity] = 0;
    this.touch(entity);
  }

  #enter(entity: number): void {
    this.indices.set(this.names[entity], entity);
    this.#occupied[entity >> PAGE_BITS]++;
  }

  #leave(entity: number): void {
    this.indices.delete(this.names[entity]);
    this.#occupied[entity >> PAGE_BITS]--;
    this.#firstFree = Math.min(this.#firstFree, entity);
  }

  /** Counts an edit. */
  touch(entity: number): void {
    this.#edited.add(entity);
    this.editedAt[entity] = this.edits;
    this.#paged.markRow(entity);
  }

  editedSince(edits: number): Int32Array {
    if (edits >= this.edits) return NONE;
    const { editedAt, extent } = this;
    const recent = this.#edited.since(edits);
    const found: number[] = [];
    if (recent) {
      // Of an entity's several edits, only the last agrees with `editedAt`.
      for (let i = 0; i < recent.length; i++) if (editedAt[recent[i]] === edits + i + 1) found.push(recent[i]);
    } else {
      for (let entity = FIRST_SLOT; entity < extent; entity++) if (editedAt[entity] > edits) found.push(entity);
    }
    return new Int32Array(found).sort();
  }

  save(): SavedSlots {
    return { extent: this.extent, lastSerial: this.#lastSerial, edits: this.edits, pages: this.#paged.save() };
  }

  /** The slots in which a load would put another entity, or none. Two runs may give one serial to different names. */
  replacedBy({ pages }: SavedSlots): number[] {
    const { serials, names } = this;
    const paged = this.#paged;
    const replaced: number[] = [];
    for (const page of paged.stalePages(pages)) {
      if (paged.isAsIn(pages, page, SERIAL) && paged.isAsIn(pages, page, NAME)) continue;
      const end = Math.min(serials.length, (page + 1) << PAGE_BITS);
      for (let entity = page << PAGE_BITS; entity < end; entity++) {
        const serial = savedCell(pages, SERIAL, entity) ?? 0;
        if (serials[entity] !== serial || (serial && names[entity] !== savedCell(pages, NAME, entity)))
          replaced.push(entity);
      }
    }
    return replaced;
  }

  load(saved: SavedSlots, replaced: readonly number[]): void {
    for (const entity of replaced) if (this.serials[entity]) this.#leave(entity);
    this.#paged.load(saved.pages);
    for (const entity of replaced) if (this.serials[entity]) this.#enter(entity);
    this.extent = saved.extent;
    this.#lastSerial = saved.lastSerial;
    this.#edited.forget(saved.edits);
  }
}
