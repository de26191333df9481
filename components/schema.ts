// One schema gives a component its storage, types, checks, panel, file format and reference page.

export type Point = readonly [x: number, y: number];
export type PointInput = Point | readonly number[] | { readonly x: number; readonly y: number };

/** An entity as a scene file writes it: a name, and a bag of components keyed by component name. */
export interface EntityInput {
  readonly name?: string;
  readonly [component: string]: unknown;
}

interface FieldNotes {
  readonly doc?: string;
  readonly unit?: string;
  /** The field applies only while a choice field has one of these values: `{ shape: ["box"] }`. */
  readonly when?: Readonly<Record<string, readonly string[]>>;
}

interface NumberLimits extends FieldNotes {
  readonly min?: number;
  readonly max?: number;
  /** A lower limit that is itself refused. */
  readonly above?: number;
  readonly integer?: boolean;
  /** A set of 32 bits. `~2`, as a number or as text, is stored as the unsigned number with the same bits. */
  readonly bits?: boolean;
  /** The panel's range. A hint, not a limit. */
  readonly slider?: readonly [number, number];
}

export interface NumberField extends NumberLimits {
  readonly default: number;
}
/** May be left out. Its column then holds NaN, and `get` gives undefined. */
export interface OptionalNumberField extends NumberLimits {
  readonly type: "number";
  /** The field that it stands in for. Giving either one returns the other to its default. */
  readonly insteadOf?: string;
}
/** Its column holds 0 or 1. */
export interface BooleanField extends FieldNotes {
  readonly default: boolean;
}
/** Its column holds the index into `choices`. */
export interface ChoiceField extends FieldNotes {
  readonly choices: readonly string[];
  readonly default: string;
}
/** Written as in CSS and read back as "#rrggbb". Its column holds 0xRRGGBB, or NaN when left out with no default. */
export interface ColorField extends FieldNotes {
  readonly type: "color";
  readonly default?: string;
}
export interface TextField extends FieldNotes {
  readonly default: string;
  /** It lists KeyboardEvent codes, separated by spaces. In the panel, the keys are pressed in. */
  readonly keys?: boolean;
}
export interface PointField extends FieldNotes {
  readonly type: "point";
  readonly default: Point;
}
/** A list of points, empty by default. */
export interface PointsField extends FieldNotes {
  readonly type: "points";
}
/** The name of another entity, or null. */
export interface EntityField extends FieldNotes {
  readonly type: "entity";
  readonly required?: boolean;
  /** Removing the named entity removes this one too, as it does if required. Otherwise the field becomes null. */
  readonly cascade?: boolean;
}
/** An entity to spawn later, checked like one in a scene. */
export interface TemplateField extends FieldNotes {
  readonly type: "template";
}

export type Field =
  | NumberField
  | OptionalNumberField
  | BooleanField
  | ChoiceField
  | ColorField
  | TextField
  | PointField
  | PointsField
  | EntityField
  | TemplateField;

export type Schema = Readonly<Record<string, Field>>;

type ValueOf<F> = F extends { type: "number" }
  ? number | undefined
  : F extends { type: "color" }
    ? F extends { default: string }
      ? string
      : string | undefined
    : F extends { type: "point" }
      ? Point
      : F extends { type: "points" }
        ? readonly Point[]
        : F extends { type: "entity" }
          ? string | null
          : F extends { type: "template" }
            ? EntityInput
            : F extends { choices: readonly (infer Choice)[] }
              ? Choice
              : F extends { default: number }
                ? number
                : F extends { default: boolean }
                  ? boolean
                  : string;

type ColumnOf<F> = F extends
  | { type: "number" | "color" }
  | { choices: readonly string[] }
  | { default: number | boolean }
  ? Float64Array
  : ValueOf<F>[];

/** One entity's component, or one plugin's parameters. */
export type Values<S extends Schema> = { -readonly [K in keyof S]: ValueOf<S[K]> };

/** One array per field, indexed by entity. Points and templates are frozen: replace them, do not edit them. */
export type Columns<S extends Schema> = { readonly [K in keyof S]: ColumnOf<S[K]> };

export type ReadonlyColumns<S extends Schema> = { readonly [K in keyof S]: Readonly<ColumnOf<S[K]>> };

/** A value may be drawn from the world's seed. */
type OrPicked<T> = T | { readonly pick: readonly T[] };
export type NumberInput = OrPicked<number> | { readonly random: readonly number[] };
export type DrawnPoint = readonly NumberInput[] | { readonly x: NumberInput; readonly y: NumberInput };

type InputOf<F> = F extends { type: "number" }
  ? NumberInput | null
  : F extends { type: "color" }
    ? OrPicked<string | number> | null
    : F extends { type: "point" }
      ? OrPicked<DrawnPoint>
      : F extends { type: "points" }
        ? OrPicked<readonly DrawnPoint[]>
        : F extends { default: number }
          ? NumberInput
          : OrPicked<ValueOf<F>>;

/** What `spawn` and `set` take for a component: some of its fields, `[x, y]` for those two, or a preset's name. */
export type ComponentInput<C extends Component, Shorthands = unknown> = OrPicked<
  | string
  | (C["fields"] extends { x: unknown; y: unknown } ? readonly NumberInput[] : never)
  | ({ readonly [K in keyof C["fields"]]?: InputOf<C["fields"][K]> } & {
      readonly preset?: OrPicked<string>;
    } & Shorthands)
>;

export interface ComponentOptions<S extends Schema> {
  readonly doc?: string;
  /** Components that come with this one. */
  readonly needs?: readonly Component[];
  /** Named sets of values. In a scene, a string in the component's place picks one. */
  readonly presets?: Readonly<Record<string, Partial<Values<S>>>>;
  /** Keys that set several fields at once. A field given by its own name wins. */
  readonly shorthands?: Readonly<Record<string, readonly string[]>>;
  /**
   * Keys that take a world point and are not stored. Each sets point fields, in the frame of the entity that another
   * field names: `{ at: { anchorA: "a" } }`. A field given by its own name wins.
   */
  readonly worldPoints?: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** Fields that exclude each other. The first one given wins, and the rest return to their defaults. */
  readonly alternatives?: readonly string[];
  /** A check across fields. Returns the field at fault and what was expected of it. */
  check?(values: Values<S>): { field: string; expected: string } | undefined;
}

export interface Component<S extends Schema = Schema> extends ComponentOptions<S> {
  readonly name: string;
  readonly fields: S;
}

type WithShorthands<Keys extends string> = { readonly shorthands: Readonly<Record<Keys, readonly string[]>> };

export function defineComponent<const S extends Schema, Shorthand extends string = never>(
  name: string,
  fields: S,
  options: ComponentOptions<S> & Partial<WithShorthands<Shorthand>> = {},
): [Shorthand] extends [never] ? Component<S> : Component<S> & WithShorthands<Shorthand> {
  return Object.freeze({ ...options, name, fields }) as never;
}
