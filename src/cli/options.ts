// One table for each command gives its parsing, its checks and its help.
import { parseArgs } from "node:util";
import { CaromError } from "../index.ts";
import { suggestion } from "../scene/names.ts";

export interface Option {
  /** What stands for the value in the help. A switch has none. */
  readonly value?: string;
  readonly doc: string;
  readonly repeats?: boolean;
}

export interface Command {
  readonly usage: string;
  readonly doc: string;
  readonly options: Readonly<Record<string, Option>>;
  /** Returns the exit code. */
  run(args: Arguments): Promise<number>;
}

interface Limits {
  readonly min?: number;
  readonly max?: number;
  readonly whole?: boolean;
}

const SHARED: Command["options"] = {
  plugin: { value: "FILE", repeats: true, doc: "A plugin in TypeScript or JavaScript. May be repeated." },
  solid: { value: "NAME", repeats: true, doc: "In a level: a layer, value or group to make solid. May be repeated." },
  level: { value: "NAME", doc: "In a level file with several: the level or shape to take." },
  "allow-code": { doc: "Run the code that is embedded in the scene file. It can do all that you can." },
  json: { doc: "Print the result as JSON." },
  help: { doc: "Show this help." },
};

export class Arguments {
  readonly scene: string | undefined;
  private readonly given = new Map<string, string[]>();

  constructor(command: Command, args: string[]) {
    const known = new Map(Object.entries({ ...command.options, ...SHARED }));
    const options = Object.fromEntries(
      [...known].map(([name, { value }]) => [name, { type: value ? ("string" as const) : ("boolean" as const) }]),
    );
    // Strict parsing would refuse a negative number as a value.
    const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
    for (const token of tokens) {
      if (token.kind !== "option") continue;
      const { name, rawName, value } = token;
      const option = known.get(name);
      if (!option) {
        const names = [...known.keys()].map((each) => `--${each}`);
        throw new CaromError(`unknown option ${rawName}.${suggestion(rawName, names) || " See --help."}`);
      }
      const lacksValue = !value || (!token.inlineValue && value.startsWith("--"));
      if (option.value && lacksValue) throw new CaromError(`${rawName} needs a value: ${rawName} ${option.value}`);
      if (!option.value && value !== undefined) throw new CaromError(`${rawName} takes no value`);
      if (option.value && !option.repeats && this.has(name)) throw new CaromError(`${rawName} is given twice`);
      this.given.set(name, [...this.all(name), value ?? ""]);
    }
    if (positionals.length > 1) throw new CaromError(`expected one scene, got ${positionals.join(" and ")}`);
    this.scene = positionals[0];
  }

  has(name: string): boolean {
    return this.given.has(name);
  }

  all(name: string): string[] {
    return this.given.get(name) ?? [];
  }

  text(name: string): string | undefined {
    return this.all(name)[0];
  }

  /** With no fallback, the option is required. */
  number(name: string, fallback: number | undefined, { min = -Infinity, max = Infinity, whole }: Limits = {}): number {
    const text = this.text(name);
    if (text === undefined && fallback !== undefined) return fallback;
    if (text === undefined) throw new CaromError(`--${name} is required. See --help.`);
    const value = text.trim() ? Number(text) : Number.NaN;
    if (Number.isFinite(value) && value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of ${min} or more` : "";
    throw new CaromError(`--${name}: expected a ${whole ? "whole " : ""}number${range}, got "${text}"`);
  }
}

export function helpFor(name: string, { usage, doc, options }: Command): string {
  const lines = Object.entries({ ...options, ...SHARED }).map(
    ([option, { value = "", doc }]) => `  ${`--${option} ${value}`.padEnd(19)}${doc}`,
  );
  return [`Usage: carom ${name} ${usage}`, "", doc, "", ...lines].join("\n");
}
