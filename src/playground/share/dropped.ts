// The files that the user drops or picks, with those inside dropped folders.
import { hasEnding, LEVEL_ENDINGS, REFERRED_ENDINGS } from "../../import/formats.ts";

export interface Dropped {
  /** With the folders that it was dropped in. */
  readonly path: string;
  readonly file: File;
}

/** What a folder is searched for. */
export const isData = (path: string): boolean =>
  hasEnding(path, [...LEVEL_ENDINGS, ...REFERRED_ENDINGS, ".json", ".xml"]);

const MAX_ENTRIES = 10_000;

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // A reader gives a hundred at a time.
  while (entries.length <= MAX_ENTRIES) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    entries.push(...batch);
  }
  return entries;
}

export async function gather(items: readonly (File | FileSystemEntry)[]): Promise<Dropped[]> {
  const found: Dropped[] = [];
  const waiting = [...items];
  for (const item of waiting) {
    if (waiting.length > MAX_ENTRIES)
      throw new Error("That is over the limit of 10,000 files. Drop the level's own folder.");
    if (item instanceof File) found.push({ path: item.name, file: item });
    else if (item.isDirectory) waiting.push(...(await entriesOf(item as FileSystemDirectoryEntry)));
    else if (isData(item.name)) {
      const file = await new Promise<File>((resolve, reject) => (item as FileSystemFileEntry).file(resolve, reject));
      found.push({ path: item.fullPath.slice(1), file });
    }
  }
  return found;
}

/** The file that a reference leads to. Files that were picked one by one have no folders, so the nearest name wins. */
export function referredTo<T extends { path: string }>(
  files: readonly T[],
  from: string,
  reference: string,
): T | undefined {
  const wanted = from.toLowerCase().split("/").slice(0, -1);
  for (const step of reference.toLowerCase().split("/")) {
    if (step === "..") wanted.pop();
    else wanted.push(step);
  }
  const sharedSteps = ({ path }: T) => {
    const steps = path.toLowerCase().split("/");
    let count = 0;
    while (count < steps.length && steps.at(-1 - count) === wanted.at(-1 - count)) count++;
    return count;
  };
  return files.filter(sharedSteps).sort((a, b) => sharedSteps(b) - sharedSteps(a))[0];
}
