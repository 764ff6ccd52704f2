// Reads what follows a character's name, phrase by phrase.
import { valueAt } from "../../engine/changes";
import type { ItemType } from "../../engine/entities";
import { Refusal } from "../../engine/refusal";
import { text } from "../../engine/text";
import { ACTOR_FIELDS, ITEM_TYPES } from "../schema";
import { type Choice, type Clues, onlyOne } from "./choose-item";
import { groupsOf, type Phrase, phraseOf, startsLine } from "./phrases";
import { CHARACTER_PROPERTIES, LABEL_IDS, LABELS, propertiesOf, RANKS } from "./properties";
import { FieldReader } from "./read-fields";
import { readItem } from "./read-item";
import { notUnderstood, type Reading } from "./reading";
import { isLoneNumber, isNumber, keyOf, keyOfTokens, type Token } from "./tokens";
import { TOTALS } from "./totals";

export const MAX_ITEMS = 500;

const CHARACTER_WORDS = CHARACTER_PROPERTIES.map(({ word }) => word);

/** Each game has two ranks, the higher first, and takes the other game's words for them. */
const rankIn = (ranks: readonly string[] = [], id: string) => ranks[RANKS.indexOf(id) % ranks.length];

export class BodyReader {
  readonly fields: FieldReader;
  readonly items: Choice[] = [];
  /** The totals that the text states, which are checked once the character is whole. */
  readonly totals: { id: (typeof TOTALS)[number]; value: number; phrase: Phrase }[] = [];
  deck: string | undefined;
  /** The type that the current label means, and whether that label has a line to itself. */
  #label: { type: ItemType | undefined; isAlone: boolean } | undefined;
  #diceMean: Clues["diceMean"];

  constructor(private readonly reading: Reading) {
    this.fields = new FieldReader(ACTOR_FIELDS[reading.game], reading);
  }

  read(body: readonly Phrase[]): void {
    const { vocabulary, skills } = this.reading;
    const nameOf = ({ tokens }: Phrase) => tokens.slice(0, -1);
    const numbered = body.filter(({ tokens }) => isNumber(tokens.at(-1)));
    for (const phrase of numbered) skills.add(keyOfTokens(nameOf(phrase)));
    const ratings = new Set(numbered.filter((phrase) => vocabulary.takesNumber(nameOf(phrase))));
    const inDice = (phrase: Phrase) => ratings.has(phrase) && phrase.tokens.at(-1)?.kind === "dice";
    for (const line of groupsOf(body, startsLine)) {
      if (this.#isSentence(line)) {
        this.reading.refuse({ from: line[0]?.from ?? 0, to: line.at(-1)?.to ?? 0 });
        continue;
      }
      if (!this.#label?.isAlone) this.#label = undefined;
      for (const group of groupsOf(line, ({ follows }) => follows === "semicolon")) {
        // Dice after a new name make a weapon, unless the ratings beside it are written in dice too.
        const hasItems = group.some(
          (each) => !ratings.has(each) && vocabulary.isItem(each.tokens.filter((token) => !isNumber(token))),
        );
        this.#diceMean = group.some(inDice) ? (hasItems ? undefined : "skill") : "weapon";
        this.#readGroup(group, line.length === 1);
        if (!this.#label?.isAlone) this.#label = undefined;
      }
    }
  }

  /** Commas in a sentence do not make a list of it. */
  #isSentence(line: Phrase[]): boolean {
    const { isProse, isRecognized } = this.reading.vocabulary;
    const isPlain = ({ tokens, details }: Phrase) => !details.length && tokens.every(({ kind }) => kind === "word");
    return (
      line.length > 1 &&
      !this.#label?.isAlone &&
      line.some(({ tokens }) => isProse(tokens)) &&
      line.every((each) => isPlain(each) && !isRecognized(each.tokens))
    );
  }

  #readGroup(group: Phrase[], isWholeLine: boolean): void {
    const { reading } = this;
    for (const [index, phrase] of group.entries()) {
      const label = reading.vocabulary.words.whole(phrase.tokens, LABEL_IDS);
      // Armor is the name of an item too.
      if (label && !phrase.details.length && (label !== "armor" || phrase.hasColon || phrase.heading)) {
        this.#label = { type: this.#typeFor(LABELS[label]), isAlone: isWholeLine };
        reading.mark(phrase, "read");
      } else if (phrase.hasColon && !this.#isField(phrase) && this.#mayDescribe(group[index + 1])) {
        return this.#readWithColon(phrase, group.slice(index + 1));
      } else this.readPhrase(phrase);
    }
  }

