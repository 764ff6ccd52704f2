import * as v from "valibot";
import { type ActionContext, type Fight, fightAction, impossibleUnless, ref, text } from "../../../engine";
import { endExpiredEffects } from "../../common/effects";
import { noteWhoIsLeft } from "../../common/summary";
import { canAct } from "../order";

/** Names the round that has begun and says who is left, and ends the effects that lasted until then (G2). */
export function announceRound(context: ActionContext, fight: Fight): void {
  context.title = text("PNP.Cards.Order.Round", { round: fight.round });
  context.announced = true;
  noteWhoIsLeft(context, fight, (fighter) => canAct(fighter, context));
  endExpiredEffects(context, fight);
}

/** Tells everyone of a round that an action has begun. It has a card of its own, since the action's may be private. */
export const roundNote = fightAction("cards", {
  kind: "cards.round",
  by: "gm",
  card: "step",
  args: v.object({ fight: ref }),
  objections: (_, fight) => impossibleUnless(fight.round, "PNP.Cards.Refused.NotBegun"),
  run: announceRound,
});
