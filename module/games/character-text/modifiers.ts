// A modifier in words: "+1 Defense", "Stealth −1" or "+2 damage when ticked".
import { Refusal, wholeNumber } from "../../engine/refusal";
import { text } from "../../engine/text";
import { type Modifier, modifier } from "../common/items";
import type { Reading } from "./reading";
import { isNumber, isSigned, keyOf, keyOfTokens, quoted, type Token } from "./tokens";
import type { Vocabulary } from "./vocabulary";

const { target: targets, value: values } = modifier.fields;

const isTarget = (id: string): id is Modifier["target"] => targets.choices?.includes(id) ?? false;
const TARGETS = targets.choices?.filter(isTarget) ?? [];

/** A modifier of more tokens than this is a sentence. */
const LONGEST = 16;

export function modifierOf(target: Modifier["target"], amount: Token, more: Partial<Modifier> = {}): Modifier {
  const { min = 0, max = 0 } = values.range ?? {};
  const value = wholeNumber(text("PNP.Text.Modifier"), Number(amount.text), min, max);
  return { target, skill: "", value: value || 0, always: true, ...more };
}

/** Undefined unless the tokens are a signed number with something before it or after it. */
export function readModifier(tokens: readonly Token[], reading: Reading): Modifier | undefined {
  const { vocabulary } = reading;
  const { words } = vocabulary;
  if (!tokens.some(isSigned) || tokens.length > LONGEST) return undefined;
  const ticked = tokens.findIndex((_, index) => words.whole(tokens.slice(index), ["whenTicked"]));
  const core = ticked < 0 ? tokens : tokens.slice(0, ticked);
  const amount = [core[0], core.at(-1)].find(isSigned);
  if (!amount || core.length < 2) return undefined;
  const named = core.filter((token) => token !== amount);
  if (named.some(isNumber)) return undefined;
  const what = words.after(named, ["to"]);
  const always = ticked < 0;
  const target = words.whole(what, TARGETS);
  if (target) return modifierOf(target, amount, { always });
  const isExact = what[0]?.kind === "quoted";
  const known = isExact ? undefined : vocabulary.itemsNamed(what).find(({ type }) => type === "skill");
  const skill = known?.name ?? reading.textOf(what);
  if (known || isExact || reading.skills.has(keyOfTokens(what))) return modifierOf("skill", amount, { skill, always });
  throw new Refusal("PNP.Text.Bad.UnknownTarget", { name: skill });
}

/** The modifiers of an item once some more have been given. Each replaces any that it had for the same thing. */
export function withModifiers(own: readonly Modifier[], given: readonly Modifier[]): Modifier[] {
  const what = ({ target, skill }: Modifier) => (target === "skill" ? `${target} ${keyOf(skill)}` : target);
  const replaced = new Set(given.map(what));
  return [...own.filter((each) => !replaced.has(what(each))), ...given];
}

/** Undefined for a modifier that still holds the name of a skill that it no longer changes. */
export function writeModifier({ target, skill, value, always }: Modifier, { words, items }: Vocabulary) {
  if (skill && target !== "skill") return undefined;
  const isBundled =
    items.named(keyOf(skill)).every(({ name }) => name === skill) &&
    items.all.some(({ name, type, origin }) => name === skill && type === "skill" && origin === "bundled");
  const what = skill ? (isBundled ? skill : quoted(skill)) : words.write(target);
  return [value < 0 ? value : `+${value}`, what, ...(always ? [] : [words.write("whenTicked")])].join(" ");
}
