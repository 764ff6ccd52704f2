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
