import { checkArguments, checkedChoice, checkedString, checkList } from "./input";
import { wholeNumber, wrongKind } from "./refusal";
import type { TextArg } from "./text";

/** How actions treat a field that they may change. It applies to every field inside a group too. */
export interface Mutability<T> {
  /** Fields with the same group make sense only together. If one was edited by hand, a correction leaves them all. */
  undoGroup?: string;
  /** For a count, its highest value. An edit by hand is taken as so many more or fewer, so a refund comes on top. */
  addsUpTo?: number;
  /** Gives the values that make a group consistent again, after a correction that had to skip a deleted card. */
  repair?(value: T): Partial<T>;
}

/**
 * Describes a stored value once, for Foundry's schema, for its TypeScript type and for our own check.
 * We check values ourselves because Foundry silently rounds and clamps a bad number.
 */
export interface Field<T> {
  initial(): T;
  /** Refuses a value that cannot be stored as it is. A group may be given in part. */
  check(value: unknown, name: TextArg): void;
  readonly fields?: Fields;
  readonly element?: Field<unknown>;
  /** The most entries that a list can have. */
  readonly maxLength?: number;
  readonly choices?: readonly string[];
  readonly range?: { min: number; max: number };
  readonly mutable?: Mutability<T>;
  /** Set for a `richText`. */
  readonly isRichText?: true;
  /** Set for a `longList`. */
  readonly keyOf?: (item: unknown) => unknown;
}

export type Fields = Record<string, Field<unknown>>;

export type Stored<S extends Fields> = { readonly [K in keyof S]: ReturnType<S[K]["initial"]> };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Lets actions change a field. Any other field can only be edited by hand. */
export function mutable<T>(field: Field<T>, mutability: Mutability<T> = {}): Field<T> {
  return { ...field, mutable: mutability };
}

/** The number that some text spells. Anything else stays as it is. */
const typedNumber = (value: unknown): unknown =>
  typeof value === "string" && value.trim() !== "" && Number.isFinite(Number(value)) ? Number(value) : value;

function number<T extends number | null>(min: number, max: number, initial: T): Field<number | T> {
  return {
    range: { min, max },
    initial: () => initial,
    check(value, name) {
      if (value === null && initial === null) return;
      wholeNumber(name, typedNumber(value), min, max);
    },
  };
}

export const integer = (min: number, max: number, initial = Math.max(min, 0)) => number(min, max, initial);

export const integerOrNull = (min: number, max: number) => number(min, max, null);

/** A round number, or anything else that only counts up. */
export const counter = (): Field<number> => integer(0, Number.MAX_SAFE_INTEGER);

export function boolean(initial = false): Field<boolean> {
  return {
    initial: () => initial,
    check(value, name) {
      if (typeof value !== "boolean") throw wrongKind("PNP.Bad.NotFlag", name, value);
    },
  };
}

/** Plain text, never HTML. It also holds ids and uuids, where blank means none. */
export const string = (): Field<string> => ({ initial: () => "", check: (value, name) => checkedString(name, value) });

/** HTML, as Foundry's editor saves it. `games/common/rich-text.ts` turns it into plain text and back. */
export const richText = (): Field<string> => ({ ...string(), isRichText: true });

export function oneOf<const T extends string>(
  choices: readonly [T, ...T[]],
  initial: NoInfer<T> = choices[0],
): Field<T> {
  return { initial: () => initial, choices, check: (value, name) => checkedChoice(name, value, choices) };
}

/** A list is always replaced whole, so it is the way to store anything that can lose an entry. */
export function list<T>(element: Field<T>, options: { max?: number; initial?: () => T[] } = {}): Field<T[]> {
  const { max = Infinity, initial = () => [] } = options;
  return {
    element,
    maxLength: max,
    initial,
    check(value, name) {
      checkList(name, value, max);
      if (Array.isArray(value)) for (const each of value) element.check(each, name);
    },
  };
}

/**
 * A list that can be long. A chat card stores only how it changed, and never the whole list. Its items must differ
 * from each other: in the field `key`, if they are groups.
 */
export function longList<T>(field: Field<T[]>, key?: keyof T & string): Field<T[]> {
  return { ...field, keyOf: (item) => (key && isRecord(item) ? item[key] : item) };
}

export function group<S extends Fields>(fields: S): Field<Stored<S>> & { readonly fields: S } {
  return {
    fields,
    // Object.fromEntries forgets the keys of the schema that Foundry's data is built from.
    initial: () =>
      Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.initial()])) as Stored<S>,
    check(value, name) {
      checkArguments(name, value);
      for (const [key, each] of Object.entries(value)) {
        if (each !== undefined && Object.hasOwn(fields, key)) {
          fields[key]?.check(each, typeof name === "string" ? `${name}.${key}` : name);
        }
      }
    },
  };
}

/** For use inside a list only: an update merges objects, and a recorded change cannot turn one into null. */
export function groupOrNull<S extends Fields>(fields: S): Field<Stored<S> | null> {
  const inner = group(fields);
  return {
    ...inner,
    initial: () => null,
    check: (value, name) => value === null || inner.check(value, name),
    mutable: undefined,
  };
}

function withDefaults(field: Field<unknown>, given: unknown): unknown {
  const { fields, element } = field;
  if (given === undefined || given === null) return field.initial();
  if (element && Array.isArray(given)) return given.map((each) => withDefaults(element, each));
  if (field.range) return typedNumber(given);
  if (!fields) return given;
  const values = isRecord(given) ? given : {};
  return Object.fromEntries(Object.entries(fields).map(([key, each]) => [key, withDefaults(each, values[key])]));
}

/** Fills in whatever `given` leaves out, drops the keys that are no field, and refuses a bad value. */
export function completed<T>(field: Field<T>, given: unknown, name: TextArg): T {
  const value = withDefaults(field, given);
  field.check(value, name);
  // Stored data comes from Foundry or from a file with no type. The check has just shown that it fits the field.
  return value as T;
}

/** The field at a dotted path, in which a number steps into a list. */
export function fieldAt(root: Field<unknown>, path: string): Field<unknown> | undefined {
  return path
    .split(".")
    .reduce<Field<unknown> | undefined>((field, key) => field?.element ?? field?.fields?.[key], root);
}
