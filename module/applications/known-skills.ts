// The skills that a table knows of, for suggesting a name and for noticing a misspelt one.
import { uniqBy } from "es-toolkit";
import { Refusal, valueAt } from "../engine";
import { currentUser, SYSTEM_ID } from "../foundry";
import { CORE_SKILL_IDS, nameKey } from "../games";
import { shownTrait } from "./trait-names";

const isSkill = (item: object): boolean => valueAt(item, "type") === "skill";

const skillPack = () => game.packs?.get(`${SYSTEM_ID}.pool-traits`);

/** The world's own skills, and those of the characters whose sheets this user can read. */
export function skillsInWorld(): Item[] {
  const tokens = game.scenes?.contents.flatMap((scene) => scene.tokens.filter(({ actorLink }) => !actorLink)) ?? [];
  const unlinked = tokens.flatMap(({ actor }) => actor ?? []);
  const actors = [...(game.actors?.contents ?? []), ...unlinked].filter((each) =>
    each.testUserPermission(currentUser(), "OBSERVER"),
  );
  const inDirectory = game.items?.filter(({ visible }) => visible) ?? [];
  return [...inDirectory, ...actors.flatMap(({ items }) => items.contents)].filter(isSkill);
}

const skillsInPack = () => skillPack()?.index.filter(isSkill) ?? [];

/** The names of the core skills, and of those in the world and in our compendium. */
export function knownSkillNames(inWorld = skillsInWorld()): string[] {
  const core = CORE_SKILL_IDS.map((id) => shownTrait(id));
  const others = [...inWorld, ...skillsInPack()].map(({ name }) => name ?? "");
  return uniqBy([...core, ...others], nameKey).sort((a, b) => a.localeCompare(b));
}

/** Whether any of those skills has this name, or once had it. */
export function isKnownSkill(name: string): boolean {
  const inWorld = skillsInWorld();
  const former = inWorld.flatMap((skill) => valueAt(skill, "system.formerNames"));
  return [...CORE_SKILL_IDS, ...knownSkillNames(inWorld), ...former].some(
    (each) => nameKey(String(each)) === nameKey(name),
  );
}

/** Refuses a name that is probably misspelt, where nobody's roll would show that. */
export function requireKnownSkill(skill: string | undefined): void {
  if (skill && !isKnownSkill(skill)) throw new Refusal("PNP.Item.UnknownSkill", { skill });
}

/** P1: the attribute that a skill of this name is usually rolled with, if there is such a skill. */
export async function usualAttribute(name: string): Promise<string | undefined> {
  const isNamed = (skill: { name?: string }) => nameKey(skill.name ?? "") === nameKey(name);
  const packed = skillsInPack().find(isNamed);
  const skill =
    game.items?.filter(isSkill).find(isNamed) ??
    (packed ? await skillPack()?.getDocument(packed._id) : skillsInWorld().find(isNamed));
  return skill ? String(valueAt(skill, "system.attribute")) : undefined;
}
