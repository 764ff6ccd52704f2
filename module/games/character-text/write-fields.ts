// Writes the fields that differ from what the reader would assume, in the forms that `FieldReader` reads.
import { isEqual } from "es-toolkit";
import { valueAt, withValue } from "../../engine/changes";
import { COLUMNS } from "../../engine/dice-and-cards";
import { completed, type Field, type Fields } from "../../engine/fields";
import { modifiers } from "../common/items";
import { htmlToText, textToHtml } from "../common/rich-text";
import { isOwnTactic } from "../common/tactics/registry";
import { withModifiers, writeModifier } from "./modifiers";
import { isFlag, propertiesOf, type Property, speaksForItself } from "./properties";
import { quoted } from "./tokens";
import type { Vocabulary } from "./vocabulary";

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A value without the parts that the text leaves out, such as ids. */
export function writtenPart({ element, fields }: Field<unknown>, value: unknown): unknown {
  if (element) return listOf(value).map((entry) => writtenPart(element, entry));
  return fields ? propertiesOf(fields).map(({ path, field }) => writtenPart(field, valueAt(value, path))) : value;
}

export const readsTheSame = (field: Field<unknown>, a: unknown, b: unknown): boolean =>
  isEqual(writtenPart(field, a), writtenPart(field, b));

export const withDetails = (name: string, details: readonly string[]): string =>
  details.length ? `${name} (${details.join(", ")})` : name;

/** The text that some rich text was made from, if it has no formatting. */
export function plainText(html: string): string | undefined {
  const plain = htmlToText(html);
  return textToHtml(plain) === html ? plain : undefined;
}

function writeEntry(word: string, element: Field<unknown>, entry: unknown, vocabulary: Vocabulary): string {
  if (!element.fields) return `${word} ${quoted(String(entry))}`;
  const name = valueAt(entry, "name");
  // A card is easier to read with all of its results.
  const named = withValue(element.initial(), ["name"], name);
  const base = COLUMNS.reduce((data, column) => withValue(data, [column], null), named);
  const details = writeFields(element.fields, entry, [base], vocabulary);
  return withDetails(typeof name === "string" && name ? `${word} ${quoted(name)}` : word, details);
}

function writeList(
  { word, path, field }: Property,
  value: unknown,
  bases: unknown[],
  vocabulary: Vocabulary,
): string[] {
  const { words } = vocabulary;
  const none = `${words.write("no")} ${words.write(word)}`;
  const entry = (each: unknown) => writeEntry(words.write(word), field.element ?? field, each, vocabulary);
  if (!listOf(value).length) return [none];
  if (path !== "modifiers") return listOf(value).map(entry);
  const own = completed(modifiers, value, path);
  const replacesAll = bases.every((base) => withModifiers(completed(modifiers, base, path), own).length === own.length);
  return [...(replacesAll ? [] : [none]), ...own.map((each) => writeModifier(each, vocabulary) ?? entry(each))];
}

function writeValue(property: Property, value: unknown, { words }: Vocabulary): string {
  const { field, path } = property;
  const [word, written] = [words.write(property.word), String(value)];
  if (isFlag(property)) return value ? word : `${words.write("not")} ${word}`;
  if (field.range) return `${word} ${written}`;
  if (field.choices) return speaksForItself(property) ? words.write(written) : `${word} ${words.write(written)}`;
  if (path === "tactic" && isOwnTactic(written)) return `${word} ${words.write(written)}`;
  const plain = field.isRichText ? plainText(written) : written;
  return plain === undefined ? `${word} ${words.write("html")} ${quoted(written)}` : `${word} ${quoted(plain)}`;
}

/** The phrases for one property, unless every one of `bases` has its value already. */
export function writeProperty(property: Property, data: unknown, bases: readonly unknown[], vocabulary: Vocabulary) {
  const { path, field } = property;
  const [value, usual] = [valueAt(data, path), bases.map((base) => valueAt(base, path))];
  if (usual.every((each) => readsTheSame(field, each, value))) return [];
  return field.element ? writeList(property, value, usual, vocabulary) : [writeValue(property, value, vocabulary)];
}

/** A description goes last, since it is the longest. */
export function writeFields(
  fields: Fields,
  data: unknown,
  bases: readonly unknown[],
  vocabulary: Vocabulary,
): string[] {
  const order = ({ field }: Property) => (field.isRichText ? 2 : Number(!!field.element));
  const properties = propertiesOf(fields).toSorted((a, b) => order(a) - order(b));
  return properties.flatMap((property) => writeProperty(property, data, bases, vocabulary));
}
