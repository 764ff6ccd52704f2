import * as v from "valibot";
import { type ActionContext, defineAction, text } from "../../../engine";

export function announceRound(context: ActionContext, round: number): void {
  context.title = text("PNP.Cards.Order.Round", { round });
  context.announced = true;
}

/** Tells everyone of a round that an action has begun. It has a card of its own, since the action's may be private. */
export const roundNote = defineAction({
  kind: "cards.round",
  by: "gm",
  card: "step",
  args: v.object({ round: v.pipe(v.number(), v.integer(), v.minValue(1)) }),
  run: (context, { round }) => announceRound(context, round),
});
