import { existsSync } from "node:fs";
import path from "node:path";
import { Marked } from "marked";
import { readText } from "../files.mjs";

/** @import { Fields } from "./sources.mjs" */

/** Foundry would turn an example of a link or a roll into the real thing, unless its text is in two pieces. */
const ENRICHED = /@(?=\w+\[)|\[(?=\[)/g;

/**
 * A page of the manual as a journal page. Its pictures show the practice table, so they are left out.
 * @param {string} markdown
 * @param {string} key
 * @param {(key: string) => string | undefined} placeOf Where a page of the manual is in the journal, if it is there.
 */
function render(markdown, key, placeOf) {
  const marked = new Marked({
    renderer: {
      image: () => "",
      link({ href, tokens }) {
        const label = this.parser.parseInline(tokens, this.parser.textRenderer);
        const [, file = key, anchor = ""] = /^(?:(?:\.\/)?([\w-]+)\.md)?(#.*)?$/.exec(href) ?? ["", ""];
        const place = placeOf(file);
        return place ? `@[${place}${anchor}]{${label}}` : this.parser.parseInline(tokens);
      },
    },
  });
  const [title, ...body] = marked.lexer(markdown);
  if (title?.type !== "heading") throw new Error(`docs/${key}.md must begin with its title.`);
  const text = marked
    .parser(body)
    .replaceAll(/<p>\s*<\/p>\n?/g, "")
    .replaceAll(/<code[^>]*>.*?<\/code>/gs, (code) => code.replaceAll(ENRICHED, "<span>$&</span>"));
  return { key, name: String(title.text), type: "text", text };
}

/**
 * Gives an entry that lists pages of the `manual`, by their names in docs/, those pages.
 * @param {string} root
 * @param {string} pack
 * @param {Fields} source
 * @returns {Fields}
 */
export function withManual(root, pack, { manual, ...source }) {
  if (!Array.isArray(manual)) return source;
  const keys = manual.map(String);
  const missing = keys.find((key) => !existsSync(path.join(root, "docs", `${key}.md`)));
  if (missing) throw new Error(`${String(source.key)}: docs/${missing}.md is missing.`);
  /** @param {string} key */
  const placeOf = (key) => (keys.includes(key) ? `${pack}/${String(source.key)}/pages/${key}` : undefined);
  return { ...source, pages: keys.map((key) => render(readText(root, "docs", `${key}.md`), key, placeOf)) };
}
