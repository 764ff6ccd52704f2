import { freeText } from "./free-text";
import { BOLD, LINE_START, withoutMarkdown } from "./markdown";
import { type Token, tidied, unquoted } from "./tokens";
import type { Vocabulary } from "./vocabulary";

const SPACE = /[\p{Zs}\p{Cf}]+/uy;
const LINE_END = /\r\n?|[\n\v\f\u2028\u2029]/y;
const QUOTED = /(?<![\p{L}\p{N}"\\])(?:"(?:[^"\\]|\\.)*"|[“„«][^“”„«»]*[”“»])(?![\p{L}\p{N}])/suy;
const WORD = /\p{L}(?:[-‐\u00ad][ \t]*(?:\r\n?|\n)[ \t>]*(?=\p{L})|[\p{L}\p{M}\p{Cf}]|['’‐‑&_-](?=\p{L}))*['’]?/uy;
const REST_OF_WORD = /(?:-?[\p{L}\p{N}])+/uy;
const NUMBER = /(?:[+＋] ?|[-−–])?\p{Nd}+(?:[.,]\d+)?/uy;
const UNIT = /\p{Zs}?(?:×|\p{L}+\d*)(?![\p{L}'’-])/uy;
const AFTER_TIMES = / ?\d+(?![\p{L}\d])/uy;

const PUNCTUATION: [RegExp, Token["kind"]][] = [
  [/[([{（]/y, "open"],
  [/[)\]}）]/y, "close"],
  [/[:：=]+|\.{2,}|…+|[-–—]+/y, "colon"],
  [/[;；.。!]/y, "semicolon"],
  [/[,，、|\t•·∙]|\/(?! ?\d)/y, "comma"],
  [/./suy, "other"],
];

class Tokenizer {
  readonly tokens: Token[] = [];
  readonly #plain: string;
  #at = 0;
  /** The words since the last punctuation. */
  #words: Token[] = [];
  #depth = 0;
  /** Where the bold words that start this line end. */
  #boldEnd = Infinity;

  constructor(
    private readonly source: string,
    private readonly vocabulary: Vocabulary,
  ) {
    this.#plain = withoutMarkdown(source);
    this.#startLine();
    while (this.#at < source.length) this.#next();
  }

  #match(pattern: RegExp, from = this.#at, text = this.#plain): string {
    pattern.lastIndex = from;
    return pattern.exec(text)?.[0] ?? "";
  }

  #add(kind: Token["kind"], length: number, text = this.#plain.slice(this.#at, this.#at + length)): void {
    const token = { kind, text, from: this.#at, to: (this.#at += length) };
    this.tokens.push(token);
    if (kind === "word") this.#words.push(token);
    else this.#words = [];
    if (kind === "open" || kind === "close") this.#depth += kind === "open" ? 1 : -1;
  }

  #startLine(): void {
    const start = this.#match(LINE_START, this.#at, this.source);
    const bold = this.#match(BOLD, this.#at + start.length, this.source);
    const isBullet = /[^\s\p{Cf}>#]/u.test(start);
    this.#depth = 0;
    this.#boldEnd = bold ? this.#at + start.length + bold.length : Infinity;
    const isAllBold = bold && !isBullet && !this.#match(/[ \t:]*[^\s:(]/y, this.#boldEnd);
    const heading = /#+/.exec(start)?.[0] ?? (isAllBold ? "**" : "");
    if (heading || isBullet) this.#add(heading ? "heading" : "bullet", start.length, heading);
    else this.#at += start.length;
  }

  #next(): void {
    const space = this.#match(SPACE);
    if (space) return void (this.#at += space.length);
    const lineEnd = this.#match(LINE_END);
    if (lineEnd) {
      const isLabelAlone = ["line", "heading", "bullet"].includes(
        this.tokens.at(-1 - this.#words.length)?.kind ?? "line",
      );
      if (isLabelAlone && this.#addFreeText(0)) return;
      this.#add("line", lineEnd.length);
      return this.#startLine();
    }
    if (this.#at >= this.#boldEnd) {
      this.#boldEnd = Infinity;
      if (this.#words.length && this.#match(WORD)) return void (this.#addFreeText(0) || this.#add("colon", 0));
    }
    const inQuotes = this.#match(QUOTED, this.#at, this.source);
    if (inQuotes) return this.#add("quoted", inQuotes.length, unquoted(inQuotes));
    if (this.#addNumber() || this.#addWord()) return;
    for (const [pattern, kind] of PUNCTUATION) {
      const { length } = this.#match(pattern);
      if (length) return void ((kind === "colon" && this.#addFreeText(length)) || this.#add(kind, length));
    }
  }

  #addNumber(): boolean {
    const { words } = this.vocabulary;
    const digits = this.#match(NUMBER);
    if (!digits) return false;
    const text = digits.normalize("NFKC").replace(/[−–]/, "-").replace(" ", "");
    const unit = this.#match(UNIT, this.#at + digits.length);
    const isJoined = /^\S/.test(unit);
    const length = digits.length + unit.length;
    if (words.is(unit, "diceMark")) this.#add("dice", length, text);
    else if (unit.endsWith("×") || (isJoined && words.is(unit, "times"))) this.#add("times", length, text);
    // Dice of another size must not pass for part of a name, as the number in "9mm pistol" does.
    else if (isJoined && words.is(unit.replace(/\d+$/, ""), "diceMark")) this.#add("other", length);
    else if (isJoined && !this.#isKnown(unit.replace(/\d+$/, ""))) this.#add("word", length);
    else this.#add("number", digits.length, text);
    return true;
  }

  #isKnown(typed: string): boolean {
    const words = tidied(typed).split(" ");
    const tokens = words.map((text): Token => ({ kind: "word", text, from: 0, to: 0 }));
    const { vocabulary } = this;
    const isLabel = vocabulary.words.whole(tokens, ["notes", "look", "tactic", "deck"]) ?? vocabulary.isLabel(tokens);
    return !!isLabel || vocabulary.takesNumber(tokens) || vocabulary.itemsNamed(tokens).length > 0;
  }

  #addWord(): boolean {
    const { words } = this.vocabulary;
    let word = this.#match(WORD) || this.#match(/[×&]/y);
    if (!word) return false;
    const count = (word === "×" || words.is(word, "times")) && this.#match(AFTER_TIMES, this.#at + word.length);
    if (count) this.#add("times", word.length + count.length, count.trim());
    else {
      const rest = this.#match(REST_OF_WORD, this.#at + word.length);
      if (rest && !this.#isKnown(word)) word += rest;
      const isShortened = word.length === 1 || words.is(word, "abbreviations");
      if (isShortened && this.#match(/\.(?!\.)/y, this.#at + word.length)) word += ".";
      this.#add("word", word.length, word === "&" ? words.write("and") : word);
    }
    return true;
  }

  /** After the label of notes or of a look, takes what follows its colon as if it were in quotes. */
  #addFreeText(colon: number): boolean {
    if (this.#depth > 0 || !this.vocabulary.words.whole(this.#words, ["notes", "look"])) return false;
    const from = this.#at + colon + this.#match(SPACE, this.#at + colon).length;
    const inQuotes = this.#match(QUOTED, from, this.source);
    const isAllQuoted = inQuotes && !this.#match(/[ \t]*[^\s,;]/y, from + inQuotes.length);
    const { to, text } = isAllQuoted
      ? { to: from + inQuotes.length, text: unquoted(inQuotes) }
      : freeText(this.source, from, (typed) => this.#isKnown(typed));
    this.#at = from;
    this.#add("quoted", to - from, text);
    return true;
  }
}

export const tokenize = (source: string, vocabulary: Vocabulary): Token[] => new Tokenizer(source, vocabulary).tokens;
