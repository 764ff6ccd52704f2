// Characters as text, for Node: in English, with the items of the bundled compendiums. Foundry never loads this file.
import bundled from "../../../packs/items.json" with { type: "json" };
import { RULES_ENGLISH } from "../../engine/english";
import type { Rulings } from "../../engine/entities";
import type { KnownItem } from "./known-items";
import { Vocabulary } from "./vocabulary";

// The build has checked each item against the fields of its type.
const ITEMS = bundled.map((item) => ({ ...item, origin: "bundled" }) as KnownItem);

export const englishVocabulary = (rulings: Rulings): Vocabulary =>
  new Vocabulary((key) => RULES_ENGLISH.get(key) ?? key, ITEMS, rulings);
