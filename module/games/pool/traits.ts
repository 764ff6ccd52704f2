import * as v from "valibot";
import type { ItemState, Part, Text, TextArg, WorldReader } from "../../engine";
import { excerpt, itemsOf, Refusal, shortText, text } from "../../engine";
import { modifierParts, modifiersOf } from "../common/modifiers";
import { type Attribute, ATTRIBUTES, CORE_SKILLS, type CoreSkill } from "./rules/dice";
import type { PoolCharacter } from "./schema/actor";

/** What an intent says to roll: a skill by id or name, an attribute, or a skill with another attribute than usual. */
export const traitArgs = { skill: v.optional(shortText), attribute: v.optional(shortText) };

/** Something that a character can roll, with its dice before any modifier. */
export interface Trait {
  label: TextArg;
  parts: Part[];
  attribute: Attribute;
  /** The names by which a modifier can call for it. An attribute has none. */
  names: string[];
  core?: CoreSkill;
}

export const nameKey = (name: string): string => name.trim().toLowerCase();
export const attributeName = (attribute: Attribute): Text => text(`PNP.Pool.Attribute.${attribute}`);
export const coreName = (core: CoreSkill): Text => text(`PNP.Pool.Skill.${core}`);

const isCore = (name: string): name is CoreSkill => Object.hasOwn(CORE_SKILLS, name);
export const CORE = Object.keys(CORE_SKILLS).filter(isCore);

/** The skill of the rules that an item stands for: the one it is set to, or else the one it is named after. */
export function coreOf({ name, system }: ItemState<"skill">): CoreSkill | undefined {
  return system.countsAs === "own" ? CORE.find((core) => core === nameKey(name)) : system.countsAs;
}

function findSkill(character: PoolCharacter, wanted: string): ItemState<"skill"> | undefined {
  const skills = itemsOf(character, "skill").sort((a, b) => b.system.rating - a.system.rating);
  const name = nameKey(wanted);
  return (
    skills.find(({ id }) => id === wanted) ??
    skills.find((skill) => coreOf(skill) === name || nameKey(skill.name) === name)
  );
}

function checkedAttribute(name: string): Attribute {
  const attribute = ATTRIBUTES.find((each) => each === nameKey(name));
  if (attribute) return attribute;
  throw new Refusal("PNP.Pool.Refused.UnknownAttribute", { name: excerpt(name), known: ATTRIBUTES.map(attributeName) });
}

function attributePart(character: PoolCharacter, attribute: Attribute): Part {
  return { label: attributeName(attribute), value: character.system.attributes[attribute], secret: character.uuid };
}

/** P1, P2. Everyone can roll the skills that the rules call for. With `untrained`, any other missing skill is 0 too. */
export function traitOf(
  world: WorldReader,
  character: PoolCharacter,
  wanted: { skill?: string; attribute?: string; untrained?: boolean },
): Trait {
  const chosen = wanted.attribute ? checkedAttribute(wanted.attribute) : undefined;
  if (!wanted.skill) {
    if (!chosen) throw new Refusal("PNP.Pool.Refused.NoTrait");
    return { label: attributeName(chosen), parts: [attributePart(character, chosen)], attribute: chosen, names: [] };
  }
  const name = nameKey(wanted.skill);
  const item = findSkill(character, wanted.skill);
  const core = item ? coreOf(item) : CORE.find((each) => each === name);
  if (!item && !core && !wanted.untrained) {
    throw new Refusal("PNP.Pool.Refused.UnknownSkill", { who: { who: character.uuid }, name: excerpt(wanted.skill) });
  }
  const attribute = chosen ?? item?.system.attribute ?? (core ? CORE_SKILLS[core] : "finesse");
  const label = item?.name ?? (core ? coreName(core) : wanted.skill);
  const skill = { label, value: item?.system.rating ?? 0, secret: character.uuid };
  const parts = world.rulings.pool.addAttribute ? [attributePart(character, attribute), skill] : [skill];
  return { label, parts, attribute, names: [item ? nameKey(item.name) : name, ...(core ? [core] : [])], core };
}

/** The attribute or skill that a GM has typed the name of, as on a link's test. */
export function traitNamed(world: WorldReader, character: PoolCharacter, name: string): Trait {
  const isAttribute = ATTRIBUTES.some((each) => each === nameKey(name));
  return traitOf(world, character, isAttribute ? { attribute: name } : { skill: name, untrained: true });
}

function fixed(character: PoolCharacter, base: Part, target: "defense" | "toughness"): Part[] {
  const modifiers = modifiersOf(character, (modifier) => modifier.target === target);
  return [base, ...modifierParts(character, modifiers)];
}

/** P11 */
export function defenseParts(character: PoolCharacter): Part[] {
  const fighting = findSkill(character, "fighting");
  const label = fighting?.name ?? coreName("fighting");
  return fixed(character, { label, value: fighting?.system.rating ?? 0, secret: character.uuid }, "defense");
}

/** P14 */
export function toughnessParts(character: PoolCharacter): Part[] {
  return fixed(character, attributePart(character, "might"), "toughness");
}

/** Everything that they can roll as a skill: the rules' own four, trained or not, and then the rest by name. */
export function skillsOf(character: PoolCharacter): { key: string; name: TextArg; rating: number; item?: string }[] {
  const items = itemsOf(character, "skill").sort((a, b) => a.name.localeCompare(b.name));
  const listed = ({ id, name, system }: ItemState<"skill">) => ({ key: id, item: id, name, rating: system.rating });
  return [
    ...CORE.flatMap<ReturnType<typeof skillsOf>[number]>((core) => {
      const trained = items.filter((item) => coreOf(item) === core);
      return trained.length ? trained.map(listed) : { key: core, name: coreName(core), rating: 0 };
    }),
    ...items.filter((item) => !coreOf(item)).map(listed),
  ];
}

/** The key in `skillsOf` of a skill that is named in any way. */
export const skillKey = (character: PoolCharacter, name: string): string =>
  findSkill(character, name)?.id ?? nameKey(name);

/** P15: what a maneuver starts from, which is their best skill of the mind, or else bare Cunning. */
export function defaultManeuverTrait(character: PoolCharacter): { skill?: string; attribute?: Attribute } {
  const [best] = itemsOf(character, "skill")
    .filter((item) => !coreOf(item) && ["will", "cunning"].includes(item.system.attribute))
    .sort((a, b) => b.system.rating - a.system.rating);
  return best ? { skill: best.id } : { attribute: "cunning" };
}
