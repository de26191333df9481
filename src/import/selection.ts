// What the options `solid` and `level` pick by name.
import { Fault, show } from "../scene/fault.ts";
import { fold, suggestion } from "../scene/names.ts";
import { listed } from "./warnings.ts";

const unknownName = (what: string, name: string, names: Iterable<string>): Fault => {
  const known = [...names].filter(Boolean);
  const choices = known.length > 0 ? ` There are ${listed(known)}.` : " There are none.";
  return new Fault(`there is no ${what} named ${show(name)}.${suggestion(name, known) || choices}`);
};

/** The first of that name. Letter case only decides between two. */
export function pick<T>(what: string, name: string, items: readonly T[], namesOf: (item: T) => string[]): T {
  const found =
    items.find((item) => namesOf(item).includes(name)) ??
    items.find((item) => namesOf(item).map(fold).includes(fold(name)));
  if (found === undefined)
    throw unknownName(
      what,
      name,
      items.map((item) => namesOf(item)[0]),
    );
  return found;
}

/** The names in the option `solid`. One that nothing has is a slip, and an error. */
export class Selection {
  private readonly wanted: Map<string, string>;
  private readonly seen = new Map<string, string>();

  constructor(names: readonly string[]) {
    this.wanted = new Map(names.map((name) => [fold(name), name]));
  }

  get isEmpty(): boolean {
    return this.wanted.size === 0;
  }

  get choices(): string[] {
    return [...this.seen.values()].filter((name) => /\D/.test(name));
  }

  /** Whether any of these names of one thing is asked for. */
  has(...names: string[]): boolean {
    for (const name of names) this.seen.set(fold(name), name);
    return names.some((name) => this.wanted.has(fold(name)));
  }

  checkAllSeen(what: string): void {
    for (const [key, name] of this.wanted) if (!this.seen.has(key)) throw unknownName(what, name, this.seen.values());
  }
}
