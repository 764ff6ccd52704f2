import { type Fight, type Fighter, firstOption, text, type WorldReader } from "../../../engine";
import type { GameTactics } from "../../common/tactics/types";
import { pass } from "../actions/round";
import { survivalOptions } from "../actions/survival";
import { isDone, roundActionsOf } from "../round-actions";
import type { PoolCharacter } from "../schema/actor";
import { decide } from "./decide";
import { mayCallLateClash } from "./survival";

/** P8, P20-P22: someone who is out can still have a survival roll to make, or a late clash to call. */
function mayStillRespond(world: WorldReader, fight: Fight, fighter: Fighter): boolean {
  const character = world.find(fighter.actor, "pool");
  if (!character?.system.wounds.value) return false;
  return survivalOptions(world, character).length > 0 || mayCallLateClash(world, { fight, fighter }, character);
}

export const poolTactics: GameTactics<PoolCharacter> = {
  due: (fight, world) =>
    world
      .fighters(fight)
      .filter((fighter) => !isDone({ fight, fighter }, world) || mayStillRespond(world, fight, fighter)),
  decide,
  pass({ world, fight, fighter, character }) {
    if (roundActionsOf({ fight, fighter }).passed) return undefined;
    const option = firstOption(pass, world, character.uuid, true);
    return option && { kind: pass.kind, args: option.args, label: text("PNP.Pool.Tactic.Step.Pass") };
  },
  conceal(fighter) {
    const { pool } = fighter.system;
    if (!pool.seized && !pool.held.length) return fighter;
    const held = pool.held.map((action) => ({ ...action, successes: 0 }));
    return { ...fighter, system: { ...fighter.system, pool: { ...pool, seized: 0, held } } };
  },
  destinations: ({ system }) => system.map.areas.map(({ id, name }) => ({ id, name })),
};
