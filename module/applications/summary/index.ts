import { isSummaryNote } from "../../games/common/summary-notes";
import type { Exchange } from "../../referee/exchange";

/** What the `pnp-summary` partial draws for this user, if the card is a round's note or ends a fight. */
export async function summaryOf(exchange: Exchange | undefined): Promise<object | undefined> {
  return exchange?.lines.some(isSummaryNote) ? (await import("./live")).liveSummary(exchange) : undefined;
}
