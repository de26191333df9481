// A row as a file writes it.
import { sameCell } from "./codec.ts";
import { type Bag, expected, under } from "./fault.ts";
import type { Layout, Row } from "./layout.ts";
import { writeCell } from "./variation.ts";

/** The values that differ from those in `start`. With `strict`, a number that JSON cannot hold is a fault. */
export function differences(layout: Layout, row: Readonly<Row>, start = layout.defaults, strict = false): Bag {
  const { codecs, fields, conditions, alternatives } = layout;
  // Of fields that exclude each other, the earlier may only follow from the later, as kg does from density.
  const outranked = alternatives.flatMap((group) => {
    const chosen = group.findLast((slot) => !sameCell(row[slot], layout.defaults[slot]));
    return chosen === undefined ? [] : group.filter((slot) => slot !== chosen);
  });
  const values: Record<string, unknown> = {};
  row.forEach((cell, slot) => {
    // A choice on which other fields depend is what a reader looks for first.
    const leads = start === layout.defaults && conditions.some(({ choice }) => choice === slot);
    if (sameCell(cell, start[slot]) && !leads) return;
    if (outranked.includes(slot)) return;
    if (conditions.some((when) => when.slot === slot && !when.allowed.includes(row[when.choice]))) return;
    const value = writeCell(codecs[slot], cell);
    if (typeof value !== "number")
      values[fields[slot]] = typeof value === "object" ? JSON.parse(JSON.stringify(value)) : value;
    else if (Number.isFinite(value) || value === codecs[slot].initial) values[fields[slot]] = value + 0;
    else if (strict && !Number.isNaN(codecs[slot].initial))
      throw under(expected("a finite number", value), layout.name, fields[slot]);
  });
  return values;
}
