// Writes a character as text. Each name is tried as it is, and is put in quotes if the reader would mistake it.
import { isEqual, upperFirst } from "es-toolkit";
import { valueAt } from "../../engine/changes";
import { Refusal } from "../../engine/refusal";
import { cardList } from "../cards/schema/deck";
import { ATTRIBUTES } from "../pool/rules/dice";
import { ACTOR_FIELDS, checkedRulings, ITEM_FIELDS } from "../schema";
import { LABEL_IDS, LABELS, propertiesOf, type Property } from "./properties";
import { readCharacters } from "./read";
import { MAX_ITEMS } from "./read-body";
import { keyOf, quoted } from "./tokens";
import type { ActorData, ActorSource, ItemData } from "./types";
import { Vocabulary } from "./vocabulary";
import { startingSystem, wholeActor } from "../whole-actor";
import { plainText, readsTheSame, withDetails, writeFields, writeProperty } from "./write-fields";

/** Stands beside the words that are tried, as any other name might. */
const OTHER = quoted("?");

/** A quote or a bracket could pair with one on another line, which trying the name by itself would not show. */
const mayBePlain = (name: string): boolean => /^\p{L}[\p{L}\p{M}\p{N} '’.-]{0,200}$/u.test(name);

class CharacterWriter {
  /** The text must read the same in this world, and in one that has only the bundled compendiums. */
  readonly #readers: Vocabulary[];
  readonly #rank: string;

  constructor(
    private readonly actor: ActorData,
    private readonly vocabulary: Vocabulary,
  ) {
    const bundled = vocabulary.items.all.filter(({ origin }) => origin === "bundled");
    this.#readers = [vocabulary, new Vocabulary(vocabulary.words.translate, bundled, checkedRulings({}))];
    this.#rank = vocabulary.words.write(actor.system.rank);
  }

  /** What each reader makes of some lines of a character. It is undefined where anything is not understood. */
  #read(lines: string, count = 1): (ActorData | undefined)[] {
    return this.#readers.map((reader) => {
      const read = readCharacters(`${OTHER} (${this.#rank})\n${lines}`, reader, this.actor.type);
      const isClear = read.length === count && read.every(({ problems, copies }) => !problems.length && !copies);
      return isClear ? read.at(-1)?.actor : undefined;
    });
  }

  #label(id: string): string {
    return `${upperFirst(this.vocabulary.words.write(id))}: `;
  }

  #heading(): string {
    const { name } = this.actor;
    const plain = `${name} (${this.#rank})`;
    const isPlain =
      mayBePlain(name) && this.#read(`\n${plain}`, 2).every((read) => read?.name === name && !read.items.length);
    return isPlain ? plain : `${quoted(name)} (${this.#rank})`;
  }

  /** The number that follows an item's name, and the field that it stands for. */
  #number({ type, system }: ItemData): { written: string; value: object } {
    if (type === "skill") return { written: ` ${system.rating}`, value: { rating: system.rating } };
    if (type !== "weapon" || system.kind !== "powered" || this.actor.type !== "pool") return { written: "", value: {} };
    return { written: ` ${system.dice}${this.vocabulary.words.write("diceMark")}`, value: { dice: system.dice } };
  }

  #item(item: ItemData, label: string): string {
    const { written, value } = this.#number(item);
    const phraseFor = (name: string) => {
      const usual = this.#read(label + name + (item.type === "skill" ? written : "")).map((read) => read?.items[0]);
      if (usual.some((each) => each?.type !== item.type)) return undefined;
      const bases = usual.map((each) => ({ ...each?.system, ...value }));
      return withDetails(name + written, writeFields(ITEM_FIELDS[item.type], item.system, bases, this.vocabulary));
    };
    const isRepeated = this.actor.items.some(
      (other) => other !== item && other.type === "skill" && keyOf(other.name) === keyOf(item.name),
    );
    const plain = !isRepeated && mayBePlain(item.name) && phraseFor(item.name);
    const isSame = (read?: ActorData) =>
      read?.items.length === 3 && read.items[1]?.name === item.name && isEqual(read.items[1].system, item.system);
    if (plain && this.#read(`${label}${OTHER}, ${plain}, ${OTHER}`).every(isSame)) return plain;
    const exact = phraseFor(quoted(item.name));
    if (exact === undefined) throw new Refusal("PNP.Bad.Blank", { name: "name" });
    return exact;
  }

  /** Items keep their order, since a character uses their first weapon. */
  #itemLines(): string[] {
    const lines: string[] = [];
    for (const [index, item] of this.actor.items.entries()) {
      const label = this.#label(LABEL_IDS.find((id) => LABELS[id] === item.type) ?? "equipment");
      const start = this.actor.items[index - 1]?.type === item.type ? `${lines.pop()}, ` : label;
      lines.push(start + this.#item(item, label));
    }
    return lines;
  }

  #deckLine(property: Property): string | undefined {
    const isTheirs = (data: unknown, path = property.path) =>
      readsTheSame(cardList, valueAt(data, path), valueAt(this.actor.system, property.path));
    const decks = this.vocabulary.items
      .ofType("deck")
      .filter(({ name, system }) => mayBePlain(name) && isTheirs(system, "cards"));
    const lines = decks.map(({ name }) => this.#label("deck") + name);
    return lines.find((line) => this.#read(line).every((read) => isTheirs(read?.system)));
  }

  #textLine({ word, path }: Property): string | undefined {
    const html = String(valueAt(this.actor.system, path));
    const plain = plainText(html);
    if (plain === undefined) return undefined;
    const line = this.#label(word) + plain;
    const isPlain =
      !/^[\s*_`~\\]*["“„«]|\n/.test(plain) && this.#read(line).every((read) => valueAt(read?.system, path) === html);
    return isPlain ? line : this.#label(word) + quoted(plain);
  }

  write(): string {
    const { type, system } = this.actor;
    const { words } = this.vocabulary;
    const bases = this.#readers.map(({ rulings }) => startingSystem(type, { rank: system.rank }, rulings));
    const [plain, long, labelled]: [string[], string[], string[]] = [[], [], []];
    for (const property of propertiesOf(ACTOR_FIELDS[type])) {
      const { path, field } = property;
      const phrases = path.startsWith("attributes.") ? [] : writeProperty(property, system, bases, this.vocabulary);
      if (!phrases.length) continue;
      const line = field.isRichText ? this.#textLine(property) : path === "deck.cards" && this.#deckLine(property);
      if (line) labelled.push(line);
      else (field.element || field.isRichText ? long : plain).push(...phrases);
    }
    const attributes = type === "pool" ? ATTRIBUTES.map((id) => `${words.write(id)} ${system.attributes[id]}`) : [];
    // Notes run on until a line has a label, so only such lines follow them.
    const lines = [attributes.join(", "), plain.join(", "), ...this.#itemLines(), ...long, ...labelled];
    return [this.#heading(), ...lines.filter(Boolean).map(upperFirst)].join("\n");
  }
}

/** Refuses a character who could not be read back, for being past a limit. */
export function writeCharacter(source: ActorSource, vocabulary: Vocabulary): string {
  const actor = wholeActor(source, vocabulary.rulings);
  if (actor.items.length > MAX_ITEMS)
    throw new Refusal("PNP.Bad.TooMany", { name: "items", max: MAX_ITEMS, count: actor.items.length });
  const written = new CharacterWriter(actor, vocabulary).write();
  // This refuses a text that is too long.
  readCharacters(written, vocabulary, actor.type);
  return written;
}
