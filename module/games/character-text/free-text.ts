// After "Notes:" or "Look:" come a user's own words, in which nothing is looked for.
import { type Span, withoutBreaks } from "./tokens";

const LINE = /([^\r\n]*)(?:\r\n?|\n|$)/y;
const NEXT_LABEL = /[;,.|][ *]*(\p{L}[\p{L} ]{1,24})\**:/gu;
const OWN_LINE = /^[\s>]*$|^\s*#|:|^\P{L}*(?:\p{L}+ ){1,2}[+-]?\d|\([^()]*\)\W{0,4}$/u;
const BULLET = /^[-*+•] /;

function lineAt(source: string, from: number): Span & { next: number } {
  LINE.lastIndex = from;
  const [whole = "", line = ""] = LINE.exec(source) ?? [];
  return { from, to: from + line.length, next: from + whole.length };
}

/** A sentence that a PDF has broken goes on with a small letter, or is long enough to be one. */
const goesOn = (line: string): boolean => /^\p{Ll}|(?: [^\s,;]+){5}/u.test(line);

/**
 * The words that start at `from`. They end with their line, or at the next label on it, unless the lines below go on
 * with them. `isOurs` says whether some words are a label, an item or anything else that the reader knows.
 */
export function freeText(source: string, from: number, isOurs: (typed: string) => boolean): Span & { text: string } {
  let line = lineAt(source, from);
  let text = source.slice(from, line.to);
  for (const { index, 1: label = "" } of text.matchAll(NEXT_LABEL)) {
    if (isOurs(label)) return { from, to: from + index, text: text.slice(0, index + Number(text[index] === ".")) };
  }
  let before = text.trim();
  const mayBeList = !before;
  while (line.next > line.to) {
    const next = lineAt(source, line.next);
    const words = source.slice(next.from, next.to).replace(/^[\s>]+/, "");
    const isListed = mayBeList && BULLET.test(words);
    if (OWN_LINE.test(words) || isOurs(words.replace(/[,;].*/, "")) || (before && !isListed && !goesOn(words))) break;
    text += (isListed || /[.!?‐-]$/.test(before) ? "\n" : " ") + words;
    [line, before] = [next, words.trim()];
  }
  return {
    from,
    to: line.to,
    text: withoutBreaks(text)
      .replace(/\|[ \t]*$/, "")
      .trim(),
  };
}
