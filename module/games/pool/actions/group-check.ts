import { sumOf, text, type WorldReader } from "../../../engine";
import type { AskedRoll } from "../../common/asked-roll";
import { traitText } from "../../common/trait-text";
import { typedDifficulty } from "../roll-action";
import { BASIC_DIFFICULTY } from "../rolling";
import { checkedDifficulty } from "../rules/dice";
import type { PoolCharacter } from "../schema/actor";
import { attributeName, traitOf, withUsualAttribute } from "../traits";
import { roll } from "./rolls";

/** G6: a plain roll, which anyone can make untrained. Its name does not depend on what a hero calls the skill. */
export function checkRoll(world: WorldReader, character: PoolCharacter, asked: AskedRoll) {
  const wanted = withUsualAttribute(character, asked);
  const attribute = attributeName(traitOf(world, character, wanted).attribute);
  const difficulty = checkedDifficulty(sumOf((typedDifficulty(asked) ?? BASIC_DIFFICULTY).parts));
  const skill = asked.skill && traitText(asked.skill);
  const trait = skill && asked.attribute ? text("PNP.Check.Swapped", { skill, attribute }) : skill || attribute;
  return { action: roll, args: { ...wanted, difficulty }, name: text("PNP.Check.Against", { trait, difficulty }) };
}
