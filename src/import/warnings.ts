import { show } from "../scene/fault.ts";

const MAX_LISTED = 30;

/** The first names of a list, quoted. */
export function listed(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const rest = all.length > MAX_LISTED ? ` and ${all.length - MAX_LISTED} more` : "";
  return `${all
    .slice(0, MAX_LISTED)
    .map((name) => show(name))
    .join(", ")}${rest}`;
}

/** One warning for each kind of thing, with the names of all that it concerns. */
export class Warnings {
  private readonly names = new Map<string, Set<string>>();

  add(text: string, name?: string): void {
    const names = this.names.get(text) ?? new Set();
    this.names.set(text, name === undefined ? names : names.add(name));
  }

  leaveOut(what: string, name: string): void {
    this.add(`Left out ${what}`, name);
  }

  list(): string[] {
    return Array.from(this.names, ([text, names]) => (names.size > 0 ? `${text}: ${listed(names)}.` : text));
  }
}
