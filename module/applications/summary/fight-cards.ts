// What a summary is made from: its own card's notes, and the earlier cards of its fight as one viewer may know them.
import { sortBy } from "es-toolkit";
import type { Text } from "../../engine";
import { byPlace, type Exchange, type Place } from "../../referee/exchange";
import type { MessageIndex } from "../../referee/message-index";
import { type ExchangeView, view, type Viewer } from "../../referee/view";

export interface Source {
  exchange: Exchange;
  /** The viewer's view of `exchange`. */
  seen: ExchangeView;
  index: MessageIndex;
  viewer: Viewer;
}

/** The placeholders of a card's notes of one kind. */
export function notesOn({ lines }: ExchangeView, key: string): NonNullable<Text["args"]>[] {
  return lines.flatMap((line) => (line.type === "note" && line.text.key === key ? [line.text.args ?? {}] : []));
}

/** When a card's results counted, if they do. */
const settledAt = ({ state, runs }: Exchange): Place | undefined =>
  state === "settled" ? runs.find((run) => run.state === "settled") : undefined;

function earlierCards({ exchange, index }: Source): { card: Exchange; place: Place }[] {
  const own = settledAt(exchange);
  const cards = index.thatUse(exchange.intent.fight ?? "").flatMap(({ exchange: card }) => {
    const place = settledAt(card);
    return own && place && byPlace(place, own) < 0 ? { card, place } : [];
  });
  return sortBy(cards, [({ place }) => place.at, ({ place }) => place.order]);
}

/**
 * The cards of the fight that counted before the summary's own, oldest first, without those that are private to this
 * viewer. With `round`, it gives only those since the round before that one began.
 */
export function cardsBefore(source: Source, round?: number): { card: Exchange; seen: ExchangeView }[] {
  const { fight } = source.exchange.intent;
  const earlier = earlierCards(source);
  const beginsEarlierRound = ({ changes }: Exchange["runs"][number]) =>
    changes.some((each) => each.uuid === fight && each.path === "round" && "after" in each && each.after !== round);
  const starts = round ? earlier.flatMap(({ card }) => card.runs.filter(beginsEarlierRound)) : [];
  const start = starts.at(-1);
  return earlier.flatMap(({ card, place }) => {
    const seen = (!start || byPlace(place, start) > 0) && view(card, source.viewer);
    return seen && seen.title ? { card, seen } : [];
  });
}
