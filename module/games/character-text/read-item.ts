// Reads one item: its name, the number after that, and the details in its brackets.
import { valueAt } from "../../engine/changes";
import type { ItemType } from "../../engine/entities";
import { completed, group } from "../../engine/fields";
import { Refusal } from "../../engine/refusal";
import { WEIGHTS } from "../cards/rules/attack";
import { WEAPON_KINDS } from "../common/weapons";
import { ITEM_FIELDS, ITEM_TYPES } from "../schema";
import { type Choice, chooseItem, type Clues } from "./choose-item";
import { modifierOf } from "./modifiers";
import { type Phrase, phraseOf } from "./phrases";
import { FieldReader } from "./read-fields";
import { notUnderstood, type Reading } from "./reading";
import { isLoneNumber, isNumber, isSigned, type Token } from "./tokens";

/** Parts a phrase into the item's name and what follows it, which is one more detail. */
function nameAndRest(tokens: Token[], { vocabulary }: Reading): [Token[], Token[]] {
  const { words } = vocabulary;
  if (vocabulary.itemsNamed(tokens).length) return [tokens, []];
  const all = words.after(words.after(tokens, ["and"]), ["articles"]);
  const [first, ...others] = all;
  // A number in front counts the items, unless it is a skill's rating.
  if (isNumber(first)) return [others, [vocabulary.isSkill(others) ? first : { ...first, kind: "times" }]];
  const endsName = (token: Token, at: number) =>
    isNumber(token) &&
    (token.kind !== "number" ||
      isSigned(token) ||
      at === all.length - 1 ||
      first?.kind === "quoted" ||
      vocabulary.isItem(all.slice(0, at)));
  const end = all.findIndex(endsName);
  const at = end > 1 && words.whole(all.slice(end - 1, end), ["damage"]) ? end - 1 : end;
  return end < 0 ? [all, []] : [all.slice(0, at), all.slice(at)];
}

/** Takes the word for the item's type out of its details, as "armor" out of "heavy armor" or "armor 2". */
function withoutType(details: Phrase[], { vocabulary, game }: Reading): [ItemType | undefined, Phrase[]] {
  const { words } = vocabulary;
  for (const [index, detail] of details.entries()) {
    const { tokens } = detail;
    const leading = words.start(tokens, ITEM_TYPES[game]);
    const type = leading?.id ?? words.whole(tokens.slice(1), ITEM_TYPES[game]);
    const rest = leading?.rest ?? tokens.slice(0, 1);
    // In Action Cards, armor is also something that a modifier can change.
    const isArmorValue = game === "pool" && leading?.id === "armor" && isLoneNumber(rest);
    if (!type || detail.details.length || !(isArmorValue || rest.every(({ kind }) => kind === "word"))) continue;
    return [type, details.toSpliced(index, 1, ...(rest.length ? [{ ...detail, tokens: rest }] : []))];
  }
  return [undefined, details];
}

/** The number of a detail that is nothing else, or that is so much damage. */
function numberIn({ tokens, details }: Phrase, { vocabulary }: Reading): Token[] {
  const isModifier = tokens.some(isSigned);
  const rest = tokens.filter((token) => isModifier || !vocabulary.words.whole([token], ["damage"]));
  return isLoneNumber(rest) && !details.length ? rest : [];
}

/** P13: on a weapon, "Might+2" is how much damage it does, and no change to Might. */
function mightAsDamage(detail: Phrase, { vocabulary: { words } }: Reading): Phrase {
  const [might, amount, ...more] = words.after(detail.tokens, ["damage"]);
  if (!might || !amount || more.length || !words.whole([might], ["might"]) || !isSigned(amount)) return detail;
  return { ...detail, tokens: [amount, { ...might, text: words.write("damage") }] };
}

/** What a number by itself is to each type of item. */
function readNumber(number: Token, { type, name, system }: Choice, fields: FieldReader, reading: Reading): void {
  const isPool = reading.game === "pool";
  if (type === "gear" && !isSigned(number) && number.kind !== "dice") return fields.setNumber("quantity", number);
  if (number.kind === "times") throw new Refusal("PNP.Text.Bad.NoQuantity");
  if (type === "skill") return fields.setNumber("rating", number);
  if (type === "armor") return fields.add("modifiers", modifierOf(isPool ? "toughness" : "armor", number));
  if (type !== "weapon") throw new Refusal("PNP.Text.Bad.NoNumber", { name });
  const isPowered = (fields.get("kind") ?? valueAt(system, "kind")) === "powered";
  if (isPowered && (isPool || !isSigned(number))) return fields.setNumber("dice", number);
  if (!isSigned(number)) throw new Refusal("PNP.Text.Bad.NoDice", { name });
  fields.add("modifiers", modifierOf(isPool ? "damage" : "harm", number));
}

export function readItem(phrase: Phrase, around: Pick<Clues, "label" | "diceMean">, reading: Reading): Choice {
  const { vocabulary } = reading;
  if (phrase.tokens.some(({ kind }) => kind === "other")) throw notUnderstood();
  const [name, rest] = nameAndRest(phrase.tokens, reading);
  if (rest.filter(isNumber).length > 1 && vocabulary.takesNumber(name)) throw new Refusal("PNP.Text.Bad.OneNumber");
  // Words after a number are quoted with the whole phrase, since they mean little without it.
  const after = rest.length
    ? [
        {
          ...phraseOf(rest),
          from: phrase.from,
          to: phrase.details.length ? (phrase.tokens.at(-1)?.to ?? 0) : phrase.to,
        },
      ]
    : [];
  const [type, details] = withoutType([...after, ...phrase.details], reading);
  const numbers = new Map(
    details.flatMap((detail) => numberIn(detail, reading).map((each) => [detail, each] as const)),
  );
  const [number] = numbers.values();
  const isWeapon = details.some(({ tokens }) =>
    vocabulary.words.start(tokens, [...WEAPON_KINDS, ...WEIGHTS, "area", "ranged"]),
  );
  const choice = chooseItem(name, { ...around, type, number, isWeapon }, reading);

  const schema = ITEM_FIELDS[choice.type];
  const fields = new FieldReader(schema, reading);
  if (after[0] && !numbers.has(after[0]) && !rest.some(isSigned)) throw notUnderstood();
  const ranged = details.find(({ tokens }) => choice.type === "weapon" && vocabulary.words.whole(tokens, ["ranged"]));
  const others = details.filter((detail) => !numbers.has(detail) && detail !== ranged);
  fields.readDetails(choice.type === "weapon" ? others.map((detail) => mightAsDamage(detail, reading)) : others);
  // Three kinds of weapon are ranged. One that is none of them yet is taken for a gun.
  if (ranged && !fields.get("kind") && (valueAt(choice.system, "kind") ?? "melee") === "melee")
    fields.set("kind", "powered");
  for (const [detail, each] of numbers) {
    const read = () => readNumber(each, choice, fields, reading);
    // A skill is nothing without its rating, but any other item stays.
    if (choice.type === "skill" && each === number) read();
    else reading.attempt(detail, read);
  }
  if (choice.type === "skill" && fields.get("rating") === undefined && name[0]?.kind !== "quoted")
    throw new Refusal("PNP.Text.Bad.NeedsNumber", { name: choice.name, ...ITEM_FIELDS.skill.rating.range });
  return { ...choice, system: fields.result(completed(group(schema), choice.system, choice.name)) };
}
