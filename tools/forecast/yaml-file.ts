import {
  type Document,
  type ErrorCode,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseAllDocuments,
  type YAMLError,
  type YAMLMap,
} from "yaml";
import { excerpt } from "../../module/engine/refusal";

const MAX_ALIASES = 1000;

/** The most keys and values, with each alias counted as all that it stands for. */
const MAX_VALUES = 500_000;

const COLON_HINT = "Check the indentation here, and put quotes around any text that has a colon in it.";

/** In place of the parser's own words, where those take a knowledge of YAML's grammar. */
const SYNTAX_CAUSES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "This line is indented with a tab. YAML allows only spaces there.",
  BLOCK_AS_IMPLICIT_KEY: `A key cannot begin inside a value. ${COLON_HINT}`,
  MULTILINE_IMPLICIT_KEY: "A key needs a colon and a space after it.",
  RESOURCE_EXHAUSTION: "The brackets or lists are nested too deeply.",
};

function syntaxCause({ code, message, pos }: YAMLError, text: string): string {
  if (text.startsWith("```", pos[0])) return "Remove the lines of backticks, which belong to Markdown.";
  if (/^\/[/*]/.test(text.slice(pos[0]))) return "A comment begins with #, not with a slash.";
  const [, bracket] = /sufficiently indented and end with a (.)/.exec(message) ?? [];
  if (bracket) return `A ${bracket} is missing, or pasted JSON has a line that is not indented further than its key.`;
  return SYNTAX_CAUSES[code] ?? `${excerpt(message, 120)}.`;
}

/** Mends what an editor or a web page changes unseen. Every line and column stays where it was. */
const withPlainSpacing = (text: string) =>
  text.replace(/\r\n?/g, "\n").replace(/^[ \u00a0-]+|(?<=:)\u00a0+/gm, (spaces) => spaces.replaceAll("\u00a0", " "));

const isBlank = ({ contents, errors }: Document) =>
  !errors.length && (!contents || (isScalar(contents) && contents.source === ""));

/** The keys and indexes that lead to a value. */
export type Path = (string | number)[];

/** A file of YAML or JSON that knows where each of its values is written. It throws for one that cannot be read. */
export class YamlFile {
  readonly value: unknown;
  readonly #lines = new LineCounter();
  readonly #document: Document;
  readonly #anchors = new Map<string, { size?: number }>();
  #aliases = 0;

  constructor(
    readonly name: string,
    text: string,
  ) {
    // The parser's own check of repeated keys takes minutes over a large file, and does not name the key.
    const options = { lineCounter: this.#lines, prettyErrors: false, merge: true, uniqueKeys: false };
    const plain = withPlainSpacing(text);
    const [document, second] = parseAllDocuments(plain, options).filter((each) => !isBlank(each));
    if (!document) throw new Error(`${name}: The file is empty, or has only comments.`);
    const [problem] = [...document.errors, ...document.warnings];
    if (problem) throw this.#errorAt(problem.pos[0], syntaxCause(problem, plain));
    if (second) throw this.#errorAt(second.range[0], "A second document begins here. A file holds one encounter.");
    this.#document = document;
    this.#checkedSize(document.contents);
    this.value = document.toJS({ maxAliasCount: -1 });
  }

  /** An error that points to the value at `path`, or to its key. If it is left out, to what should hold it. */
  error(path: Path, message: string, pointsTo: "key" | "value"): Error {
    let [node, written]: unknown[] = [this.#document.contents, this.#document.contents];
    for (const [depth, step] of path.entries()) {
      const found = this.#child(node, step);
      if (!found) break;
      const isAtKey = !isScalar(found.value) || (pointsTo === "key" && depth === path.length - 1);
      [node, written] = [found.value, isAtKey ? found.key : found.value];
    }
    return this.#errorAt(written, message);
  }

  #child(parent: unknown, step: Path[number]): { key: unknown; value: unknown } | undefined {
    const node = isAlias(parent) ? parent.resolve(this.#document) : parent;
    if (isSeq(node)) return typeof step === "number" ? { key: node.items[step], value: node.items[step] } : undefined;
    if (!isMap(node)) return undefined;
    const pairOf = (name: string) => node.items.find(({ key }) => isScalar(key) && key.source === name);
    const merged = pairOf("<<")?.value;
    const sources = isSeq(merged) ? merged.items : [merged];
    return pairOf(String(step)) ?? sources.map((source) => this.#child(source, step)).find(Boolean);
  }

  #position(at: unknown) {
    return this.#lines.linePos(typeof at === "number" ? at : (isNode(at) && at.range?.[0]) || 0);
  }

  /** `at` is a node, or an offset in the text. */
  #errorAt(at: unknown, message: string): Error {
    const { line, col } = this.#position(at);
    return new Error(`${this.name}:${line}:${col}: ${message}`);
  }

  #checkKeys({ items }: YAMLMap): void {
    const seen = new Map<string, Node>();
    for (const { key, value } of items) {
      if (!isScalar(key)) throw this.#errorAt(key ?? value, "A key must be a word.");
      const name = key.source ?? "";
      const first = seen.get(name);
      if (first)
        throw this.#errorAt(key, `“${excerpt(name)}” is given twice, here and in line ${this.#position(first).line}.`);
      seen.set(name, key);
      if (name === "<<") this.#checkMerge(key, value);
    }
  }

  #checkMerge(key: Node, value: unknown): void {
    const sources = isSeq(value) ? value.items : [value];
    if (!sources.every((source) => isMap(isAlias(source) ? source.resolve(this.#document) : source)))
      throw this.#errorAt(key, "<< takes an alias of something with keys, such as an entry of the cast.");
  }

  /** Counts the keys and values of a node without copying any, and checks its keys and aliases on the way. */
  #checkedSize(node: unknown): number {
    if (isPair(node)) return this.#checkedSize(node.key) + this.#checkedSize(node.value);
    if (isAlias(node)) {
      const anchor = this.#anchors.get(node.source);
      const name = excerpt(node.source);
      if (++this.#aliases > MAX_ALIASES) throw this.#errorAt(node, `A file can have at most ${MAX_ALIASES} aliases.`);
      if (!anchor) throw this.#errorAt(node, `The alias *${name} has no anchor &${name} before it.`);
      if (!anchor.size) throw this.#errorAt(node, `The alias *${name} is inside what it stands for.`);
      return anchor.size;
    }
    if (!isNode(node)) return 0;
    const anchor: { size?: number } = {};
    if (node.anchor) this.#anchors.set(node.anchor, anchor);
    let size = 1;
    if (isCollection(node)) for (const item of node.items) size += this.#checkedSize(item);
    if (isMap(node)) this.#checkKeys(node);
    if (size > MAX_VALUES)
      throw this.#errorAt(node, `A file can hold at most ${MAX_VALUES} values, with its aliases written out.`);
    return (anchor.size = size);
  }
}
