import {
  type Document,
  type ErrorCode,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseAllDocuments,
  type YAMLError,
  type YAMLMap,
} from "yaml";
import { excerpt } from "../../module/engine/refusal";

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
  if (text.startsWith("{\\rtf")) return "This is rich text. Save it as plain text.";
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

interface Sized {
  node: unknown;
  /** It is 0 until all of the node has been counted. */
  size: number;
}

/** What `<<` merges: one value, or a list of them. */
const mergedBy = (value: unknown): unknown[] => (isSeq(value) ? value.items : [value]);

/** The keys and indexes that lead to a value. */
export type Path = (string | number)[];

/** A file of YAML or JSON that knows where each of its values is written. It throws for one that cannot be read. */
export class YamlFile {
  readonly value: unknown;
  readonly #lines = new LineCounter();
  readonly #document: Document;
  readonly #anchors = new Map<string, Sized>();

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
    this.#withoutAliases(document.contents);
    this.value = document.toJS();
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

  #child(node: unknown, step: Path[number]): { key: unknown; value: unknown } | undefined {
    if (isSeq(node)) return typeof step === "number" ? { key: node.items[step], value: node.items[step] } : undefined;
    if (!isMap(node)) return undefined;
    const pairOf = (name: string) => node.items.find(({ key }) => isScalar(key) && key.source === name);
    const sources = mergedBy(pairOf("<<")?.value);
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
      if (name === "<<" && !mergedBy(value).every(isMap))
        throw this.#errorAt(key, "<< takes an alias of something with keys, such as an entry of the cast.");
    }
  }

  /**
   * Gives the node, or the one that it is an alias of, with how many keys and values are in it. It does the same to all
   * that is inside, and checks their keys. The parser would search the whole file for each alias, and limits no merges.
   */
  #withoutAliases(node: unknown): Sized {
    if (isAlias(node)) {
      const [anchor, name] = [this.#anchors.get(node.source), excerpt(node.source)];
      if (!anchor) throw this.#errorAt(node, `The alias *${name} has no anchor &${name} before it.`);
      if (!anchor.size) throw this.#errorAt(node, `The alias *${name} is inside what it stands for.`);
      return anchor;
    }
    const sized = { node, size: 0 };
    if (isNode(node) && node.anchor) this.#anchors.set(node.anchor, sized);
    let size = 1;
    const counted = (child: unknown) => {
      const inner = this.#withoutAliases(child);
      if ((size += inner.size) <= MAX_VALUES) return inner.node;
      throw this.#errorAt(child, `A file can hold at most ${MAX_VALUES} values, with its aliases written out.`);
    };
    if (isSeq(node)) node.items = node.items.map(counted);
    if (isMap(node)) {
      for (const pair of node.items) [pair.key, pair.value] = [counted(pair.key), counted(pair.value)];
      this.#checkKeys(node);
    }
    sized.size = size;
    return sized;
  }
}
