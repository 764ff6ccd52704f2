// P8: the late clash. The call is a choice on the card of the round's first blow on the caller, so the correction
// that it causes takes back every later blow too, with all that came of them. Those get the same choice, so that the
// call stands if the first is undone.
import { flatMap } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, Fight, Fighter, InFight, WorldReader } from "../../engine";
import { GM_ONLY, inputAt, mention, ref, text } from "../../engine";
import { LATE_CLASH, lateClashObjections } from "./late-clash-offer";
import {
  changeRoundActions,
  isClash,
  isDone,
  type RoundActions,
  roundActionsOf,
  runningFightOf,
  withHeldActions,
} from "./round-actions";
import type { PoolCharacter } from "./schema/actor";
import { isOutOfFight } from "./status";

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

/** The combatant ids of those for whose late clash an action is held. */
const callersOf = ({ against, alsoAgainst }: RoundActions["held"][number]): string[] =>
  against ? [against, ...alsoAgainst] : [];

/**
 * The blows that are still held for a late clash, each with the combatant ids of its attacker and of those targets who
 * called one.
 * `rolling` is an exchange that is about to be held.
 */
function heldBlows(world: WorldReader, fight: Fight, rolling = ""): { attacker: string; targets: string[] }[] {
  if (isClash(fight, world)) return [];
  return flatMap(withHeldActions(world, fight), (fighter) =>
    roundActionsOf({ fight, fighter })
      .held.filter(({ exchange, against }) => against && (exchange === rolling || world.stateOf(exchange) === "held"))
      .map((held) => ({ attacker: fighter.id, targets: callersOf(held) })),
  );
}

/** Whether they have called a late clash that has yet to land. */
export function isInLateClash(world: WorldReader, inFight: InFight): boolean {
  if (!roundActionsOf(inFight).late) return false;
  return heldBlows(world, inFight.fight).some(({ targets }) => targets.includes(inFight.fighter.id));
}

export const lateCallers = (world: WorldReader, fight: Fight): Fighter[] =>
  world.fighters(fight).filter((fighter) => isInLateClash(world, { fight, fighter }));

/** Whether blows on them are held: their late clash is under way, or has been called and has no blow yet. */
function holdsBlows(world: WorldReader, inFight: InFight): boolean {
  const { fight, fighter } = inFight;
  const { late, blows, used } = roundActionsOf(inFight);
  if (!late || isClash(fight, world)) return false;
  const held = flatMap(world.fighters(fight), (each) => roundActionsOf({ fight, fighter: each }).held);
  const hasBegun = used > 0 || held.some((each) => callersOf(each).includes(fighter.id));
  return hasBegun ? isInLateClash(world, inFight) : blows.length > 0;
}

/** Notes a blow on someone who could call a late clash, and says whether they could. */
function noteBlow(context: ActionContext, target: PoolCharacter, inFight: InFight): boolean {
  if (target.system.rank !== "major" || isClash(inFight.fight, context)) return false;
  const { blows, used, late } = roundActionsOf(inFight);
  if (late || used || (!blows.length && isOutOfFight(target, context))) return false;
  changeRoundActions(context, inFight, { blows: [...blows, context.run.id] });
  return true;
}

/** Call it as a blow is aimed. It gives the target's combatant id if the blow is held for their late clash. */
export function heldAgainst(context: ActionContext, attacker: PoolCharacter, target: PoolCharacter): string {
  const inFight = runningFightOf(context, target);
  if (!inFight || inFight.fight !== runningFightOf(context, attacker)?.fight) return "";
  const key = callKey(target);
  // A blow could never land again if its attacker has left the fight since, so it stays as it is.
  const canLand = () => context.record("can land", () => Boolean(context.present.fightOf(attacker)));
  const { isCall, isHeld } = context.once(key, () => {
    const choice = inputAt(context.inputs.choices, key);
    const isCall = noteBlow(context, target, inFight) && choice !== undefined;
    // A call that the GM has taken back is spent, and holds nothing.
    if (isCall) changeRoundActions(context, inFight, { late: true, ...(choice !== CALLED && { blows: [] }) });
    const isHeld = holdsBlows(context, inFight) && canLand();
    if (isHeld) context.choose(key, CALLED);
    return { isCall, isHeld };
  });
  if (isCall) {
    const options = [CALLED, "no"].map((value) => ({ value, label: text(`PNP.Pool.Late.Choice.${value}`) }));
    if (isHeld) context.note(text("PNP.Pool.Late.Calls", { who: mention(target) }));
    context.choice(key, text("PNP.Pool.Late.Name"), CALLED, options, { secret: GM_ONLY });
  }
  return isHeld ? inFight.fighter.id : "";
}

/** Call it after a hit. It offers the late clash to a target who may call it. */
export function offerLateClash(context: ActionContext, target: PoolCharacter): void {
  const round = context.once(`hit ${target.uuid}`, () => {
    const inFight = runningFightOf(context, target);
    if (!inFight || !roundActionsOf(inFight).blows.length) return 0;
    changeRoundActions(context, inFight, { wasHit: true });
    return lateClashObjections(context, target).length ? 0 : inFight.fight.round;
  });
  const label = text("PNP.Pool.Late.Offer", { who: mention(target) });
  if (round) context.offer(label, target.uuid, LATE_CLASH, { actor: target.uuid, round }, { optional: true });
}

/**
 * Lands a caller's late clash if they have nothing more to roll. Callers who strike at each other land together, as do
 * those whom one area attack is aimed at.
 */
export function landIfDone(context: ActionContext, { fight, fighter }: InFight): void {
  const blows = heldBlows(context, fight, context.run.id);
  const all = context.fighters(fight).filter(({ id }) => blows.some(({ targets }) => targets.includes(id)));
  const callers = new Set([fighter]);
  for (const { id } of callers) {
    const others = blows
      .map(({ attacker, targets }) => [attacker, ...targets])
      .filter((ids) => ids.includes(id))
      .flat();
    for (const caller of all) if (others.includes(caller.id)) callers.add(caller);
  }
  if (![...callers].every((each) => isDone({ fight, fighter: each }, context))) return;
  const ids = [...callers].map(({ id }) => id);
  context.follow("land", LAND, { fight: fight.uuid, round: fight.round, how: "all", begun: true, callers: ids });
}

/** Lands every late clash, because the round is about to end. Says whether there is any. */
export function landLateClashes(context: ActionContext, fight: Fight): boolean {
  if (!heldBlows(context, fight).length) return false;
  // A result that waits for Apply could not hinder the slower ones, if they all landed now.
  const held = context.fighters(fight).flatMap((fighter) => roundActionsOf({ fight, fighter }).held);
  const isInOrder =
    context.preferences.autoApply || held.filter(({ exchange }) => context.stateOf(exchange) !== "settled").length < 2;
  if (!context.run.isReplay) context.require(isInOrder, "PNP.Pool.Late.LandFirst");
  context.title = text("PNP.Pool.Late.Lands");
  const args = { fight: fight.uuid, round: fight.round, how: "all", begun: true, ending: true } as const;
  context.follow(`land ${fight.uuid}`, LAND, args);
  return true;
}
