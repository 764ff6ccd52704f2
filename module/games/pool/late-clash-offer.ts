// P8: who may call a late clash. A card asks this to know whether to show its button, so it loads at start-up.
import * as v from "valibot";
import type { Fight, Objection, WorldReader } from "../../engine";
import { impossibleUnless, mention, ref } from "../../engine";
import { hasWithdrawn } from "../common/withdrawal";
import { isClash, roundActionsOf, runningFightOf } from "./round-actions";
import type { PoolCharacter } from "./schema/actor";

export const LATE_CLASH = { kind: "pool.lateClash", args: v.object({ actor: ref, round: v.optional(v.number()) }) };

export function lateClashObjections(world: WorldReader, character: PoolCharacter, round?: number): Objection[] {
  const who = { who: mention(character) };
  const inFight = runningFightOf(world, character);
  if (!inFight || hasWithdrawn(character)) return impossibleUnless(false, "PNP.Pool.Refused.NotFighting", who);
  const { wasHit, late, used } = roundActionsOf(inFight);
  return [
    ...impossibleUnless(round === undefined || round === inFight.fight.round, "PNP.Refused.FightMovedOn"),
    ...impossibleUnless(!isClash(inFight.fight, world), "PNP.Pool.Refused.IsClash"),
    ...impossibleUnless(!late, "PNP.Pool.Late.Once", who),
    ...impossibleUnless(wasHit && !used, "PNP.Pool.Late.NotHitFirst", who),
  ];
}

/** The ids of the exchanges from which a late clash could still take blows back. */
export function openBlows(fight: Fight, world: WorldReader): string[] {
  const open: string[] = [];
  for (const fighter of world.fighters(fight)) {
    const { blows, late, used } = roundActionsOf({ fight, fighter });
    if (!late && !used) open.push(...blows);
  }
  return open;
}
