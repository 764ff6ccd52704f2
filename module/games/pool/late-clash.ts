// P8: the late clash. The call is a choice on the card of the round's first blow on the caller, so the correction
// that it causes takes back every later blow too, with all that came of them.
import * as v from "valibot";
import type { ActionContext, Fight, Fighter, InFight, WorldReader } from "../../engine";
import { GM_ONLY, mention, ref, text } from "../../engine";
import { LATE_CLASH, lateClashObjections } from "./late-clash-offer";
import { changeRoundActions, isClash, isDone, roundActionsOf, runningFightOf } from "./round-actions";
import type { PoolCharacter } from "./schema/actor";
import { isOut } from "./status";

export const landArgs = v.object({
  fight: ref,
  round: v.number(),
  /** `next` lands the fastest actions that are left, `all` goes on to the end, and `one` lands one out of its turn. */
  how: v.picklist(["next", "all", "one"]),
  /** The action that the GM saw as next, or picked, so that a second click cannot land another. */
  first: v.optional(ref),
  /** Landing has already begun, so nobody is waited for. */
  begun: v.optional(v.boolean()),
  /** Only the late clash of these combatants lands. */
  callers: v.optional(v.array(ref)),
  /** The round is ending, so results that wait for the GM's Apply hold nothing up. */
  ending: v.optional(v.boolean()),
});

/** The action imports this file, so only its kind and arguments are here. */
export const LAND = { kind: "pool.land", args: landArgs };

export const CALLED = "called";
export const callKey = ({ uuid }: PoolCharacter): string => `late clash ${uuid}`;

/** The blows that are still held for a late clash, each with the combatant ids of its attacker and its target. */
function heldBlows(world: WorldReader, fight: Fight): { attacker: string; target: string }[] {
  if (isClash(fight, world)) return [];
  return world.fighters(fight).flatMap((fighter) =>
    roundActionsOf({ fight, fighter })
      .held.filter(({ exchange, against }) => against && world.stateOf(exchange) === "held")
      .map(({ against }) => ({ attacker: fighter.id, target: against })),
  );
}

/** Whether they have called a late clash that has yet to land. */
export function isInLateClash(world: WorldReader, inFight: InFight): boolean {
  if (!roundActionsOf(inFight).late) return false;
  return heldBlows(world, inFight.fight).some(({ target }) => target === inFight.fighter.id);
}

export const lateCallers = (world: WorldReader, fight: Fight): Fighter[] =>
  world.fighters(fight).filter((fighter) => isInLateClash(world, { fight, fighter }));

/** Notes the round's first blow on someone who could call a late clash, and says whether this is it. */
function noteFirstBlow(context: ActionContext, target: PoolCharacter, inFight: InFight): boolean {
  if (target.system.rank !== "major" || isClash(inFight.fight, context)) return false;
  const { firstBlow, used } = roundActionsOf(inFight);
  if (firstBlow || used || isOut(target, context)) return false;
  changeRoundActions(context, inFight, { firstBlow: context.run.id });
  return true;
}

/** Call it as a blow is aimed. It gives the target's combatant id if the blow is held for their late clash. */
export function heldAgainst(context: ActionContext, attacker: PoolCharacter, target: PoolCharacter): string {
  const inFight = runningFightOf(context, target);
  if (!inFight || inFight.fight !== runningFightOf(context, attacker)?.fight) return "";
  const key = callKey(target);
  const { isCall, isHeld } = context.once(key, () => {
    const isCall = noteFirstBlow(context, target, inFight) && context.inputs.choices[key] === CALLED;
    if (isCall) changeRoundActions(context, inFight, { late: true });
    return { isCall, isHeld: isCall || isInLateClash(context, inFight) };
  });
  if (isCall) {
    const options = [CALLED, "no"].map((value) => ({ value, label: text(`PNP.Pool.Late.Choice.${value}`) }));
    context.note(text("PNP.Pool.Late.Calls", { who: mention(target) }));
    context.choice(key, text("PNP.Pool.Late.Name"), CALLED, options, { secret: GM_ONLY });
  }
  return isHeld ? inFight.fighter.id : "";
}

/** Call it after a hit. It offers the late clash to a target who may call it. */
export function offerLateClash(context: ActionContext, target: PoolCharacter): void {
  const round = context.once(`hit ${target.uuid}`, () => {
    const inFight = runningFightOf(context, target);
    if (!inFight || !roundActionsOf(inFight).firstBlow) return 0;
    changeRoundActions(context, inFight, { wasHit: true });
    return lateClashObjections(context, target).length ? 0 : inFight.fight.round;
  });
  const label = text("PNP.Pool.Late.Offer", { who: mention(target) });
  if (round) context.offer(label, target.uuid, LATE_CLASH, { actor: target.uuid, round }, { optional: true });
}

/** Lands a caller's late clash if they have nothing more to roll. Callers who strike at each other land together. */
export function landIfDone(context: ActionContext, { fight, fighter }: InFight): void {
  const all = lateCallers(context, fight);
  const blows = heldBlows(context, fight);
  const callers = new Set([fighter]);
  for (const { id } of callers) {
    const others = blows.flatMap(({ attacker, target }) => (attacker === id ? target : target === id ? attacker : []));
    for (const caller of all) if (others.includes(caller.id)) callers.add(caller);
  }
  if (![...callers].every((each) => isDone({ fight, fighter: each }, context))) return;
  const ids = [...callers].map(({ id }) => id);
  context.follow("land", LAND, { fight: fight.uuid, round: fight.round, how: "all", begun: true, callers: ids });
}

/** Lands every late clash, because the round is about to end. Says whether there is any. */
export function landLateClashes(context: ActionContext, fight: Fight): boolean {
  if (!heldBlows(context, fight).length) return false;
  context.title = text("PNP.Pool.Late.Lands");
  const args = { fight: fight.uuid, round: fight.round, how: "all", begun: true, ending: true } as const;
  context.follow(`land ${fight.uuid}`, LAND, args);
  return true;
}
