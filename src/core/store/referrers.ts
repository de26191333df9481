// Who names whom in one column, so that removing an entity costs what refers to it. It catches up when asked.
import type { Table } from "./table.ts";

const NOBODY: readonly number[] = [];

export class Referrers {
  readonly #table: Table;
  readonly #slot: number;
  readonly #byName = new Map<string, number[]>();
  /** The column as it was at `version`. */
  readonly #indexed: (string | null)[] = [];
  #version = -1;

  constructor(table: Table, slot: number) {
    this.#table = table;
    this.#slot = slot;
  }

  /** The entities whose field holds this name, ascending. */
  of(name: string): readonly number[] {
    if (this.#version !== this.#table.written.version) this.#catchUp();
    return this.#byName.get(name)?.toSorted((a, b) => a - b) ?? NOBODY;
  }

  #catchUp(): void {
    const { written, arrays } = this.#table;
    const { length } = arrays[this.#slot];
    while (this.#indexed.length < length) this.#indexed.push(null);
    const rows = written.since(this.#version);
    if (rows) for (const entity of rows) this.#index(entity);
    else for (let entity = 0; entity < length; entity++) this.#index(entity);
    this.#version = written.version;
  }

  #index(entity: number): void {
    const table = this.#table;
    const byName = this.#byName;
    const before = this.#indexed[entity];
    const name = table.has(entity) ? (table.arrays[this.#slot][entity] as string | null) : null;
    if (name === before) return;
    this.#indexed[entity] = name;
    if (before !== null) {
      const holders = byName.get(before) as number[];
      holders[holders.indexOf(entity)] = holders[holders.length - 1];
      holders.pop();
      if (holders.length === 0) byName.delete(before);
    }
    if (name === null) return;
    const holders = byName.get(name);
    if (holders) holders.push(entity);
    else byName.set(name, [entity]);
  }
}
