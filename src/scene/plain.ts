// A short cut for what a game spawns by the hundred: fields under their own names, with plain values.
// It gives up on anything else, mistakes included, and leaves that to the full reader.
import type { Catalog } from "../core/schedule/catalog.ts";
import { isBag } from "./fault.ts";
import type { Layout } from "./layout.ts";
import { checkPiece, dropInapplicable, type Piece } from "./part.ts";
import { readName } from "./values.ts";

export interface PlainEntity {
  readonly name: string | undefined;
  readonly pieces: Piece[];
}

function plainPiece(layout: Layout, input: unknown): Piece | undefined {
  if (!isBag(input)) return undefined;
  const { fields, codecs, defaults, alternatives } = layout;
  const row = defaults.slice();
  for (const field in input) {
    const value = input[field];
    const slot = fields.indexOf(field);
    if (slot < 0 || typeof value === "object" || codecs[slot].kind === "template") return undefined;
    // Only the first alternative needs no other put back to its default.
    if (alternatives.some((group) => group.indexOf(slot) > 0)) return undefined;
    row[slot] = codecs[slot].read(value);
  }
  dropInapplicable(layout, row, defaults);
  const piece = { layout, row, preset: undefined };
  checkPiece(piece);
  return piece;
}

export function readPlain({ components }: Catalog, input: unknown): PlainEntity | undefined {
  if (!isBag(input)) return undefined;
  const pieces: Piece[] = [];
  try {
    for (const key in input) {
      if (key === "name") continue;
      const layout = components.get(key)?.layout;
      const piece = layout?.name === key && plainPiece(layout, input[key]);
      if (!piece) return undefined;
      pieces.push(piece);
    }
    return { name: input.name === undefined ? undefined : readName(input.name), pieces };
  } catch {
    return undefined;
  }
}
