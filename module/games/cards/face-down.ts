import type { Inputs } from "../../engine";
import { recordedDraws } from "./recorded-draws";

/**
 * The ids of a character's spent cards that are face down to a user, because they were last drawn in an exchange that
 * the user may not read. `out` is the list that the deck stores.
 */
export function faceDownIds<E extends { inputs: Inputs }>(
  character: string,
  out: readonly string[],
  exchanges: readonly E[],
  mayRead: (exchange: E) => boolean,
): string[] {
  const draws = exchanges
    .flatMap((exchange) => recordedDraws(exchange.inputs).map((each) => ({ ...each, exchange })))
    .filter(({ draw }) => draw.drawnBy === character)
    .sort((a, b) => a.at - b.at);
  const lastDrawnIn = new Map(draws.map(({ draw, exchange }) => [draw.card.id, exchange]));
  return out.filter((id) => {
    const exchange = lastDrawnIn.get(id);
    return exchange && !mayRead(exchange);
  });
}
