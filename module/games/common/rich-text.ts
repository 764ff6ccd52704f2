import { decodeHTML } from "entities/decode";
import { Parser } from "htmlparser2";

export { asHtml, textToHtml } from "./text-to-html";

const PARAGRAPHS = /^(p|h[1-6]|blockquote|pre|hr|table|ul|ol|dl|section|article|aside|details|figure)$/;
const LINES = /^(div|li|tr|dt|dd|summary|caption|figcaption)$/;
const UNREADABLE = /^(script|style|template|title|iframe|noscript)$/;

/** Undoes what `textToHtml` does to spaces. */
const decoded = (html: string): string =>
  decodeHTML(html.replace(/&nbsp;|\u00a0/g, " ").replace(/&emsp;|\u2003/g, "\t"));

/** Whether an element with these classes is a secret of Foundry's editor that has not been revealed. */
function isSecret(classes = ""): boolean {
  const names = classes.split(/\s+/);
  return names.includes("secret") && !names.includes("revealed");
}

/** Collects words, and holds back each gap until there are more words to follow it. */
class TextWriter {
  text = "";
  #breaks = 0;
  #gap = "";
  #marker = "";

  /** Asks for at least so many line breaks before the next words. */
  separate(breaks: number): void {
    if (!this.#marker) this.#breaks = Math.max(this.#breaks, breaks);
  }

  lineBreak(): void {
    this.#breaks += 1;
  }

  gap(gap = " "): void {
    if (gap.length > this.#gap.length) this.#gap = gap;
  }

  /** Sets what the next words start with, such as a list's dash. */
  mark(marker: string): void {
    this.#marker = marker;
  }

  write(words: string): void {
    const before = this.text && ("\n".repeat(this.#breaks) || this.#gap);
    this.text += before + this.#marker + words;
    [this.#breaks, this.#gap, this.#marker] = [0, "", ""];
  }
}

/**
 * The text that some HTML reads as, with a blank line between paragraphs. It gives back what `textToHtml` was given.
 * Pass `secrets: false` for a reader who does not own the document.
 */
export function htmlToText(html: string, { secrets = true } = {}): string {
  const writer = new TextWriter();
  const open: { name: string; isHidden: boolean; count: number }[] = [];
  const isInside = (tag: string) => open.some(({ name }) => name === tag);
  const isHidden = () => open.at(-1)?.isHidden ?? false;
  // Foundry's editor puts a paragraph inside each item of a list and each cell of a table.
  const separate = (name: string) => {
    if (isInside("td") || isInside("th")) return PARAGRAPHS.test(name) ? writer.gap() : undefined;
    if (PARAGRAPHS.test(name)) writer.separate(isInside("li") ? 1 : 2);
    else if (LINES.test(name)) writer.separate(1);
  };
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const parent = open.at(-1);
        const hides = isHidden() || UNREADABLE.test(name) || (!secrets && isSecret(attributes.class));
        if (!hides) {
          separate(name);
          if (name === "br") writer.lineBreak();
          if (name === "td" || name === "th") writer.gap(" | ");
          if (name === "li") writer.mark(parent?.name === "ol" ? `${++parent.count}. ` : "- ");
        }
        open.push({ name, isHidden: hides, count: 0 });
      },
      onclosetag(name) {
        if (open.pop()?.isHidden) return;
        if (name === "li") writer.mark("");
        separate(name);
      },
      ontext(text) {
        if (isHidden()) return;
        if (isInside("pre")) return writer.write(decoded(text));
        for (const [index, word] of text.split(/[ \t\r\n]+/).entries()) {
          if (index) writer.gap();
          if (word) writer.write(decoded(word));
        }
      },
    },
    { decodeEntities: false },
  );
  parser.end(html);
  return writer.text.trimEnd();
}
