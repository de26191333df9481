// An object of a JSON file, or an element of an XML file, whose values are checked as they are read.
import { CaromError, type Path } from "../scene/error.ts";
import { type Bag, Fault, isBag, published, under } from "../scene/fault.ts";
import { locate, placeOf } from "../scene/text.ts";
import { listOf, type Reader, readBag, readBoolean, readNumber, readText } from "../scene/values.ts";

export interface TextFile {
  /** From the folder of the level's file, for which it is empty. */
  readonly path: string;
  readonly text: string;
}

/** A bag that stands for an XML element has its tag and its offset in the text under this key. */
export const ELEMENT = Symbol("element");
type Placed = Bag & { readonly [ELEMENT]?: { readonly name: string; readonly start: number } };

/** Says which file an error is in, unless it is the level's own. */
export function inFile(path: string, error: unknown): unknown {
  if (path && error instanceof CaromError) error.message = `${path}: ${error.message}`;
  return error;
}

const readFlag = (input: unknown) =>
  /^[01]$/.test(isBag(input) ? "" : `${input}`) ? Number(input) === 1 : readBoolean(input);

export class Data {
  readonly bag: Placed;
  readonly file: TextFile;
  private readonly path: Path;

  constructor(bag: Bag, file: TextFile, path: Path = []) {
    this.bag = bag;
    this.file = file;
    this.path = path;
  }

  has(key: string): boolean {
    return this.bag[key] !== undefined && this.bag[key] !== null;
  }

  /** With no fallback, the value is required. */
  read<T>(key: string, read: Reader<T>, fallback?: T): T {
    if (fallback !== undefined && !this.has(key)) return fallback;
    try {
      return read(this.bag[key]);
    } catch (error) {
      throw this.placed(under(error, key));
    }
  }

  number(key: string, fallback?: number): number {
    return this.read(key, readNumber, fallback);
  }

  text(key: string): string {
    return this.read(key, readText, "");
  }

  flag(key: string, fallback = false): boolean {
    return this.read(key, readFlag, fallback);
  }

  child(key: string): Data {
    return new Data(this.read(key, readBag), this.file, [...this.path, key]);
  }

  /** Empty if the list is left out. */
  children(key: string): Data[] {
    return this.read(key, listOf(readBag), []).map((bag, i) => new Data(bag, this.file, [...this.path, key, i]));
  }

  error(problem: string, ...keys: Path): unknown {
    return this.placed(under(new Fault(problem), ...keys));
  }

  /** Gives this place to any fault that has none yet. */
  within<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw this.placed(error);
    }
  }

  private placed(error: unknown): unknown {
    if (!(error instanceof Fault)) return error;
    const { path, text } = this.file;
    const element = this.bag[ELEMENT];
    under(error, ...(element ? [element.name] : this.path));
    return inFile(path, published(error, element ? placeOf(text, element.start) : locate(text, error)));
  }
}
