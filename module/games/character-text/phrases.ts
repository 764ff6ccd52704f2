// A phrase is what stands between two commas, such as "Might 2", with whatever is in brackets after it as its details.
import { Refusal } from "../../engine/refusal";
import { isNumber, type Span, type Token } from "./tokens";

export interface Phrase extends Span {
  tokens: Token[];
  details: Phrase[];
  /** The strongest break between it and the phrase before. */
  follows: (typeof BREAKS)[number];
  hasColon: boolean;
  isBullet: boolean;
  /** The marks of the heading that it starts, if it starts one. */
  heading: string;
  /** It follows "Name:", or is in a table's column of names. */
  isName?: true;
}

const BREAKS = ["comma", "semicolon", "line", "paragraph"] as const;

/** Brackets any deeper than this are not understood. A written character needs three. */
const MAX_DEPTH = 6;

/** With the limit on length, this keeps any text quick to read. The largest deck has about 3,500 phrases. */
const MAX_PHRASES = 10_000;

export const startsLine = ({ follows }: Phrase): boolean => follows === "line" || follows === "paragraph";

/** A phrase that stands after a comma. */
export function phraseOf(tokens: Token[], details: Phrase[] = []): Phrase {
  const [from, to] = [tokens[0]?.from ?? 0, Math.max(tokens.at(-1)?.to ?? 0, details.at(-1)?.to ?? 0)];
  return { from, to, tokens, details, follows: "comma", hasColon: false, isBullet: false, heading: "" };
}

/** The opening brackets that are closed before their paragraph ends. Only these go on past the end of a line. */
function closedBrackets(tokens: readonly Token[]): Set<Token> {
  const closed = new Set<Token>();
  let open: Token[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.kind === "open") open.push(token);
    if (token.kind === "line" && tokens[index + 1]?.kind === "line") open = [];
    const opening = token.kind === "close" && open.pop();
    if (opening) closed.add(opening);
  }
  return closed;
}

class PhraseReader {
  readonly #closed: Set<Token>;
  #at = 0;
  #count = 0;

  constructor(private readonly tokens: readonly Token[]) {
    this.#closed = closedBrackets(tokens);
  }

  /** Reads to the end of the text, or of the brackets that `opening` starts. */
  read(opening?: Token, depth = 0): Phrase[] {
    const phrases: Phrase[] = [];
    let phrase: Phrase | undefined;
    let next: Phrase = { ...phraseOf([]), follows: opening ? "comma" : "paragraph" };
    const breakAt = (follows: Phrase["follows"]) => {
      if (BREAKS.indexOf(follows) > BREAKS.indexOf(next.follows)) next.follows = follows;
      phrase = undefined;
    };
    const started = (token: Token): Phrase => {
      if (++this.#count > MAX_PHRASES) throw new Refusal("PNP.Text.Bad.TooManyParts", { max: MAX_PHRASES });
      const made = { ...next, from: token.from };
      phrases.push(made);
      next = phraseOf([]);
      return made;
    };
    for (let token; (token = this.tokens[this.#at]);) {
      const { kind } = token;
      if (opening && kind === "line" && !this.#closed.has(opening)) break;
      this.#at++;
      if (opening && kind === "close") break;
      if (opening && ["line", "bullet", "heading", "colon"].includes(kind)) continue;
      if (kind === "line") breakAt(this.tokens[this.#at - 2]?.kind === "line" ? "paragraph" : "line");
      else if (kind === "comma" || kind === "semicolon") breakAt(kind);
      else if (kind === "bullet") next.isBullet = true;
      else if (kind === "heading") next.heading = token.text;
      else if (kind === "colon") {
        if (phrase) phrase.hasColon = true;
        breakAt("comma");
      } else if (kind === "open" && depth < MAX_DEPTH) {
        phrase ??= started(token);
        for (const detail of this.read(token, depth + 1)) phrase.details.push(detail);
        phrase.to = this.tokens[this.#at - 1]?.to ?? token.to;
      } else {
        // A word after the brackets starts the next phrase, but a number still belongs to this one.
        if (!phrase || (this.tokens[this.#at - 2]?.kind === "close" && !isNumber(token))) phrase = started(token);
        phrase.tokens.push(kind === "open" || kind === "close" ? { ...token, kind: "other" } : token);
        phrase.to = token.to;
      }
    }
    return phrases;
  }
}

export const phrasesOf = (tokens: readonly Token[]): Phrase[] => new PhraseReader(tokens).read();

/** Groups phrases, with a new group at each that `starts` one. */
export function groupsOf(phrases: readonly Phrase[], starts: (phrase: Phrase) => boolean): Phrase[][] {
  const groups: Phrase[][] = [];
  for (const phrase of phrases) {
    if (!groups.length || starts(phrase)) groups.push([]);
    groups.at(-1)?.push(phrase);
  }
  return groups;
}
