// This loads at start-up, for the migrations. The way back needs a parser, so it is apart, in rich-text.ts.
import { escapeText } from "entities/escape";

/**
 * A browser and Foundry's editor both drop tabs, repeated spaces and the spaces at a line's ends, so these are written
 * as spaces that stay. Any such space that the text already has is written as a number, to tell it from them.
 */
const lineToHtml = (line: string): string =>
  escapeText(line)
    .replaceAll("&nbsp;", "&#160;")
    .replaceAll("\u2003", "&#8195;")
    .replaceAll("\t", "&emsp;")
    .replace(/(?<=^| ) | $/g, "&nbsp;");

/** HTML that reads as the text does. A blank line starts a paragraph, and blank lines at either end are dropped. */
export function textToHtml(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .trimEnd()
    .replace(/^\s*\n/, "")
    .split(/(?<!\n)\n\n/)
    .map((paragraph) => paragraph && `<p>${paragraph.split("\n").map(lineToHtml).join("<br>")}</p>`)
    .join("");
}

const BLOCKS = "p|h[1-6]|div|section|ul|ol|dl|blockquote|pre|table|figure|details";
const BLOCK_START = new RegExp(`<(${BLOCKS}|hr)(\\s[^<>]*)?/?>`, "i");
const BLOCK_END = new RegExp(`</(${BLOCKS})>|<hr ?/?>`, "gi");

/**
 * HTML for whatever was written to a field of rich text, as a macro may write either. HTML is known by its blocks,
 * such as a whole paragraph. Text that was added before or after them is converted too. Doing it twice changes nothing.
 */
export function asHtml(written: string): string {
  const start = written.search(BLOCK_START);
  const last = [...written.matchAll(BLOCK_END)].at(-1);
  if (start < 0 || !last || last.index < start) return textToHtml(written);
  const end = last.index + last[0].length;
  const outside = (part: string) => (/^\s*<.*>\s*$/s.test(part) ? part : textToHtml(part));
  return outside(written.slice(0, start)) + written.slice(start, end) + outside(written.slice(end));
}
