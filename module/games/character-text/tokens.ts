// The smallest pieces of a character's text. Each knows where it stands, so that a window can mark it.
import { BoundedMemo } from "../../engine/caches";
import { normalizeTyped } from "../../engine/input";

export interface Span {
  from: number;
  to: number;
}

export interface Token extends Span {
  kind:
    | ("word" | "quoted" | "other")
    | ("number" | "dice" | "times")
    | ("open" | "close" | "comma" | "semicolon" | "colon")
    | ("line" | "bullet" | "heading");
  /** For the three kinds of number, its digits and any sign. For a heading, its marks. */
  text: string;
}

type NumberToken = Token & { kind: "number" | "dice" | "times" };

export const isNumber = (token: Token | undefined): token is NumberToken =>
  token?.kind === "number" || token?.kind === "dice" || token?.kind === "times";

export const isSigned = (token: Token | undefined): boolean => isNumber(token) && /^[+-]/.test(token.text);

export const isLoneNumber = (tokens: readonly Token[]): boolean => tokens.length === 1 && isNumber(tokens[0]);

/** A hyphen at the end of a line stays only before a capital that follows a small letter, as in Jean-Luc. */
export const withoutBreaks = (typed: string): string =>
  typed.replace(/(?<=\p{Ll})-[ \t]*[\r\n]+[ \t>]*(?=\p{Lu})/gu, "-").replace(/[-‐\u00ad][ \t]*[\r\n]+[ \t>]*/g, "");

/** Typed words on one line, without a PDF's ligatures and broken words. */
export const tidied = (typed: string): string =>
  normalizeTyped(withoutBreaks(typed).replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize("NFKC")));

const keys = new BoundedMemo<string>();

/** What two names must share to be the same: their letters and digits, in any case. */
export const keyOf = (typed: string): string =>
  keys.get(typed, () =>
    typed
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]|ʼ/gu, ""),
  );

/** Blank for tokens that could not be a name. */
export const keyOfTokens = (tokens: readonly Token[]): string =>
  tokens.every(({ kind }) => kind !== "other") ? tokens.reduce((key, { text }) => key + keyOf(text), "") : "";

/** In quotes, a backslash comes before a quote or a backslash, and `\r` is a carriage return. */
export const quoted = (words: string): string => `"${words.replace(/["\\]/g, "\\$&").replaceAll("\r", "\\r")}"`;

export const unquoted = (typed: string): string =>
  typed
    .slice(1, -1)
    .replace(/\r\n?/g, "\n")
    .replace(/\\(["\\r])/g, (_, escaped: string) => (escaped === "r" ? "\r" : escaped));
