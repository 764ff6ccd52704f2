import {
  cachedByIdentity,
  copyEntity,
  copyWith,
  type Fight,
  type Fighter,
  firstOption,
  text,
  type WorldReader,
} from "../../../engine";
import { temperamentOf } from "../../common/tactics/planner";
import type { GameTactics } from "../../common/tactics/types";
import { pass } from "../actions/round";
import { owesRoll } from "../actions/survival";
import { isDone, roundActionsOf } from "../round-actions";
import type { PoolCharacter } from "../schema/actor";
import { isOutOfFight, isStunned } from "../status";
import { survivalWays } from "../survival-offer";
import { canSpareDrama, decide } from "./decide";
import { owedByGM } from "./gm";
import { mayCallLateClash, wantsLateClash } from "./survival";

/** P8, P18, P20-P22: someone with no action left can still have a survival roll, a late clash or a use for Drama. */
function mayStillRespond(world: WorldReader, fight: Fight, fighter: Fighter): boolean {
  const character = world.find(fighter.actor, "pool");
  if (character?.system.rank === "minor" && isOutOfFight(character, world)) return false;
  if (!character || (!character.system.wounds.value && !isStunned(character))) return false;
  const { skill } = temperamentOf(character, fighter);
  if (skill === "none") return owesRoll(character, world);
  if (survivalWays(world, character).length) return true;
  if (skill !== "all") return false;
  const hasActed = roundActionsOf({ fight, fighter }).used > 0 && !isOutOfFight(character, world);
  return hasActed ? canSpareDrama(world, character) : mayCallLateClash(world, { fight, fighter }, character);
}

/** P8: nobody knows what a held action or a Seize has rolled. */
const withoutRolls = cachedByIdentity((fighter: Fighter): Fighter => {
  const { pool } = fighter.system;
  const held = pool.held.map((action) => copyWith(action, { successes: 0 }));
  const system = copyWith(fighter.system, { pool: copyWith(pool, { seized: 0, held }) });
  return Object.assign(copyEntity(fighter), { system });
});

export const poolTactics: GameTactics<PoolCharacter> = {
  due: (fight, world, isWanted = () => true) =>
    world
      .fighters(fight)
      .filter(
        (fighter) =>
          isWanted(fighter) && (!isDone({ fight, fighter }, world) || mayStillRespond(world, fight, fighter)),
      ),
  goesFirst: (world, member) =>
    member.character.game === "pool" &&
    wantsLateClash(world, member, member.character) &&
    temperamentOf(member.character, member.fighter).skill === "all",
  decide,
  pass({ world, fight, fighter, character }) {
    if (roundActionsOf({ fight, fighter }).passed) return undefined;
    const option = firstOption(pass, world, character.uuid, true);
    return option && { kind: pass.kind, args: option.args, label: text("PNP.Pool.Tactic.Step.Pass") };
  },
  owedByGM,
  conceal(fighter) {
    const { seized, held } = fighter.system.pool;
    return seized || held.length ? withoutRolls(fighter) : fighter;
  },
  destinations: ({ system }) => system.map.areas.map(({ id, name }) => ({ id, name })),
};
