import { maxBy } from "es-toolkit";
import * as v from "valibot";
import type { ItemState, Part, Text, TextArg, WorldReader } from "../../engine";
import { excerpt, itemsOf, mention, Refusal, shortText, sumOf, text } from "../../engine";
import { modifierParts, modifiersOf } from "../common/modifiers";
import { cachedByRatings } from "./rating-cache";
import { type Attribute, ATTRIBUTES, CORE_SKILLS, type CoreSkill } from "./rules/dice";
import type { PoolCharacter } from "./schema/actor";
import { CORE_SKILL_IDS, coreNamed, coreOf, findSkill, nameKey } from "./skill-names";

/** The arguments that say what to roll: a skill by id or name, an attribute, or a skill with an unusual attribute. */
export const traitArgs = { skill: v.optional(shortText), attribute: v.optional(shortText) };

/** Something that a character can roll, with its dice before any modifier. */
export interface Trait {
  label: TextArg;
  parts: Part[];
  attribute: Attribute;
  /** The skill names that a modifier can use to apply to it. An attribute has none. */
  names: string[];
  core?: CoreSkill;
}

export const attributeName = (attribute: Attribute): Text => text(`PNP.Pool.Attribute.${attribute}`);
export const coreSkillName = (core: CoreSkill): Text => text(`PNP.Pool.Skill.${core}`);

export const findAttribute = (name: string) => ATTRIBUTES.find((each) => each === nameKey(name));

export function checkedAttribute(name: string): Attribute {
  const attribute = findAttribute(name);
  if (attribute) return attribute;
  throw new Refusal("PNP.Pool.Refused.UnknownAttribute", { name: excerpt(name), known: ATTRIBUTES.map(attributeName) });
}

function withModifiers(character: PoolCharacter, base: Part[], target: Attribute | "defense" | "toughness"): Part[] {
  const modifiers = modifiersOf(character, (modifier) => modifier.target === target);
  return [...base, ...modifierParts(character, modifiers)];
}

/** An attribute with its modifiers, which cannot take it below 0. */
export const attributeParts = cachedByRatings((character, attribute: Attribute): Part[] => {
  const [label, secret] = [attributeName(attribute), character.uuid];
  const parts = withModifiers(character, [{ label, value: character.system.attributes[attribute], secret }], attribute);
  const value = -sumOf(parts);
  return value > 0 ? [...parts, { label: text("PNP.Pool.Part.NeverBelow"), value, secret }] : parts;
});

export const attributeOf = (character: PoolCharacter, attribute: Attribute): number =>
  sumOf(attributeParts(character, attribute));

/** The highest of some attributes. A tie goes to the first. */
export function bestAttribute(character: PoolCharacter, among: readonly Attribute[]): Attribute {
  return among.reduce((best, each) => (attributeOf(character, each) > attributeOf(character, best) ? each : best));
}

interface WantedTrait {
  skill?: string;
  attribute?: string;
  untrained?: boolean;
}

const usualTrait = cachedByRatings((character, skill: string) => findTrait(character, { skill }, true));

/** P1, P2. Everyone can roll the core skills. With `untrained`, any other missing skill is 0 too. */
export function traitOf({ rulings }: WorldReader, character: PoolCharacter, wanted: WantedTrait): Trait {
  const { skill, attribute, untrained } = wanted;
  const { addAttribute } = rulings.pool;
  const isUsual = skill && addAttribute && !attribute && !untrained;
  return isUsual ? usualTrait(character, skill) : findTrait(character, wanted, addAttribute);
}

