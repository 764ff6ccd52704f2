import { groupBy } from "es-toolkit";
import { mention, text } from "../../engine";
import { hazard, hazardChance, type Save } from "../../games/pool/actions/hazard";
import { areaIdOf } from "../../games/pool/areas/location";
import { ATTRIBUTES } from "../../games/pool/rules/dice";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { attributeName, findAttribute } from "../../games/pool/traits";
import type { HazardUI } from "../game-ui";
import { knownSkillNames, usualAttribute } from "../known-skills";
import { shownTrait, storedTrait } from "../trait-names";

async function saveChoice({ usual, ...save }: Save) {
  const attribute = findAttribute(save.attribute ?? "");
  const name = shownTrait(save.skill) || (attribute ? attributeName(attribute) : "");
  return { save: save.skill ? { ...save, usual: usual || (await usualAttribute(save.skill)) } : save, name };
}

export const poolHazards: HazardUI<PoolCharacter, Save> = {
  action: hazard,
  saveNumber: "difficulty",
  saveChoice,
  saves: () =>
    Promise.all([
      ...ATTRIBUTES.map((attribute) => saveChoice({ attribute })),
      ...knownSkillNames().map((skill) => saveChoice({ skill: storedTrait(skill) })),
    ]),
  odds: (world, target, damage, save) => ({
    label: text("PNP.Hazard.Form.Wounds", { who: mention(target) }),
    chance: hazardChance(world, target, damage, save),
  }),
  areas(world, fight) {
    const { map } = fight.system;
    const byArea = groupBy(world.fighters(fight), (fighter) => areaIdOf(map, fighter) ?? "");
    return map.areas.flatMap(({ id, name }) => {
      const actors = byArea[id]?.map(({ actor }) => actor);
      return actors ? { name, actors } : [];
    });
  },
};
