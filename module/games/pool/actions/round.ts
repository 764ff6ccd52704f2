import * as v from "valibot";
import { defineAction } from "../../../engine/action";
import type { ActionContext } from "../../../engine/action-context";
import { anyNumber, ref, shortText } from "../../../engine/intent";
import { Refusal, wholeNumber } from "../../../engine/refusal";
import { mention, text } from "../../../engine/text";
import { type Fight, type PoolCharacter, roundStamp } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import type { Advance } from "../../common/game";
import { changeRoundActions, type InFight, roundActionsOf, runningFightOf } from "../round-actions";
import { MAX_ACTIONS } from "../schema/fight";
import { complications } from "../schema/map";
import { fateOfCharacter, isStunned } from "../status";
import { dropHeldActions, stillHeld } from "./clash";
import { unstun } from "./recovery";
import { owesRoll, remindOfSurvival, survivalOptions } from "./survival";

function requireRunningFight(context: ActionContext, actor: string, round?: number): InFight {
  const inFight = runningFightOf(context, context.character(actor, "pool"));
  if (!inFight) throw new Refusal("PNP.Pool.Refused.NotFighting", { who: { who: actor } });
  if (round !== undefined && round !== inFight.fight.round) throw new Refusal("PNP.Refused.FightMovedOn");
  return inFight;
}

/** P5. After the first roll only the GM can change the count, which is how they give leave for one more action. */
export const declare = defineAction({
  kind: "pool.declare",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref, round: v.optional(v.number()), actions: anyNumber }),
  run(context, { actor, round, actions }) {
    const inFight = requireRunningFight(context, actor, round);
    const who = { who: actor };
    const { used, declared } = roundActionsOf(inFight);
    const count = wholeNumber(text("PNP.Term.Actions"), actions, 0, MAX_ACTIONS);
    context.require(!used || context.byGM, "PNP.Pool.Refused.CountFixed", { who, declared });
    if (count < used) throw new Refusal("PNP.Pool.Refused.FewerThanUsed", { who, used });
    context.title = text("PNP.Pool.Round.Declares", { who, count });
    changeRoundActions(context, inFight, { declared: count, passed: false });
  },
});

function giveUp(context: ActionContext, inFight: InFight, passed: boolean): void {
  context.title = text(passed ? "PNP.Pool.Round.Passes" : "PNP.Pool.Round.Resumes", {
    who: { who: inFight.fighter.actor },
  });
  changeRoundActions(context, inFight, { passed });
}

/** Gives up the rest of the round's actions, or takes that back. */
export const pass = defineAction({
  kind: "pool.pass",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref, round: v.optional(v.number()), passed: v.optional(v.boolean(), true) }),
  run: (context, { actor, round, passed }) => giveUp(context, requireRunningFight(context, actor, round), passed),
});

const complication = v.object({ name: shortText, melee: v.boolean(), ranged: v.boolean(), movement: v.boolean() });

/** P6: the complications of the whole fight. */
export const setComplications = defineAction({
  kind: "pool.complicate",
  by: "gm",
  card: "step",
  args: v.object({ fight: ref, list: v.array(complication) }),
  run(context, { fight, list }) {
    complications.check(list, text("PNP.Term.Complications"));
    const idle = list.find(({ melee, ranged, movement }) => !melee && !ranged && !movement);
    if (idle) throw new Refusal("PNP.Pool.Refused.AffectsNothing", { name: idle.name });
    const names = list.map(({ name }) => name || text("PNP.Pool.Part.Complication"));
    context.title = list.length ? text("PNP.Pool.Round.Complicated", { names }) : text("PNP.Pool.Round.Uncomplicated");
    context.announced = true;
    context.change(context.fight(fight), { system: { pool: { complications: list } } });
  },
});

/** P18: whether the round, if it ended now, would be a Stunned character's quiet one. */
export function isQuiet(character: PoolCharacter, inFight: InFight, world: WorldReader): boolean {
  if (!isStunned(character) || fateOfCharacter(character, world) === "dead") return false;
  return character.system.stun.disturbed !== roundStamp(inFight.fight) && !roundActionsOf(inFight).used;
}

function nextRound(context: ActionContext, fight: Fight): void {
  const present = context.fighters(fight).flatMap((fighter) => {
    const character = context.find(fighter.actor, "pool");
    return character ? [{ character, fighter }] : [];
  });
  context.title = text("PNP.Pool.Round.Title", { round: fight.round + 1 });
  context.announced = true;
  if (fight.round) {
    context.require(!stillHeld(context, fight).length, "PNP.Pool.Refused.StillHeld");
    const owing = present
      .filter(({ character }) => owesRoll(character, context))
      .map(({ character }) => mention(character));
    context.require(!owing.length, "PNP.Pool.Refused.OwesRoll", { who: owing });
    dropHeldActions(context, fight);
    for (const { character, fighter } of present) {
      if (!isQuiet(character, { fight, fighter }, context)) continue;
      unstun(context, character);
      context.note(text("PNP.Pool.Recover.Quiet", { who: mention(character) }));
    }
  }
  context.change(fight, { round: fight.round + 1 });
  for (const { character } of present) {
    if (survivalOptions(character, context).length)
      context.follow(character.uuid, remindOfSurvival, { actor: character.uuid });
  }
}

/** A round has no turns, so a player who ends theirs is done for the round. */
export function advance(context: ActionContext, fight: Fight, { to, actor }: Advance): void {
  if (to === "turn" && actor) giveUp(context, requireRunningFight(context, actor), true);
  else nextRound(context, fight);
}
