// Markdown and its relatives only decorate a character. A parser of Markdown would lose each word's place in the text.

const DECORATION = [
  /^[ \t>]*(?:```|~~~)\w*[ \t]*$/,
  // A rule, and the line under a table's headings.
  /^[-=_|: \t>]{3,}$/,
  /<\/?(?:br|[biup]|em|strong) ?\/?>/,
  /\[\[|\]\]/,
  // Words that are struck out do not count.
  /~~[^~"“”„«»\r\n]{1,500}~~/,
  /[*`~\\]|(?<![\p{L}\p{N}_])_+|_+(?![\p{L}\p{N}_])/u,
];
const ANY_DECORATION = new RegExp(DECORATION.map(({ source }) => source).join("|"), "gmu");

const LINKS = [
  /(\[)([^[\]\n]{1,200})(\]\([^\s()"]*[/.#:][^\s()"]{0,500}\))/g,
  /(@\w+\[[\w.-]+\]\{)([^{}\n]{1,200})(\})/g,
];

const blank = (typed: string): string => " ".repeat(typed.length);

/** The text with spaces in place of its decoration, so that everything else stays where it was. */
export function withoutMarkdown(source: string): string {
  const labelOnly = (_: string, before: string, label: string, after: string) => blank(before) + label + blank(after);
  return LINKS.reduce((text, link) => text.replace(link, labelOnly), source).replace(ANY_DECORATION, blank);
}

/** What can stand before a line's first word: spaces, quote marks, a heading's marks, bullets and a list's number. */
export const LINE_START =
  /(?:[\p{Zs}\p{Cf}\t>#]|[\p{So}\p{Co}•◦‣⁃·∙]|\ufe0f|[-+–—](?!\d)|\*(?= )|o(?=\t)|\d{1,3}[.)](?=[ \t]+[\p{L}*])|\[[ xX]\](?= ))*/uy;

export const BOLD = /(\*\*|__)[^*_\r\n]{1,200}\1/y;