function findTrait(character: PoolCharacter, wanted: WantedTrait, addAttribute: boolean): Trait {
  const chosen = wanted.attribute ? checkedAttribute(wanted.attribute) : undefined;
  if (!wanted.skill) {
    if (!chosen) throw new Refusal("PNP.Pool.Refused.NoTrait");
    return { label: attributeName(chosen), parts: attributeParts(character, chosen), attribute: chosen, names: [] };
  }
  const name = nameKey(wanted.skill);
  const item = findSkill(character, wanted.skill);
  const core = item ? coreOf(item) : coreNamed(name);
  if (!item && !core && !wanted.untrained) {
    throw new Refusal("PNP.Pool.Refused.UnknownSkill", { who: mention(character), name: excerpt(wanted.skill) });
  }
  const attribute = chosen ?? item?.system.attribute ?? (core ? CORE_SKILLS[core] : "finesse");
  const label = item?.name ?? (core ? coreSkillName(core) : wanted.skill);
  const skill = { label, value: item?.system.rating ?? 0, secret: character.uuid };
  const parts = addAttribute ? [...attributeParts(character, attribute), skill] : [skill];
  const former = item?.system.formerNames.filter((each) => findSkill(character, each)?.id === item.id) ?? [];
  const names = [item?.name ?? name, ...former, ...(core ? [core] : [])].map(nameKey);
  return { label, parts, attribute, names, core };
}

/** G3, G6: a trait that several are asked to roll. `usual` is the attribute for one who does not have the skill. */
export function withUsualAttribute(
  character: PoolCharacter,
  { skill, attribute, usual }: WantedTrait & { usual?: string },
) {
  const isTrained = skill && findSkill(character, skill);
  return { skill, attribute: attribute || (isTrained ? undefined : usual), untrained: true };
}

/** The attribute or skill that a GM has typed the name of, as on a link's test. */
export function traitNamed(world: WorldReader, character: PoolCharacter, name: string): Trait {
  return traitOf(world, character, findAttribute(name) ? { attribute: name } : { skill: name, untrained: true });
}

/** P11 */
export const defenseParts = cachedByRatings((character): Part[] => {
  const fighting = findSkill(character, "fighting");
  const label = fighting?.name ?? coreSkillName("fighting");
  return withModifiers(character, [{ label, value: fighting?.system.rating ?? 0, secret: character.uuid }], "defense");
});

/** P14 */
export const toughnessParts = cachedByRatings((character): Part[] =>
  withModifiers(character, attributeParts(character, "might"), "toughness"),
);

interface ListedSkill {
  key: string;
  name: TextArg;
  rating: number;
  item?: string;
  /** Set for the first entry of each core skill, whether or not it is trained. */
  core?: CoreSkill;
}

/** Every skill that they can roll: the four core skills, trained or not, and then the rest by name. */
export function skillsOf(character: PoolCharacter): ListedSkill[] {
  const items = itemsOf(character, "skill").toSorted((a, b) => a.name.localeCompare(b.name));
  const listed = ({ id, name, system }: ItemState<"skill">) => ({ key: id, item: id, name, rating: system.rating });
  return [
    ...CORE_SKILL_IDS.flatMap<ListedSkill>((core) => {
      const trained = items.filter((item) => coreOf(item) === core).map(listed);
      const [first = { key: core, name: coreSkillName(core), rating: 0 }, ...others] = trained;
      return [{ ...first, core }, ...others];
    }),
    ...items.filter((item) => !coreOf(item)).map(listed),
  ];
}

/** The `key` that `skillsOf` gives to the skill with this id or name. Any other name is its own key. */
export const skillKey = (character: PoolCharacter, name: string): string =>
  findSkill(character, name)?.id ?? coreNamed(name) ?? name;

/** P15: a maneuver defaults to their best Will or Cunning skill, or else to Cunning alone. */
export function defaultManeuverTrait(character: PoolCharacter): { skill?: string; attribute?: Attribute } {
  const skills = itemsOf(character, "skill").filter(
    (item) => !coreOf(item) && ["will", "cunning"].includes(item.system.attribute),
  );
  const best = maxBy(skills, ({ system }) => system.rating);
  return best ? { skill: best.id } : { attribute: "cunning" };
}
