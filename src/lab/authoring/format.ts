// Plain data as people lay it out: on one line where it fits.

const COLUMNS = 120;

const isBranch = (value: unknown): value is object => typeof value === "object" && value !== null;
const entriesOf = (value: object) => Object.entries(value).filter(([, item]) => item !== undefined);
/** The two separators are legal in JSON, and would end a line comment in code. */
const quote = (value: unknown) => JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");

function oneLine(value: unknown, writeKey: (key: string) => string): string {
  if (!isBranch(value)) return quote(value);
  if (Array.isArray(value)) return `[${value.map((item) => oneLine(item, writeKey)).join(", ")}]`;
  const members = entriesOf(value).map(([key, item]) => `${writeKey(key)}: ${oneLine(item, writeKey)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

const isPoint = (value: unknown) => Array.isArray(value) && value.length === 2 && !value.some(isBranch);

/** A long outline would otherwise take a line for each corner. */
function filledLines(points: readonly unknown[], indent: string): string[] {
  const lines: string[] = [];
  for (const text of points.map((point) => oneLine(point, quote))) {
    const fits = lines.length > 0 && lines[lines.length - 1].length + text.length + 3 < COLUMNS;
    lines.push(fits ? `${lines.pop()}, ${text}` : indent + text);
  }
  return lines;
}

function laidOut(value: unknown, indent: string, lead: string): string {
  const line = indent + lead + oneLine(value, quote);
  if (!isBranch(value) || (indent !== "" && line.length < COLUMNS) || entriesOf(value).length === 0) return line;
  const isList = Array.isArray(value);
  const members =
    isList && value.every(isPoint)
      ? filledLines(value, `${indent}  `)
      : entriesOf(value).map(([key, item]) => laidOut(item, `${indent}  `, isList ? "" : `${quote(key)}: `));
  return `${indent}${lead}${isList ? "[" : "{"}\n${members.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

export const formatJson = (value: unknown): string => `${laidOut(value, "", "")}\n`;

/** As a JavaScript expression. */
export const formatLiteral = (value: unknown): string =>
  oneLine(value, (key) => (/^[A-Za-z]\w*$/.test(key) ? key : quote(key)));
