import * as v from "valibot";
import { defineAction } from "../../../engine/action";
import type { ActionContext } from "../../../engine/action-context";
import { anyNumber, ref } from "../../../engine/intent";
import { Refusal, wholeNumber } from "../../../engine/refusal";
import { mention, text } from "../../../engine/text";
import type { Fighter } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import { inOrder, turnsOf, usesCounts } from "../order";
import { dropCover, endTurn, passTurn, saveTurns, setCount, shiftCounts } from "../rounds";
import { FRAMES } from "../rules/frames";
import { MAX_COUNT } from "../schema/fight";

function placed(context: ActionContext, actor: string) {
  const who = mention(context.character(actor, "cards"));
  const inFight = context.fightOf({ uuid: actor });
  if (!inFight) throw new Refusal("PNP.Cards.Refused.NotFighting", { who });
  return { ...inFight, who, turns: turnsOf(inFight.fight, context) };
}

/** For what can only be done with one's own, unused action. */
function onOwnTurn(context: ActionContext, actor: string) {
  const inFight = placed(context, actor);
  const { who, turns, fighter } = inFight;
  if (turns.active !== fighter.id) throw new Refusal("PNP.Cards.Refused.NotYourTurn", { who });
  context.require(!turns.acted, "PNP.Cards.Refused.Acted", { who });
  context.announced = true;
  return inFight;
}

const countName = text("PNP.Cards.Order.Count");

/** C9: holds the action, or with `to`, puts it off until that count. */
export const delay = defineAction({
  kind: "cards.delay",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref, to: v.optional(anyNumber) }),
  run(context, { actor, to }) {
    const { fight, fighter, who, turns } = onOwnTurn(context, actor);
    if (usesCounts(context) && to !== undefined) {
      const count = wholeNumber(countName, to, -MAX_COUNT, (fighter.initiative ?? 0) - 1);
      context.title = text("PNP.Cards.Order.DelaysTo", { who, count });
      setCount(context, fighter, count);
      passTurn(context, fight, turns);
    } else if (!usesCounts(context) && fighter.isPlayer) {
      context.title = text("PNP.Cards.Order.WaitsForFoes", { who });
      const seat = Math.max(...context.fighters(fight).map(({ system }) => system.seat)) + 1;
      context.change(fighter, { system: { seat } });
      passTurn(context, fight, { ...turns, last: [...turns.last, fighter.id] });
    } else {
      context.title = text("PNP.Cards.Order.Delays", { who });
      passTurn(context, fight, { ...turns, held: [...turns.held, fighter.id] });
    }
  },
});

/** C9: takes a held action as soon as whoever is acting has finished, and keeps the count that this happens on. */
export const stepIn = defineAction({
  kind: "cards.stepIn",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref }),
  run(context, { actor }) {
    const { fight, fighter, who, turns } = placed(context, actor);
    if (!turns.held.includes(fighter.id)) throw new Refusal("PNP.Cards.Refused.NothingHeld", { who });
    context.title = text(turns.active ? "PNP.Cards.Order.GoesNext" : "PNP.Cards.Order.StepsIn", { who });
    context.announced = true;
    const after = context.fighters(fight).find(({ id }) => id === (turns.active || turns.done.at(-1)));
    const count = after?.initiative ?? Infinity;
    if (usesCounts(context) && count < (fighter.initiative ?? 0)) setCount(context, fighter, count);
    const queued = { ...turns, held: turns.held.filter((id) => id !== fighter.id), next: [...turns.next, fighter.id] };
    if (turns.active) saveTurns(context, fight, queued);
    else passTurn(context, fight, queued);
  },
});

/** C10: ends the turn, and keeps its action for whatever involves `subject`. */
export const cover = defineAction({
  kind: "cards.cover",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref, subject: ref }),
  run(context, { actor, subject }) {
    const { fight, fighter, who } = onOwnTurn(context, actor);
    const covered = context.character(subject, "cards");
    if (subject === actor) throw new Refusal("PNP.Cards.Refused.Self", { who });
    context.title = text("PNP.Cards.Order.Covers", { who, subject: mention(covered) });
    dropCover(context, fight, fighter.id);
    const covers = [...fight.system.cards.covers, { id: fighter.id, subject, exchange: "" }];
    context.change(fight, { system: { cards: { covers } } });
    endTurn(context, fight);
  },
});

const SURPRISE = 2;

/** C7 */
export const surprise = defineAction({
  kind: "cards.surprise",
  by: "gm",
  card: "step",
  args: v.object({ actor: ref, on: v.boolean() }),
  run(context, { actor, on }) {
    const { fighter, who } = placed(context, actor);
    context.title = text(on ? "PNP.Cards.Order.HasSurprise" : "PNP.Cards.Order.LosesSurprise", { who });
    if (fighter.system.cards.surprising === on) return;
    setCount(context, fighter, (fighter.initiative ?? 0) + (on ? SURPRISE : -SURPRISE));
    context.change(fighter, { system: { cards: { surprising: on } } });
  },
});

export const changeCount = defineAction({
  kind: "cards.count",
  by: "gm",
  card: "step",
  args: v.object({ actor: ref, count: anyNumber }),
  run(context, args) {
    const { fighter, who } = placed(context, args.actor);
    const count = wholeNumber(countName, args.count, -MAX_COUNT, MAX_COUNT);
    context.title = text("PNP.Cards.Order.CountSet", { who, count });
    setCount(context, fighter, count);
  },
});

/** C6, C7: whether seating is all that orders two combatants. */
export function tiedWith(fighter: Fighter, other: Fighter | undefined, world: WorldReader): other is Fighter {
  return other?.isPlayer === fighter.isPlayer && (!usesCounts(world) || other.initiative === fighter.initiative);
}

/** C6: trades seats with whoever is just ahead. */
export const moveUp = defineAction({
  kind: "cards.seat",
  by: "gm",
  card: "step",
  args: v.object({ actor: ref }),
  run(context, { actor }) {
    const { fight, fighter, who } = placed(context, actor);
    const order = inOrder(fight, context);
    const ahead = order[order.indexOf(fighter) - 1];
    if (!tiedWith(fighter, ahead, context)) throw new Refusal("PNP.Cards.Refused.FirstSeat", { who });
    context.title = text("PNP.Cards.Order.Seated", { who, other: { who: ahead.actor } });
    const { seat } = ahead.system;
    context.change(ahead, { system: { seat: Math.max(fighter.system.seat, seat + 1) } });
    context.change(fighter, { system: { seat } });
  },
});

/** C21 */
export const setFrame = defineAction({
  kind: "cards.frame",
  by: "gm",
  card: "step",
  args: v.object({ fight: ref, frame: v.picklist(FRAMES) }),
  run(context, { fight: uuid, frame }) {
    const fight = context.fight(uuid);
    if (fight.game !== "cards") throw new Refusal("PNP.Refused.NobodyFights");
    context.title = text("PNP.Cards.Order.FrameSet", { frame: text(`PNP.Choice.frame.${frame}`) });
    context.announced = true;
    context.change(fight, { system: { cards: { frame } } });
    if (!fight.round) shiftCounts(context, fight);
  },
});