  #typeFor(type: ItemType | undefined): ItemType | undefined {
    const alike: (ItemType | undefined)[] = type === "talent" || type === "ability" ? ["talent", "ability"] : [type];
    return ITEM_TYPES[this.reading.game].find((each) => alike.includes(each));
  }

  #mayDescribe(phrase: Phrase | undefined): boolean {
    const { vocabulary } = this.reading;
    return !!phrase && (vocabulary.areDetails(phrase.tokens) || !vocabulary.isRecognized(phrase.tokens));
  }

  #isField({ tokens }: Phrase): boolean {
    const { vocabulary } = this.reading;
    return vocabulary.isRank(tokens) || !!vocabulary.words.start(tokens, CHARACTER_WORDS);
  }

  /** What follows an item's colon are its details. In a list of items, a sentence there is its description. */
  #readWithColon(name: Phrase, rest: Phrase[]): void {
    const { reading } = this;
    const { vocabulary } = reading;
    const whole = { ...name, to: rest.at(-1)?.to ?? name.to };
    const hasDetails = rest.some(({ tokens }) => vocabulary.areDetails(tokens));
    if (hasDetails || vocabulary.isItem(name.tokens))
      return this.readPhrase({ ...whole, details: [...name.details, ...rest] });
    if (!this.#label?.type) return reading.refuse(whole);
    const span = { from: rest[0]?.from ?? 0, to: whole.to };
    const description: Token[] = [
      { ...span, kind: "word", text: vocabulary.words.write("description") },
      { ...span, kind: "quoted", text: reading.wordsAt(span) },
    ];
    this.readPhrase({ ...whole, details: [...name.details, phraseOf(description)] });
  }

  readPhrase(given: Phrase, mayBeItem = true): void {
    const { reading } = this;
    const tokens = reading.vocabulary.words.after(given.tokens, ["and"]);
    const [detail] = given.details;
    if (detail && reading.vocabulary.attributeIn(tokens)) {
      // As in "Might 3 (Fighting 2, Athletics 1)".
      this.readPhrase(phraseOf(tokens));
      for (const each of given.details) this.readPhrase(each, isNumber(each.tokens.at(-1)));
      return;
    }
    // As in "Might (3)".
    const isBracketed = detail && given.details.length === 1 && isLoneNumber(detail.tokens) && !tokens.some(isNumber);
    const phrase = isBracketed
      ? { ...given, tokens: [...tokens, ...detail.tokens], details: [] }
      : { ...given, tokens };
    reading.attempt(phrase, () => {
      if (this.#readOwn(phrase)) return reading.mark(phrase, "read");
      if (this.#readDeck(phrase)) return reading.mark(phrase, "known");
      if (!mayBeItem) throw notUnderstood();
      this.#addItem(phrase);
    });
  }

  /** Reads what is stored on the character itself. */
  #readOwn(phrase: Phrase): boolean {
    const { game, vocabulary } = this.reading;
    const { words } = vocabulary;
    const { tokens } = phrase;
    const rank = !phrase.details.length && words.whole(words.after(tokens, ["rank", "articles"]), RANKS);
    if (rank) this.fields.set("rank", rankIn(ACTOR_FIELDS[game].rank.choices, rank));
    if (rank || this.#saysNone(tokens)) return true;
    const isName = this.#label?.type && !tokens.some(({ kind }) => kind !== "word");
    if (isName && !words.start(tokens, ["tactic", "morale"])) return false;
    if (vocabulary.itemsNamed(tokens).length) return false;
    if (this.fields.read(phrase)) return true;
    const { id, rest = [] } = words.start(tokens, TOTALS) ?? {};
    if (id && isLoneNumber(rest)) {
      this.totals.push({ id, value: Number(rest[0]?.text), phrase });
      return true;
    }
    const word = isNumber(tokens.at(-1)) && words.whole(tokens.slice(0, -1), CHARACTER_WORDS);
    if (!word) return false;
    throw propertiesOf(ACTOR_FIELDS[game]).some((own) => own.word === word) ? notUnderstood() : this.#otherGame();
  }

  /** As in "Armor: none" or "no weapons". */
  #saysNone(tokens: Token[]): boolean {
    const { words, isLabel } = this.reading.vocabulary;
    const { id, rest = [] } = words.start(tokens, ["none", "no"]) ?? {};
    return id === "none"
      ? !!this.#label && rest.length < 2
      : !!id && isLabel(rest) && !words.whole(rest, ["complications"]);
  }

  #otherGame(): Refusal {
    return new Refusal("PNP.Text.Bad.OtherGame", { game: text(`PNP.Text.Game.${this.reading.game}`) });
  }

  #readDeck({ tokens, details }: Phrase): boolean {
    const { game, vocabulary } = this.reading;
    const { words, items } = vocabulary;
    const name = words.start(tokens, ["deck"])?.rest ?? (words.whole(tokens.slice(-1), ["deck"]) && tokens);
    if (!name?.length || details.length) return false;
    const decks = items.decks(keyOfTokens(name), words);
    if (!decks.length && (game === "pool" || words.start(name, ["of"]))) return false;
    if (game === "pool") throw this.#otherGame();
    const deck = onlyOne(decks, name);
    if (!deck) throw new Refusal("PNP.Text.Bad.NoDeck", { choices: items.ofType("deck").map((each) => each.name) });
    this.fields.set("deck.cards", valueAt(deck.system, "cards"));
    this.deck = deck.name;
    return true;
  }

  #addItem(phrase: Phrase): void {
    if (this.items.length >= MAX_ITEMS) throw new Refusal("PNP.Text.Bad.TooMany", { max: MAX_ITEMS });
    const item = readItem(phrase, { label: this.#label?.type, diceMean: this.#diceMean }, this.reading);
    const isSameSkill = (other: Choice) => other.type === "skill" && keyOf(other.name) === keyOf(item.name);
    const earlier = item.type === "skill" && phrase.tokens[0]?.kind !== "quoted" && this.items.find(isSameSkill);
    if (!earlier) this.items.push(item);
    else if (valueAt(earlier.system, "rating") !== valueAt(item.system, "rating"))
      throw new Refusal("PNP.Text.Bad.Twice");
    this.reading.mark(phrase, item.known ? "known" : "new");
  }
}
