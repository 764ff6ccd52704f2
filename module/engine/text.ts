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
}

/** Fills blanks in one pass, so braces in a user's words are never read as another blank. */
export function formatText(arg: TextArg, localizer: Localizer): string {
  if (typeof arg !== "object") return String(arg);
  if (Array.isArray(arg)) return arg.map((each) => formatText(each, localizer)).join(", ");
  if ("who" in arg) return localizer.name(arg.who);
  return localizer.translate(arg.key).replace(/\{(\w+)\}/g, (whole, name: string) => {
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
