import * as v from "valibot";
import { type ActionContext, type Fight, fightAction, impossibleUnless, ref, text } from "../../../engine";

export function announceRound(context: ActionContext, { round }: Fight): void {
  context.title = text("PNP.Cards.Order.Round", { round });
  context.announced = true;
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
