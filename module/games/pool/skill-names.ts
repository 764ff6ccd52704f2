// P1: which skill a name means. A renamed item needs this, so it loads at start-up.
import { uniqBy } from "es-toolkit";
import { BoundedMemo, cachedByItems, type Character, itemsOf, type ItemState, normalizeTyped } from "../../engine";
import { CORE_SKILLS, type CoreSkill } from "./rules/dice";

type Skill = ItemState<"skill">;

const keys = new BoundedMemo<string>();

export const nameKey = (name: string): string => keys.get(name, () => normalizeTyped(name).toLowerCase());

const isCore = (name: string): name is CoreSkill => Object.hasOwn(CORE_SKILLS, name);
export const CORE_SKILL_IDS = Object.keys(CORE_SKILLS).filter(isCore);

export const coreNamed = (name: string): CoreSkill | undefined => CORE_SKILL_IDS.find((core) => core === nameKey(name));

/** The core skill that an item counts as: the one it is set to, or else the one it is named after. */
export const coreOf = ({ name, system }: Skill): CoreSkill | undefined =>
  system.countsAs === "own" ? coreNamed(name) : system.countsAs;

const highestFirst = cachedByItems((owner) => ({
  skills: itemsOf(owner, "skill").toSorted((a, b) => b.system.rating - a.system.rating),
  found: new BoundedMemo<Skill | null>(),
}));

/** A character's skill, by its id, its name or a name that it once had. Of several, it is the highest. */
export function findSkill(character: Character, wanted: string): Skill | undefined {
  const { skills, found } = highestFirst(character);
  return found.get(wanted, () => skillAmong(skills, wanted) ?? null) ?? undefined;
}

function skillAmong(skills: Skill[], wanted: string): Skill | undefined {
  const name = nameKey(wanted);
  return (
    skills.find(({ id }) => id === wanted) ??
    skills.find((skill) => coreOf(skill) === name || nameKey(skill.name) === name) ??
    skills.find(({ system }) => system.formerNames.some((former) => nameKey(former) === name))
  );
}

/** What a skill must store as it is renamed, to go on meaning what it did. */
export function renamedSkill(skill: Skill, name: string) {
  const core = coreNamed(skill.name);
  // A core skill is named by what it counts as, which the user can change on its sheet.
  if (core) return coreNamed(name) ? {} : { countsAs: coreOf(skill) };
  const names = uniqBy([...skill.system.formerNames, skill.name], nameKey);
  return { formerNames: names.filter((each) => nameKey(each) !== nameKey(name)) };
}
