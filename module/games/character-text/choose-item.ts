// Decides which item a name means: one of the world or of a compendium, or else a new one of a sensible type.
import { capitalize, isEqual, uniqWith } from "es-toolkit";
import leven from "leven";
import type { ItemType } from "../../engine/entities";
import { Refusal } from "../../engine/refusal";
import { WEIGHTS } from "../cards/rules/attack";
import { ATTRIBUTES } from "../pool/rules/dice";
import { ITEM_TYPES } from "../schema";
import { type KnownItem, nearest } from "./known-items";
import { notUnderstood, type Reading } from "./reading";
import { isSigned, keyOf, keyOfTokens, type Token } from "./tokens";

/** What the text says of an item besides its name. */
export interface Clues {
  /** The type that is written in its brackets. */
  type: ItemType | undefined;
  /** The type that the label of its list means. */
  label: ItemType | undefined;
  /** A number that stands by itself after its name. */
  number: Token | undefined;
  /** Whether its brackets say something that only a weapon can be. */
  isWeapon: boolean;
  /** What dice after a new name mean, going by the rest of the text. Undefined if they could mean either. */
  diceMean: "skill" | "weapon" | undefined;
}

export type Choice = Pick<KnownItem, "name" | "type" | "system"> & { known?: KnownItem };

const isExact = ([first, ...others]: readonly Token[]): boolean => first?.kind === "quoted" && !others.length;

/** The only one of some items, unless all are alike. A name in quotes takes the first. */
export function onlyOne(items: readonly KnownItem[], name: readonly Token[]): KnownItem | undefined {
  const [first, second] = uniqWith([...items], (a, b) => a.type === b.type && isEqual(a.system, b.system));
  if (first && second && !isExact(name)) throw new Refusal("PNP.Text.Bad.SeveralItems", { name: first.name });
  return first;
}

function knownItem(name: Token[], { type, label, number }: Clues, { vocabulary, game }: Reading) {
  const wanted = type ?? (isExact(name) ? label : undefined);
  let items = vocabulary.itemsNamed(name).filter((each) => (wanted ? [wanted] : ITEM_TYPES[game]).includes(each.type));
  const preferences = [
    (each: KnownItem) => each.type === label,
    (each: KnownItem) => (each.type === "skill") === !!number,
  ];
  for (const isPreferred of preferences) if (items.some(isPreferred)) items = items.filter(isPreferred);
  return onlyOne(nearest(items), name);
}

/** A new name that is one slip away from an attribute or a skill would silently stand in its place. */
function refuseMisspelling(name: Token[], { vocabulary: { words, items } }: Reading): void {
  const key = keyOfTokens(name);
  const letters = (each: string) => [...each].sort().join("");
  const isNear = (other: string) =>
    key[0] === other[0] && leven(key, other) <= (letters(key) === letters(other) ? 2 : Number(other.length > 4));
  const names = [...ATTRIBUTES.map((id) => words.write(id)), ...items.ofType("skill").map((skill) => skill.name)];
  const meant = names.find((each) => isNear(keyOf(each)));
  if (meant) throw new Refusal("PNP.Text.Bad.Misspelt", { meant });
}

/** A rating with a bad number is no item, and nor is a rating that these games do not have. */
function refuseRating(name: Token[], { vocabulary }: Reading): void {
  const hasBadNumber = vocabulary.takesNumber(name.slice(0, 1)) && /^\d/.test(name[1]?.text ?? "");
  if (hasBadNumber) throw new Refusal("PNP.Text.Bad.OneNumber");
  if (vocabulary.words.whole(name, ["notItems", ...ATTRIBUTES])) throw notUnderstood();
}

function typeOfNew(name: Token[], { label, number, isWeapon, diceMean }: Clues, reading: Reading): ItemType {
  const sort = reading.vocabulary.sortOf(name);
  const byName = sort && (sort === "armor" || sort === "gear" ? sort : "weapon");
  const isLoose = label === "gear" || (label === "skill" && !number);
  if (label && (isExact(name) || !isLoose)) return label;
  if (byName || isWeapon) return byName ?? "weapon";
  if (label === "gear" || number?.kind === "times") return "gear";
  if (!number) return reading.game === "pool" ? "talent" : "ability";
  if (reading.game === "cards") throw new Refusal("PNP.Text.Bad.NoRatings");
  if (number.kind !== "dice" || isSigned(number)) return "skill";
  if (!diceMean) throw new Refusal("PNP.Text.Bad.SkillOrWeapon");
  return diceMean;
}

/** What the words of a new item's name say of it, as in "Heavy crossbow". */
function systemOfNew(name: Token[], type: ItemType, { number }: Clues, { vocabulary }: Reading): object {
  const [weight] = name.flatMap((token) => vocabulary.words.whole([token], WEIGHTS) ?? []);
  if (type === "armor") return weight === "heavy" ? { weight } : {};
  if (type !== "weapon") return {};
  const sort = vocabulary.sortOf(name);
  const hasDice = number?.kind === "dice" && !isSigned(number);
  return { weight, kind: sort && sort !== "armor" && sort !== "gear" ? sort : hasDice ? "powered" : "melee" };
}

export function chooseItem(name: Token[], clues: Clues, reading: Reading): Choice {
  const known = knownItem(name, clues, reading);
  const typed = reading.textOf(name);
  if (known) return { ...known, name: isExact(name) ? typed : known.name, known };
  const isSure = isExact(name) || clues.type || (clues.label && name.length <= 8);
  if (!typed.trim() || (!isSure && (reading.vocabulary.isProse(name) || !/\p{L}/u.test(typed)))) throw notUnderstood();
  if (!isExact(name) && !clues.type) refuseRating(name, reading);
  const type = clues.type ?? typeOfNew(name, clues, reading);
  if (isExact(name)) return { name: typed, type, system: {} };
  if (type === "skill" && !clues.type) refuseMisspelling(name, reading);
  const hasOneCase = typed === typed.toLowerCase() || /^[\p{Lu} '’-]{4,}$/u.test(typed);
  return { name: hasOneCase ? capitalize(typed) : typed, type, system: systemOfNew(name, type, clues, reading) };
}
