// Scene text as people save and type it: any Unicode encoding, comments and trailing commas.
import { type JSONPath, type JSONVisitor, printParseErrorCode, visit } from "jsonc-parser";
import { expected, Fault, published, publishing, show } from "./fault.ts";
import { MAX_BYTES, MAX_ENTITIES, MAX_NESTING, tooDeep, tooLong, tooManyEntities } from "./limits.ts";
import { fold, givenTwice } from "./names.ts";
import { readBytes } from "./values.ts";

export type SceneSource = string | ArrayBuffer | ArrayBufferView;

const OPTIONS = { allowTrailingComma: true };

export function placeOf(text: string, offset: number) {
  let line = 1;
  let lineStart = 0;
  for (let i = 0; i < offset; i++) {
    if (text[i] !== "\n" && (text[i] !== "\r" || text[i + 1] === "\n")) continue;
    line++;
    lineStart = i + 1;
  }
  return { line, column: offset - lineStart + 1 };
}

/** JSON starts with an ASCII character, so UTF-16 shows even without a byte order mark. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second > 0) ? "utf-16be" : "utf-8";
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // Guessing at a legacy encoding could silently change a name.
    const text = new TextDecoder(encoding).decode(bytes);
    const fault = new Fault(`these bytes are not ${encoding.toUpperCase()} text. Save the file as UTF-8.`);
    throw published(fault, placeOf(text, text.indexOf("\ufffd")));
  }
}

function unicodeOf(source: SceneSource): string {
  if (typeof source === "string") {
    const mayBeOver = source.length * 3 > MAX_BYTES;
    if (source.length > MAX_BYTES || (mayBeOver && new TextEncoder().encode(source).length > MAX_BYTES)) {
      throw published(tooLong());
    }
    return source;
  }
  const bytes = publishing(() => readBytes(source, "a scene as text or bytes"));
  if (bytes.length > MAX_BYTES) throw published(tooLong());
  return decode(bytes);
}

/** Text copied from a chat or a README may still be in its code fence. Lines and columns stay as they are. */
function unfenced(text: string): string {
  const start = /^\s*```\w*/.exec(text)?.[0];
  const rest = start ? text.slice(start.length).trimEnd() : "";
  return start && rest.endsWith("```") ? start.replace(/\S/g, " ") + rest.slice(0, -3) : text;
}

export const textOf = (source: SceneSource): string => unfenced(unicodeOf(source).replace(/^\ufeff+/, ""));

const WANTED: Record<string, string> = {
  PropertyNameExpected: "a key in double quotes",
  ValueExpected: "a value",
  ColonExpected: "a colon",
  CommaExpected: "a comma",
  CloseBraceExpected: "a closing }",
  CloseBracketExpected: "a closing ]",
  EndOfFileExpected: "the end of the text",
  UnexpectedEndOfComment: "a closing */",
  UnexpectedEndOfString: "a closing quote on this line",
  UnexpectedEndOfNumber: "a number such as 1.0",
  InvalidNumberFormat: "a number such as 0.5",
  InvalidUnicode: "four hexadecimal digits after \\u",
  InvalidEscapeCharacter: "each backslash to be doubled",
  InvalidCharacter: "text without tabs or other control characters",
};

function syntaxFault(code: string, found: string): Fault {
  if (!found) return new Fault(`expected ${WANTED[code]}, but the text ends here`);
  if (code in WANTED) return expected(WANTED[code], found);
  if (/^[\s\p{C}]/u.test(found)) {
    const point = found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    return new Fault(`unexpected invisible character U+${point}. Delete it, or type a plain space.`);
  }
  if (/^([-+.\d\u2212]|nan$|inf(inity)?$)/i.test(found)) return expected("a finite number such as 0.5 or -2", found);
  if (/^(true|false|null|none|undefined)$/i.test(found)) return expected("true, false or null, in lower case", found);
  return new Fault(`unexpected ${show(found)}. Keys and text need straight double quotes (").`);
}

/** The JSON value in the text. Unlike JSON.parse, it refuses a key that is given twice. */
export function parseJson(text: string): unknown {
  const top: unknown[] = [];
  const open: { holder: unknown[] | Record<string, unknown>; key: string }[] = [{ holder: top, key: "" }];
  const fail = (fault: Fault, offset: number) => {
    const steps = open.slice(1).map(({ holder, key }) => (Array.isArray(holder) ? holder.length : key));
    fault.path.push(...steps.filter((step) => step !== ""));
    throw published(fault, placeOf(text, offset));
  };
  const add = (value: unknown) => {
    const { holder, key } = open[open.length - 1];
    if (Array.isArray(holder)) holder.push(value);
    else if (key !== "__proto__") holder[key] = value;
    else Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
  };
  const begin = (holder: unknown[] | Record<string, unknown>, offset: number) => {
    if (open.length > MAX_NESTING) fail(tooDeep(), offset);
    const list = open[2]?.holder;
    // Reading the rest first would make the refusal slow.
    if (open.length === 3 && Array.isArray(list) && list.length >= MAX_ENTITIES && fold(open[1].key) === "entities") {
      fail(tooManyEntities(), offset);
    }
    open.push({ holder, key: "" });
  };
  const end = () => {
    const { holder } = open.pop() as (typeof open)[number];
    // A list that grew by pushes has room for 17 items, which a million points would each keep. A copy has none spare.
    add(Array.isArray(holder) ? holder.slice() : holder);
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: add,
      onObjectProperty(key, offset) {
        const current = open[open.length - 1];
        current.key = key;
        if (Object.hasOwn(current.holder, key)) fail(givenTwice(key), offset);
      },
      onError: (code, offset, length) =>
        fail(syntaxFault(printParseErrorCode(code), text.slice(offset, offset + length)), offset),
    },
    OPTIONS,
  );
  return top[0];
}

/** Where a fault's path leads in the text, or as near as it gets when a key is missing. */
export function locate(text: string, { path, inKey }: Fault): { line: number; column: number } {
  let found = 0;
  let keyOffset = 0;
  let isExact = false;
  /** Returns whether to look inside the value. Building a tree of a large text would take far more memory. */
  const meet = (offset: number, steps: JSONPath): boolean => {
    const [step, wanted] = [steps.at(-1), path[steps.length - 1]];
    if (isExact || steps.length > path.length) return false;
    if (step !== wanted && (typeof step !== "string" || fold(step) !== fold(`${wanted}`))) return false;
    found = inKey && typeof step === "string" ? keyOffset : offset;
    isExact = steps.length === path.length && step === wanted;
    return true;
  };
  const onBegin: JSONVisitor["onObjectBegin"] = (offset, _length, _line, _column, steps) => meet(offset, steps());
  const visitor: JSONVisitor = {
    onObjectBegin: onBegin,
    onArrayBegin: onBegin,
    // Without these, the parser never stops skipping.
    onObjectEnd() {},
    onArrayEnd() {},
    onLiteralValue: (_value, offset, _length, _line, _column, steps) => meet(offset, steps()),
    onObjectProperty(_key, offset) {
      keyOffset = offset;
    },
  };
  visit(text, visitor, OPTIONS);
  return placeOf(text, found);
}

/** The JSON in a scene's text or bytes, not yet checked as a scene. */
export const readJson = (source: SceneSource): unknown => parseJson(textOf(source));
