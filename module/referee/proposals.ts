import { isEqual } from "es-toolkit";
import { Refusal } from "../engine";
import { type Exchange, latestChanges, type Resolved } from "./exchange";
import type { ExchangeMessage } from "./message-index";
import { type RandomSource, runExchange } from "./run-exchange";
import type { FindAction, Store } from "./store";

function refuse(): never {
  throw new Refusal("PNP.Refused.NotOffered");
}

/** Only Apply may roll or pull anything more. */
const NO_CHANCE: RandomSource = { random: refuse, rollDice: refuse, rollForPull: refuse };

/** A result that waits for Apply, as it would come out now. It is left as it is if that cannot be known yet. */
async function refreshed(store: Store, findAction: FindAction, exchange: Exchange): Promise<Exchange> {
  const action = await findAction(exchange.intent.kind);
  if (!action) return exchange;
  const now = store.index.after(Date.now());
  const place = { at: now, order: 0, amendment: { kind: "", args: null } };
  const options = { action, source: NO_CHANCE, world: store.world(exchange.intent.fight), now, place };
  try {
    const { state, lines, cast } = (await runExchange(exchange, { ...options, isReplay: false, force: false }))
      .exchange;
    return state === "waiting" ? exchange : { ...exchange, lines, cast };
  } catch (error) {
    if (error instanceof Refusal) return exchange;
    throw error;
  }
}

/** A result counts from its Apply, so the cards that wait for one must follow what `card` has just changed. */
export async function refreshedProposals(
  store: Store,
  findAction: FindAction,
  card: ExchangeMessage,
  rewrites: Resolved[] = [],
): Promise<(Resolved & { message: string })[]> {
  const changed = new Set(latestChanges(card.exchange).map(({ uuid }) => uuid));
  const replayed = new Set([card, ...rewrites].map(({ exchange }) => exchange.intent.id));
  const updates = [];
  for (const { intent, state, parties } of store.index.waiting()) {
    if (state !== "proposed" || !(replayed.has(intent.id) || parties.some((uuid) => changed.has(uuid)))) continue;
    const stored = intent.id === card.exchange.intent.id ? card : store.index.get(intent.id);
    // A run that has only just been made is up to date.
    if (!stored || (stored === card && card.exchange.runs.at(-1)?.order === card.exchange.entries.at(-1)?.at)) continue;
    const exchange = await refreshed(store, findAction, stored.exchange);
    const isSame = isEqual(JSON.parse(JSON.stringify(exchange.lines)), stored.exchange.lines);
    if (!isSame) updates.push({ message: stored.message, exchange, rolls: [] });
  }
  return updates;
}
