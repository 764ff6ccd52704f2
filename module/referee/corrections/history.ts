import { memoize, pick } from "es-toolkit";
import { subjectsOf } from "../../engine";
import { byPlace, type Exchange, type Place, type RecordedRun } from "../exchange";
import type { ExchangeMessage } from "../message-index";
import type { Store } from "../store";

/** A run, and the card that it is on. */
export interface PastRun {
  card: ExchangeMessage;
  run: RecordedRun;
}

/** The values of a document that a run found, by path. Long lists have null. */
export function valuesFound({ reads, changes }: RecordedRun, uuid: string): [string, unknown][] {
  const changed = changes.filter((change) => change.uuid === uuid);
  return [
    ...Object.entries(reads[uuid] ?? {}),
    ...changed.map((change): [string, unknown] => [change.path, "before" in change ? change.before : null]),
  ];
}

/** The runs of all cards, as they stand before a correction. It looks only at the cards that it is asked about. */
export class History {
  readonly #using = new Map<string, { from: number; runs: PastRun[] }>();
  readonly #scanning = new Map<string, PastRun[]>();

  constructor(private readonly store: Pick<Store, "index" | "isAuthoredByPlayer">) {}

  /** A player could have edited their own card, so it is believed only about their own character. */
  readonly runsOn = memoize(({ message, exchange }: ExchangeMessage): RecordedRun[] => {
    if (!this.store.isAuthoredByPlayer(message)) return exchange.runs;
    const { actor = "" } = subjectsOf(exchange.intent);
    return exchange.runs.map((run) => ({ ...run, reads: pick(run.reads, [actor]), scanned: undefined }));
  });

  #runsOf(cards: ExchangeMessage[], from: number): PastRun[] {
    const runs = cards.flatMap((card) => this.runsOn(card).flatMap((run) => (run.at < from ? [] : { card, run })));
    return runs.sort((a, b) => byPlace(a.run, b.run));
  }

  /** A user's intent and all of its follow-ups, in order. */
  runsAt(at: number): PastRun[] {
    return this.#runsOf(this.store.index.thatRanAt(at), at).filter(({ run }) => run.at === at);
  }

  /** In order, the runs from a place onwards of the cards that use a document or an exchange. */
  runsUsing(uuid: string, from: Place): RecordedRun[] {
    let known = this.#using.get(uuid);
    if (!known || known.from > from.at) {
      known = { from: from.at, runs: this.#runsOf(this.store.index.thatUse(uuid, from.at), from.at) };
      this.#using.set(uuid, known);
    }
    return known.runs.flatMap(({ run }) => (byPlace(run, from) < 0 ? [] : run));
  }

  /** Likewise, for the cards that went through everyone in a fight. Later calls must not ask for an earlier time. */
  runsScanning(fight: string, from: number): RecordedRun[] {
    const runs = this.#scanning.get(fight) ?? this.#runsOf(this.store.index.thatScan(fight, from), from);
    this.#scanning.set(fight, runs);
    return runs.flatMap(({ run }) => (run.at < from ? [] : run));
  }

  /** The edits by hand to a document that earlier corrections have noted, from a time onwards. */
  editsOf(uuid: string, from: number): NonNullable<Exchange["edits"]> {
    const edits = this.store.index.thatUse(uuid, from).flatMap(({ exchange }) => exchange.edits ?? []);
    return edits.filter((edit) => edit.uuid === uuid && edit.at >= from);
  }

  /** The state that an exchange was in at a place. It has none if it was not open yet, or has been deleted. */
  stateAt(exchange: string, place: Place): Exchange["state"] | undefined {
    const { state, runs = [] } = this.store.index.get(exchange)?.exchange ?? {};
    return state === "undone" ? state : runs.findLast((run) => byPlace(run, place) < 0)?.state;
  }
}
