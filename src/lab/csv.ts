export type Cell = string | number | boolean | null | undefined;

/** What a spreadsheet takes for the start of a formula, the full-width forms included. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

function csvCell(cell: Cell): string {
  if (typeof cell === "number") return Number.isFinite(cell) ? String(cell) : "";
  // Where the separator is a semicolon or a tab, a spreadsheet starts a new cell there, quoted or not.
  const text = String(cell ?? "")
    .split(/(?<=[;\t])/)
    .map((part) => (FORMULA.test(part) ? `'${part}` : part))
    .join("");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One line of RFC 4180. Numbers keep every digit, and text that looks like a formula gets an apostrophe. */
export const csvRow = (cells: readonly Cell[]): string => `${cells.map(csvCell).join(",")}\r\n`;
