// The entities that have some components, ascending. bitECS's own queries are ordered by history, and it updates every
// one of them at every change. These are read from its membership bits, and only when asked for.
import type { Table } from "./table.ts";

/** The entities whose components changed lately. */
export class ChangeLog {
  readonly entities: number[] = [];
  /** How many earlier changes have been forgotten. */
  forgotten = 0;

  /** No query has looked since the last change. */
  private unread = false;

  add(entity: number): void {
    if (this.unread && this.entities[this.entities.length - 1] === entity) return;
    // Beyond this, looking at every entity is as quick as looking at the changes.
    if (this.entities.length === 2048) this.forgotten += this.entities.splice(0, 1024).length;
    this.entities.push(entity);
    this.unread = true;
  }

  /** As if there had been too many changes to keep. */
  forget(): void {
    this.forgotten = this.mark() + 1;
    this.entities.length = 0;
  }

  /** The count of all changes so far. */
  mark(): number {
    this.unread = false;
    return this.forgotten + this.entities.length;
  }
}

const NONE = new Int32Array(0);

export class Query {
  /** Queries with one more component, so that finding a query allocates nothing. */
  readonly narrower = new Map<Table, Query>();
  readonly tables: readonly Table[];
  private result = NONE;
  /** By entity: 1 if it is in the result. */
  private included = new Uint8Array(0);
  private membership = -1;
  private mark = 0;

  constructor(tables: readonly Table[]) {
    this.tables = tables;
  }

  /** A result that has been handed out never changes. */
  entities(log: ChangeLog, serials: Float64Array, extent: number): Int32Array {
    let membership = 0;
    for (const table of this.tables) {
      if (table.count === 0) return NONE;
      membership += table.membership;
    }
    if (membership !== this.membership && this.isOutdated(log)) this.rebuild(serials, extent);
    this.membership = membership;
    this.mark = log.mark();
    return this.result;
  }

  private matches(entity: number): boolean {
    for (const table of this.tables) if (!table.has(entity)) return false;
    return true;
  }

  private isOutdated({ entities, forgotten }: ChangeLog): boolean {
    if (this.mark < forgotten) return true;
    for (let i = this.mark - forgotten; i < entities.length; i++) {
      if (this.matches(entities[i]) !== (this.included[entities[i]] === 1)) return true;
    }
    return false;
  }

  private rebuild(serials: Float64Array, extent: number): void {
    const included = new Uint8Array(extent);
    for (let entity = 0; entity < extent; entity++) if (serials[entity] !== 0) included[entity] = 1;
    for (const { masks, bit } of this.tables) {
      for (let entity = 0; entity < extent; entity++) if ((masks[entity + 1] & bit) === 0) included[entity] = 0;
    }
    const found = new Int32Array(Math.min(...this.tables.map((table) => table.count)));
    let count = 0;
    for (let entity = 0; entity < extent; entity++) if (included[entity]) found[count++] = entity;
    this.result = found.subarray(0, count);
    this.included = included;
  }
}
