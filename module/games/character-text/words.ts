import { memoize } from "es-toolkit";
import { keyOf, keyOfTokens, type Token } from "./tokens";

/** No word of the language file is made of more tokens than this. */
const LONGEST = 5;

/** The words that the reader knows. Each id has a list in the language file, whose first word is the one to write. */
export class Words {
  readonly #lists = memoize((id: string) =>
    this.translate(`PNP.Text.Word.${id}`)
      .split(",")
      .map((word) => word.trim()),
  );

  /** The spellings of one id, as `keyOf` gives them. */
  readonly keys = memoize((id: string) => new Set(this.#lists(id).map(keyOf).filter(Boolean)));

  constructor(readonly translate: (key: string) => string) {}

  write(id: string): string {
    return this.#lists(id)[0] ?? id;
  }

  is(typed: string, id: string): boolean {
    return this.keys(id).has(keyOf(typed));
  }

  /** The first of some ids that all of the tokens spell. Words in quotes are a user's own, and never ours. */
  whole<Id extends string>(tokens: readonly Token[], ids: readonly Id[]): Id | undefined {
    if (tokens.length > LONGEST || tokens.some(({ kind }) => kind !== "word")) return undefined;
    const key = keyOfTokens(tokens);
    return ids.find((id) => this.keys(id).has(key));
  }

  /** The id that most of the first tokens spell, and the tokens after them. */
  start<Id extends string>(tokens: readonly Token[], ids: readonly Id[]): { id: Id; rest: Token[] } | undefined {
    for (let length = Math.min(LONGEST, tokens.length); length > 0; length--) {
      const id = this.whole(tokens.slice(0, length), ids);
      if (id) return { id, rest: tokens.slice(length) };
    }
    return undefined;
  }

  /** The tokens without any of these words at their start. */
  after(tokens: readonly Token[], ids: readonly string[]): Token[] {
    const rest = this.start(tokens, ids)?.rest;
    return rest?.length ? rest : [...tokens];
  }
}
