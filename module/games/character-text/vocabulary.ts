import { valueAt } from "../../engine/changes";
import type { Rulings } from "../../engine/entities";
import { WEAPON_KINDS } from "../common/weapons";
import { ATTRIBUTES } from "../pool/rules/dice";
import { CORE_SKILL_IDS } from "../pool/skill-names";
import { type KnownItem, KnownItems } from "./known-items";
import { CHARACTER_PROPERTIES, LABEL_IDS, RANKS } from "./properties";
import { isNumber, isSigned, keyOf, keyOfTokens, type Token } from "./tokens";
import { TOTALS } from "./totals";
import { Words } from "./words";

/** What a new item can be told to be from the main word of its name. Each has a list, such as `meleeNames`. */
const SORTS = [...WEAPON_KINDS, "armor", "gear"] as const;
export type Sort = (typeof SORTS)[number];

/** A shorter word could end another by chance, as "mace" ends "grimace". */
const SHORTEST_ENDING = 5;

const NUMBERS = [...CHARACTER_PROPERTIES.flatMap(({ word, field }) => (field.range ? word : [])), ...TOTALS];

/** These are followed by a word, which may stand after a colon or on the next line. */
export const TAKE_A_WORD = ["rank", "size", "tactic", "morale", "standingDefense", "stun", "withdrawn", "deck"];

/** These say something of an item, and are not one themselves. */
export const ADJECTIVES = ["light", "medium", "heavy", "melee", "thrown", "tiny", "gigantic", "area", "ticked"];

/** All that a reader knows of one language and one world. It can tell what some tokens are about, in either game. */
export class Vocabulary {
  readonly words: Words;
  readonly items: KnownItems;

  constructor(
    translate: (key: string) => string,
    items: readonly KnownItem[],
    readonly rulings: Rulings,
  ) {
    this.words = new Words(translate);
    this.items = new KnownItems(items);
  }

  /** The items with a name. A core skill answers to its name in this language, even if the compendium is in another. */
  itemsNamed(tokens: readonly Token[]): readonly KnownItem[] {
    const named = this.items.named(keyOfTokens(tokens));
    const core = named.length ? undefined : this.words.whole(tokens, CORE_SKILL_IDS);
    if (!core) return named;
    const skills = this.items.ofType("skill").filter(({ system }) => valueAt(system, "countsAs") === core);
    return skills.slice(-1).map((skill) => ({ ...skill, name: this.words.write(core) }));
  }

  /** What the main word of a name says that it is. That word is the last or the first, as the language file says. */
  sortOf(tokens: readonly Token[]): Sort | undefined {
    const of = tokens.findIndex((token, index) => index > 0 && this.words.whole([token], ["of"]));
    const main = tokens.slice(0, of < 0 ? undefined : of).at(this.words.is("first", "mainWord") ? 0 : -1);
    if (main?.kind !== "word") return undefined;
    const key = keyOf(main.text);
    const singulars = [...this.words.keys("pluralEndings")].map((end) =>
      key.endsWith(end) ? key.slice(0, -end.length) : key,
    );
    const names = (sort: Sort) => this.words.keys(`${sort}Names`);
    const endsIt = (name: string) => name.length >= SHORTEST_ENDING && key.endsWith(name);
    return (
      SORTS.find((sort) => [key, ...singulars].some((each) => names(sort).has(each))) ??
      SORTS.find((sort) => [...names(sort)].some(endsIt))
    );
  }

  isSkill = (tokens: readonly Token[]): boolean => this.itemsNamed(tokens).some(({ type }) => type === "skill");

  isRank = (tokens: readonly Token[]): boolean => !!this.words.whole(this.words.after(tokens, ["articles"]), RANKS);

  isLabel = (tokens: readonly Token[]): boolean => !!this.words.whole(tokens, LABEL_IDS);

  /** Whether they name something that a number must follow. */
  takesNumber = (tokens: readonly Token[]): boolean => !!this.words.whole(tokens, NUMBERS) || this.isSkill(tokens);

  isItem = (tokens: readonly Token[]): boolean => this.itemsNamed(tokens).length > 0 || !!this.sortOf(tokens);

  /** Whether they read as a sentence, and not as a name. */
  isProse = (tokens: readonly Token[], longestName = 4): boolean => {
    const is = (at: number, ...ids: string[]) => this.words.whole(tokens.slice(at, at + 1), ids);
    // "Sword of the north" is a name, and "wants a sword" is not.
    const isSentence = (_: Token, at: number) =>
      is(at, "prose") ?? (at > 0 && is(at, "articles") && !is(at - 1, "of", "to", "and"));
    return tokens.length > longestName || tokens.some(isSentence);
  };

  /** The attribute that they give a number for. */
  attributeIn(tokens: readonly Token[]): string | undefined {
    const { id, rest = [] } = this.words.start(tokens, ATTRIBUTES) ?? {};
    return isNumber(rest[0]) ? id : undefined;
  }

  /** Whether they could only be details of an item, such as "heavy armor", "4D" or "+1 Defense". */
  areDetails(tokens: readonly Token[]): boolean {
    const details = [...ADJECTIVES, ...WEAPON_KINDS, "weapon", "armor", "gear", "talent", "ability", "speed"];
    const rest = this.words.after(tokens, ADJECTIVES);
    return isSigned(tokens[0]) || tokens[0]?.kind === "dice" || !!this.words.whole(rest, details);
  }

  /** Whether they say something of a character that we have a word for: a rating, a rank, an item or a label. */
  isRecognized = (tokens: readonly Token[]): boolean => {
    const number = tokens.findIndex(isNumber);
    const name = number === 0 ? tokens.slice(1) : tokens.slice(0, number < 0 ? undefined : number);
    const hasWord = this.words.start(tokens, [...TAKE_A_WORD, "notes", "look"])?.rest.length;
    return this.takesNumber(name) || this.isItem(name) || this.isRank(tokens) || this.isLabel(tokens) || !!hasWord;
  };
}
