import { uniq } from "es-toolkit";
import { isOpenToRepull, type OpenExchange, pullsIn, type RepullHost, type World } from "../../engine";
import { hasLostSubject, isWaiting, openedAt } from "../exchange";
import type { MessageIndex } from "../message-index";

/** C5: nobody is asked to look further back than this many of the actions that they are part of. */
const RECENT = 20;

/** A fight's exchanges that wait for a user or can still be repulled, oldest first, among the cards of some indexes. */
export function openExchanges(world: World, fight: string, indexes: MessageIndex[]): OpenExchange[] {
  const entity = world.read(fight);
  const host: RepullHost = {
    hasActedSince: (...args) => indexes.some((index) => index.hasActedSince(...args)),
    roundOf: () => (entity?.kind === "fight" ? entity.round : 0),
  };
  const recent = (index: MessageIndex) =>
    world.fighters(fight).flatMap(({ actor }) => index.actionsOf(actor).slice(-RECENT));
  const all = indexes.flatMap((index) => [...index.waiting(), ...recent(index).map(({ exchange }) => exchange)]);

  return uniq(all)
    .filter((exchange) => exchange.intent.fight === fight && !hasLostSubject(exchange, (uuid) => world.read(uuid)))
    .sort((a, b) => openedAt(a) - openedAt(b))
    .flatMap((exchange) => {
      const { intent, state, lines, questions } = exchange;
      const { id, kind, args } = intent;
      const repulls = pullsIn(lines).filter((pull) => isOpenToRepull(exchange, args, pull, host));
      return isWaiting(exchange) || repulls.length ? { id, kind, args, state, lines, questions, repulls } : [];
    });
}
