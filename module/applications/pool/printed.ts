import type { WorldReader } from "../../engine";
import { UNARMED } from "../../games/common/weapons";
import { attack } from "../../games/pool/actions/attack";
import { usualDice } from "../../games/pool/dice-pool";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { skillsOf, traitOf } from "../../games/pool/traits";
import { readyWeapons } from "../../games/pool/weapons";

/** What a printed character needs besides their sheet's context. Paper outlasts a wound, so its dice have no penalties. */
export function printed(character: PoolCharacter, world: WorldReader): object {
  const attacks = readyWeapons(character).map((each) => {
    const weapon = each?.id ?? UNARMED;
    return usualDice(character, attack.attempt(world, character, { actor: character.uuid, weapon }));
  });
  const skills = skillsOf(character).map(({ key }) =>
    usualDice(character, { trait: traitOf(world, character, { skill: key }) }),
  );
  const parts = { numbers: "pnp-pool-printed-numbers", lists: "pnp-pool-printed-lists" };
  return { parts, usualDice: { attacks, skills } };
}
