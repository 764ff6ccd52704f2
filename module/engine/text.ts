/** Words that each viewer reads in their own language: a translation key, and what fills its blanks. */
export interface Text {
  key: string;
  args?: Record<string, Blank>;
}

/** A character, by uuid. Each viewer gets the name that they may know. */
export interface Mention {
  who: string;
}

/** A string here is a user's own words, and is never translated. */
export type Blank = string | number | Text | Mention | Blank[];

export function text(key: string, args?: Record<string, Blank>): Text {
  return args ? { key, args } : { key };
}

export interface Voice {
  translate(key: string): string;
  name(uuid: string): string;
}

/** Fills blanks in one pass, so braces in a user's words are never read as another blank. */
export function spell(blank: Blank, voice: Voice): string {
  if (typeof blank !== "object") return String(blank);
  if (Array.isArray(blank)) return blank.map((each) => spell(each, voice)).join(", ");
  if ("who" in blank) return voice.name(blank.who);
  return voice.translate(blank.key).replace(/\{(\w+)\}/g, (whole, name: string) => {
    const filling = blank.args?.[name];
    return filling === undefined ? whole : spell(filling, voice);
  });
}

export const named = ({ uuid }: { uuid: string }): Mention => ({ who: uuid });
