import { Refusal, wholeNumber } from "./refusal";
import type { TextArg } from "./text";

/**
 * One description of a stored value serves three ends: Foundry's schema, the TypeScript type, and a check.
 * The check is ours because Foundry rounds and clamps a bad number without a word.
 */
export interface Field<T> {
  initial(): T;
  /** A new Foundry field each time, since one can belong to only one schema. */
  make(): foundry.data.fields.DataField.Any;
  /** Refuses a value that cannot be stored as it is. A group may be given in part. */
  check(value: unknown, name: TextArg): void;
  readonly fields?: Fields;
  readonly element?: Field<unknown>;
  readonly choices?: readonly string[];
  readonly range?: { min: number; max: number };
}

export type Fields = Record<string, Field<unknown>>;
export type Stored<S extends Fields> = { readonly [K in keyof S]: ReturnType<S[K]["initial"]> };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function expect(holds: boolean, name: TextArg, value: unknown): void {
  if (!holds) throw new Refusal("PNP.Bad.Value", { name, value: String(value) });
}

function number<T extends number | null>(min: number, max: number, initial: T): Field<number | T> {
  const nullable = initial === null;
  return {
    range: { min, max },
    initial: () => initial,
    make: () => new foundry.data.fields.NumberField({ required: true, integer: true, nullable, min, max, initial }),
    check(value, name) {
      if (value === null && nullable) return;
      const typed = typeof value === "string" && value.trim() !== "" && Number.isFinite(Number(value));
      wholeNumber(name, typed ? Number(value) : value, min, max);
    },
  };
}

export const integer = (min: number, max: number, initial = Math.max(min, 0)): Field<number> =>
  number(min, max, initial);
export const integerOrNull = (min: number, max: number): Field<number | null> => number(min, max, null);

/** A round number, or anything else that only counts up. */
export const counter = (): Field<number> => integer(0, Number.MAX_SAFE_INTEGER);

export function boolean(initial = false): Field<boolean> {
  return {
    initial: () => initial,
    make: () => new foundry.data.fields.BooleanField({ initial }),
    check: (value, name) => expect(typeof value === "boolean", name, value),
  };
}

/** Plain text, never HTML. Also holds ids and uuids, where blank means none. */
export function string(initial = ""): Field<string> {
  return {
    initial: () => initial,
    make: () => new foundry.data.fields.StringField({ required: true, blank: true, trim: false, initial }),
    check: (value, name) => expect(typeof value === "string", name, value),
  };
}

export function oneOf<const T extends string>(
  choices: readonly [T, ...T[]],
  initial: NoInfer<T> = choices[0],
): Field<T> {
  const list: string[] = [...choices];
  const start: string = initial;
  return {
    choices,
    initial: () => initial,
    make: () => new foundry.data.fields.StringField({ required: true, blank: false, choices: list, initial: start }),
    check(value, name) {
      if (typeof value === "string" && list.includes(value)) return;
      throw new Refusal("PNP.Bad.Choice", { name, value: String(value), choices: list });
    },
  };
}

/** A list is always replaced whole, so it is the way to store anything that can lose an entry. */
export function list<T>(element: Field<T>, options: { max?: number; initial?: () => T[] } = {}): Field<T[]> {
  const { max = Infinity, initial = () => [] } = options;
  return {
    element,
    initial,
    make: () => new foundry.data.fields.ArrayField(element.make(), { initial: () => initial() }),
    check(value, name) {
      if (!Array.isArray(value)) return expect(false, name, value);
      if (value.length > max) throw new Refusal("PNP.Bad.TooMany", { name, max });
      for (const each of value) element.check(each, name);
    },
  };
}

export function schemaOf(fields: Fields): foundry.data.fields.DataSchema {
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.make()]));
}

export function group<S extends Fields>(fields: S): Field<Stored<S>> & { readonly fields: S } {
  return {
    fields,
    // Object.fromEntries forgets the keys of the schema that Foundry's data is built from.
    initial: () =>
      Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.initial()])) as Stored<S>,
    make: () => new foundry.data.fields.SchemaField(schemaOf(fields)),
    check(value, name) {
      if (!isRecord(value)) return expect(false, name, value);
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
  return {
    initial: () => null,
    make: () =>
      new foundry.data.fields.SchemaField(schemaOf(fields), { required: true, nullable: true, initial: null }),
    check: (value, name) => (value === null ? undefined : group(fields).check(value, name)),
  };
}
