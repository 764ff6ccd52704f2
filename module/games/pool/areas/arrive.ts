import { type ActionContext, GM_ONLY, mention, text } from "../../../engine";
import type { PoolCharacter } from "../schema/actor";
import { areaIdOf, putInAreas } from "./location";
import type { Position } from "./position";
import { areaOf } from "./rules/graph";

/** P10: an action that was held in a clash is lost if its character is no longer where they began it. */
export function isStillIn(context: ActionContext, character: PoolCharacter, area: string): boolean {
  const stayed = context.once("stayed", () => {
    const inFight = context.fightOf(character);
    return Boolean(inFight && areaIdOf(inFight.fight.system.map, inFight.fighter) === area);
  });
  if (!stayed)
    context.outcome("plain", text("PNP.Pool.Lost.Title"), text("PNP.Area.Gone", { who: mention(character) }));
  return stayed;
}

/** Brings a mover into an Area. */
export function arrive(context: ActionContext, { character, fight, fighter }: Position, to: string): void {
  const { name, hidden } = areaOf(fight.system.map, to);
  const secret = hidden ? GM_ONLY : undefined;
  const args = { who: mention(character), area: name };
  putInAreas(context, fight, new Map([[fighter, to]]));
  if (hidden) context.note(text("PNP.Area.NowHidden", args), { secret });
}
