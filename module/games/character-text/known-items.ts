import type { ItemType } from "../../engine/entities";
import { keyOf } from "./tokens";
import type { Words } from "./words";

/** Where an item is, in the order in which they are looked through. `sheet` is a skill that only a character has. */
const ORIGINS = ["world", "compendium", "bundled", "sheet"] as const;

/** An item that a character gets a copy of, if their text names it. */
export interface KnownItem {
  name: string;
  type: ItemType;
  img?: string;
  system: object;
  origin: (typeof ORIGINS)[number];
  uuid?: string;
}

/** Those from the nearest place that has any. */
export function nearest(items: readonly KnownItem[]): KnownItem[] {
  const origin = ORIGINS.find((each) => items.some((item) => item.origin === each));
  return items.filter((item) => item.origin === origin);
}

export class KnownItems {
  readonly #byKey = new Map<string, KnownItem[]>();

  constructor(readonly all: readonly KnownItem[]) {
    for (const item of all) this.#byKey.set(keyOf(item.name), [...this.named(keyOf(item.name)), item]);
  }

  /** `key` is as `keyOf` gives it. */
  named(key: string): readonly KnownItem[] {
    return (key && this.#byKey.get(key)) || [];
  }

  ofType(type: ItemType): KnownItem[] {
    return this.all.filter((item) => item.type === type);
  }

  /** The decks with a name. The word for a deck may be left out, and so may an ending such as "’s". */
  decks(key: string, words: Words): KnownItem[] {
    const short = (whole: string) => [...words.keys("deck")].reduce((left, word) => left.replace(word, ""), whole);
    const nameOf = ({ name }: KnownItem) => keyOf(name);
    const tests = [
      (deck: KnownItem) => nameOf(deck) === key,
      (deck: KnownItem) => short(nameOf(deck)) === short(key),
      (deck: KnownItem) => short(nameOf(deck)).slice(0, -1) === short(key),
    ];
    const decks = this.ofType("deck");
    return nearest(tests.map((test) => decks.filter(test)).find(({ length }) => length) ?? []);
  }
}
