/** Words that each viewer reads in their own language: a translation key, and what fills its blanks. */
export interface Text {
  key: string;
  args?: Record<string, TextArg>;
}

/** A character, by uuid. Each viewer gets the name that they may know. */
export interface Mention {
  who: string;
}

/** A string here is a user's own words, and is never translated. */
export type TextArg = string | number | Text | Mention | TextArg[];

export function text(key: string, args?: Record<string, TextArg>): Text {
  return args ? { key, args } : { key };
}

export interface Localizer {
  translate(key: string): string;
  name(uuid: string): string;
  /** What goes between the entries of a list, if it is not an English comma. */
  separator?(): string;
  /** The words for a key that are right for this number, if the language has such a form. */
  plural?(key: string, count: number): string | undefined;
}

const BLANK = /\{(\w+)\}/g;

/** The first blank that a number fills decides the plural form. */
function wordsOf({ key, args }: Text, localizer: Localizer): string {
  const words = localizer.translate(key);
  if (!args || !localizer.plural) return words;
  const fillings = [...words.matchAll(BLANK)].map(([, name = ""]) => args[name]);
  const count = fillings.find((each) => typeof each === "number");
  return (count !== undefined && localizer.plural(key, count)) || words;
}

/** Fills blanks in one pass, so braces in a user's words are never read as another blank. */
export function formatText(arg: TextArg, localizer: Localizer): string {
  if (typeof arg !== "object") return String(arg);
  if (Array.isArray(arg)) return arg.map((each) => formatText(each, localizer)).join(localizer.separator?.() ?? ", ");
  if ("who" in arg) return localizer.name(arg.who);
  return wordsOf(arg, localizer).replace(BLANK, (whole, name: string) => {
    const filling = arg.args?.[name];
    return filling === undefined ? whole : formatText(filling, localizer);
  });
}

export const signed = (value: number): string => (value < 0 ? `−${-value}` : value > 0 ? `+${value}` : "0");

export const mention = ({ uuid }: { uuid: string }): Mention => ({ who: uuid });

/** The uuids of everyone who is named anywhere in some text or lines. */
export function mentions(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(mentions);
  if (typeof value !== "object" || !value) return [];
  return [
    ...("who" in value && typeof value.who === "string" ? [value.who] : []),
    ...Object.values(value).flatMap(mentions),
  ];
}
