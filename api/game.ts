// Types that know the user's game. A program opts in by declaring a component, and until then compiles as it always did.
import type { Component, Schema } from "../components/schema.ts";
import type { BundledComponents, BundledPlugins } from "./bundled.ts";
import type { Plugin } from "./plugin.ts";

/** A game's components by name: `declare module "carom" { interface Components { hero: typeof Hero } }`. */
// biome-ignore lint/suspicious/noEmptyInterface: users add to it
export interface Components {}

/** Its plugins by name, in the same way. While this is empty, any name that is not bundled passes. */
// biome-ignore lint/suspicious/noEmptyInterface: users add to it
export interface Plugins {}

export type IfOptedIn<Checked, Loose> = [keyof Components] extends [never] ? Loose : Checked;

type Choices<T> = T | { readonly pick: readonly T[] } | { readonly cycle: readonly T[] };
type Range = readonly [number, number];
type VariedNumber = Choices<number> | { readonly random: Range } | { readonly ramp: Range };
type VariedPoint = readonly VariedNumber[] | { readonly x: VariedNumber; readonly y: VariedNumber };

interface InputByType {
  number: VariedNumber | null;
  color: Choices<string | number | null>;
  point: Choices<VariedPoint>;
  points: Choices<readonly VariedPoint[]>;
  entity: Choices<string | null>;
  template: Choices<GameEntity>;
}

type FieldInput<F> = F extends { type: keyof InputByType }
  ? InputByType[F["type"]]
  : F extends { choices: readonly (infer Choice)[] }
    ? Choices<Choice>
    : F extends { default: number }
      ? VariedNumber
      : F extends { default: boolean }
        ? Choices<boolean>
        : F extends { default: string }
          ? Choices<string>
          : unknown;

type FieldsInput<Fields> = { readonly [Key in keyof Fields]?: FieldInput<Fields[Key]> };

/** Its fields, its shorthands, and `at` if it is a joint. */
type KeysOf<C> = (C extends Component<infer S extends Schema> ? S : never) &
  (C extends { shorthands: infer Shorthands }
    ? { [Key in keyof Shorthands as string extends Key ? never : Key]: unknown }
    : unknown) &
  (C extends { fields: { anchorA: unknown } } ? { at: { type: "point" } } : unknown);

/** The user's own take the place of bundled ones. */
type Merged<Bundled, Own> = Omit<Bundled, keyof Own> & Own;
type AllComponents = Merged<BundledComponents, { [Name in keyof Components]: KeysOf<Components[Name]> }>;
type ParamsOf<P> = P extends Plugin<infer Params, infer _State> ? Params : never;
type AllPlugins = Merged<BundledPlugins, { [Name in keyof Plugins]: ParamsOf<Plugins[Name]> }>;

type ComponentFields<Fields> = FieldsInput<Fields> & { readonly preset?: Choices<string> };

/** An entity whose every component is bundled or declared in `Components`. */
export type GameEntity = { readonly name?: string } & {
  readonly [Name in keyof AllComponents]?: Choices<
    | string
    | ComponentFields<AllComponents[Name]>
    | (AllComponents[Name] extends { x: unknown; y: unknown } ? readonly VariedNumber[] : never)
  >;
};

export type GamePresets = {
  readonly [Name in keyof AllComponents]?: Readonly<Record<string, ComponentFields<AllComponents[Name]>>>;
};

type AnySettings = Readonly<Record<string, unknown>>;

export type PluginName = [keyof Plugins] extends [never] ? string : keyof AllPlugins & string;

export type SettingsOf<Name> = Name extends keyof AllPlugins
  ? FieldsInput<AllPlugins[Name]> & { readonly enabled?: boolean }
  : AnySettings;

export type GameSettings = { readonly [Name in keyof AllPlugins]?: SettingsOf<Name> } & ([keyof Plugins] extends [never]
  ? Readonly<Record<string, AnySettings | undefined>>
  : unknown);
