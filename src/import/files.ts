// The level's file and those that it refers to, parsed. Only the caller's `read` ever touches a file.
import type { XmlElement } from "@rgrove/parse-xml";
import { type Bag, published, publishing, show } from "../scene/fault.ts";
import { parseJson, type SceneSource, textOf } from "../scene/text.ts";
import { readBag } from "../scene/values.ts";
import { type Data, inFile, type TextFile } from "./data.ts";
import { isXml } from "./formats.ts";
import type { Budget } from "./limits.ts";
import { readXml } from "./xml.ts";

export type ReadFile = (path: string) => SceneSource | null | undefined;

export type ParsedFile = TextFile & ({ xml: XmlElement; json?: undefined } | { json: Bag; xml?: undefined });

export function parseFile(path: string, text: string, budget: Budget): ParsedFile {
  return publishing(() => {
    budget.spend("bytes", text.length);
    return isXml(text) ? { path, text, xml: readXml(text, budget) } : { path, text, json: readBag(parseJson(text)) };
  });
}

/** Where a reference leads from the file that holds it. */
function resolve(from: string, reference: string): string {
  const given = reference.replaceAll("\\", "/");
  const isAbsolute = /^(\/|[a-z]:\/)/i.test(given);
  const steps: string[] = [];
  for (const step of [...(isAbsolute ? [] : from.split("/").slice(0, -1)), ...given.split("/")]) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== ".." && steps.at(-1) !== "") steps.pop();
    else if (step !== "." && (step !== "" || steps.length === 0)) steps.push(step);
  }
  return steps.join("/");
}

/** A URL, or a Windows share, which the system would fetch as if it were a file. */
const REMOTE = /^([a-z][\w+.-]+:)?[\\/]{2}/i;

export class Files {
  private readonly read: ReadFile | undefined;
  private readonly budget: Budget;
  private readonly parsed = new Map<string, ParsedFile>();

  constructor(read: ReadFile | undefined, budget: Budget) {
    this.read = read;
    this.budget = budget;
  }

  /** The file that `holder` names under `key`. `what` is its kind, for messages. */
  open(holder: Data, key: string, what: string): ParsedFile {
    const reference = holder.text(key);
    if (REMOTE.test(reference)) {
      throw holder.error(`the ${what} ${show(reference)} is on a network, and an import fetches nothing`, key);
    }
    const path = resolve(holder.file.path, reference);
    const known = this.parsed.get(path);
    if (known) return known;
    const missing = (reason: string) => holder.error(`the ${what} "${path.slice(-300)}" is missing${reason}`, key);
    let source: ReturnType<ReadFile>;
    try {
      source = this.read?.(path);
    } catch (error) {
      throw missing(`: ${error instanceof Error ? error.message : error}`);
    }
    if (source === undefined || source === null) throw missing(this.read ? "" : ". Pass `read`, to give it.");
    try {
      const file = parseFile(path, textOf(source), this.budget);
      this.parsed.set(path, file);
      return file;
    } catch (error) {
      throw inFile(path, published(error));
    }
  }
}
