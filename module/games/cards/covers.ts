import type { ActionContext, Fight, InFight } from "../../engine";

/** C10: the exchange that a fighter is interrupting, if any. */
export const interruptedBy = ({ fight, fighter }: InFight): string | undefined =>
  fight.system.cards.covers.find(({ id }) => id === fighter.id)?.exchange;

export function dropCover(context: ActionContext, fight: Fight, id: string): void {
  context.change(fight, { system: { cards: { covers: fight.system.cards.covers.filter((each) => each.id !== id) } } });
}
