import type { ActionContext, Fight, InFight } from "../../engine";
import { withNextActive } from "./order";
import { saveTurns } from "./turns";
import type { Turns } from "./schema/fight";

/** C10: the exchange that a fighter is interrupting, if any. */
export const interruptedBy = ({ fight, fighter }: InFight): string | undefined =>
  fight.system.cards.covers.find(({ id }) => id === fighter.id)?.exchange;

export function dropCover(context: ActionContext, fight: Fight, id: string): void {
  const { covers } = fight.system.cards;
  if (covers.length) context.change(fight, { system: { cards: { covers: covers.filter((each) => each.id !== id) } } });
}

/** Gives the turn to whoever is due after `turns`. C10: that ends their cover. */
export function giveNextTurn(
  context: ActionContext,
  fight: Fight,
  turns: Turns,
  next = withNextActive(turns, fight, context),
): void {
  saveTurns(context, fight, next);
  dropCover(context, fight, next.active);
}
