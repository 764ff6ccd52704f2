// What the reader notes about one character's text as it goes through it.
import type { Game } from "../../engine/entities";
import { Refusal } from "../../engine/refusal";
import type { Text } from "../../engine/text";
import { withoutMarkdown } from "./markdown";
import { type Span, tidied, type Token } from "./tokens";
import type { Vocabulary } from "./vocabulary";

/** `known` names an item of the world or of a compendium, and `new` becomes a new item. */
export interface Mark extends Span {
  as: "name" | "read" | "known" | "new" | "unread";
}

export interface Problem extends Span {
  /** The words that were not understood. */
  words: string;
  reason: Text;
}

export const notUnderstood = (): Refusal => new Refusal("PNP.Text.Bad.NotUnderstood");

export class Reading {
  /** A later mark covers an earlier one. */
  readonly marks: Mark[] = [];
  readonly problems: Problem[] = [];
  /** The names of the skills that the text gives a number for, as `keyOf` gives them. */
  readonly skills = new Set<string>();

  constructor(
    readonly source: string,
    readonly vocabulary: Vocabulary,
    readonly game: Game,
  ) {}

  wordsAt({ from, to }: Span): string {
    return tidied(withoutMarkdown(this.source.slice(from, to)).replace(/[\r\n][ \t]*>/g, "\n"));
  }

  /** A name or other text. It is exact if it is all in quotes. */
  textOf(tokens: readonly Token[]): string {
    const [first, last] = [tokens[0], tokens.at(-1)];
    if (!first || !last) return "";
    return first === last && first.kind === "quoted" ? first.text : this.wordsAt({ from: first.from, to: last.to });
  }

  mark({ from, to }: Span, as: Mark["as"]): void {
    this.marks.push({ from, to, as });
  }

  refuse({ from, to }: Span, { text: reason }: Refusal = notUnderstood()): void {
    this.problems.push({ from, to, reason, words: this.wordsAt({ from, to }) || this.source.slice(from, to) });
  }

  /** Runs `read`. If it refuses, the words at `span` are listed with the reason, and reading goes on. */
  attempt(span: Span, read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refuse(span, error);
    }
  }
}
