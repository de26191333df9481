// Keys, choices and preset names match in any letter case, and a miss gets a suggestion.
import { expected, Fault, show } from "./fault.ts";

export const fold = (name: string): string => name.trim().toLowerCase();

/** Insertions, deletions, changes and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const change = swapped ? rows[i - 2][j - 2] + 1 : rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      rows[i][j] = Math.min(change, rows[i - 1][j] + 1, rows[i][j - 1] + 1);
    }
  }
  return rows[a.length][b.length];
}

/** Bounds the time that an error takes in a huge scene. */
const MAX_COMPARED = 2000;

/** ` Did you mean "x"?`, or nothing when no name is close. */
export function suggestion(wrong: string, names: Iterable<string>): string {
  const typed = fold(wrong.slice(0, 60));
  let best = "";
  let least = Math.min(3, Math.floor((typed.length + 1) / 3)) + 1;
  let compared = 0;
  for (const name of names) {
    if (++compared > MAX_COMPARED) break;
    const known = fold(name.slice(0, 60));
    const isPart = Math.min(known.length, typed.length) > 3 && (known.includes(typed) || typed.includes(known));
    const distance = Math.min(editDistance(typed, known), isPart ? 1.5 : Infinity);
    if (distance < least) [best, least] = [name, distance];
  }
  return best && ` Did you mean ${show(best)}?`;
}

export function unknown(what: string, wrong: string, names: readonly string[]): Fault {
  const listed = names.length > 40 ? [...names.slice(0, 40), "..."] : names;
  const choices = names.length ? ` Expected one of: ${listed.join(", ")}.` : " There are none.";
  return new Fault(`unknown ${what} ${show(wrong)}.${suggestion(wrong, names) || choices}`);
}

export class Names<T> {
  readonly names: string[] = [];
  readonly values: T[] = [];
  /** By name as defined, which is the fast way, and by folded name. */
  readonly #places = new Map<string, number>();
  readonly #what: string;

  constructor(what: string, entries: Iterable<readonly [string, T]> = []) {
    this.#what = what;
    for (const [name, value] of entries) this.set(name, value);
  }

  /** Takes the place of one with the same name. */
  set(name: string, value: T): void {
    const place = this.#places.get(fold(name)) ?? this.values.length;
    this.names[place] = name;
    this.values[place] = value;
    this.#places.set(name, place).set(fold(name), place);
  }

  get(name: string): T | undefined {
    const place = this.#places.get(name) ?? this.#places.get(fold(name));
    return place === undefined ? undefined : this.values[place];
  }

  /** For a name given as a value. */
  need(name: unknown): T {
    if (typeof name !== "string") throw expected(`the name of a ${this.#what}`, name);
    const value = this.get(name);
    if (value === undefined) throw unknown(this.#what, name, this.names);
    return value;
  }

  /** For a name given as a key. */
  needKey(key: string): T {
    const value = this.get(key);
    if (value === undefined) throw keyFault(unknown(this.#what, key, this.names));
    return value;
  }
}

export const keyFault = (fault: Fault): Fault => Object.assign(fault, { inKey: true });

export const givenTwice = (name: string): Fault => keyFault(new Fault(`${show(name)} is given twice. Keep one.`));
