import { union } from "es-toolkit";
import type { Action, Intent, Text } from "../../engine";
import { inputsForReplay, Refusal, text, WorldDraft } from "../../engine";
import { continuedAgain } from "../../engine/action-record";
import { newRecord } from "../../engine/run-action";
import { type Exchange, hasLostFight, type RecordedRun, type Resolved } from "../exchange";
import type { ExchangeMessage } from "../message-index";
import { repullKeyOf, runExchange, type RunOptions } from "../run-exchange";
import type { FindAction, Store } from "../store";
import type { History } from "./history";
import { PastWorld } from "./past-world";

/** What a GM or a player has asked for. */
export interface Correction {
  /** The corrected card's record, with its new inputs or its new target. */
  exchange: Exchange;
  /** The exchanges that are undone, by id. Any that the GM did not pick comes with the reason. */
  undone: Map<string, Text | undefined>;
  /** C5: a repull to pay for, after everything else. */
  repull?: Pick<Intent, "kind" | "args" | "force">;
  now: number;
  withoutGM: boolean;
}

/** A card that is being played again. A follow-up that is new has no `stored` card. */
export interface Replayed extends Resolved {
  stored?: ExchangeMessage;
  action?: Action;
}

/** A card cannot stand, and some of its runs have already been passed. The replay must start again without it. */
export class CannotStand extends Error {
  constructor(
    readonly exchange: string,
    readonly reason: Text,
  ) {
    super("cannot stand");
  }
}

export type RunKind = Pick<RecordedRun, "amendment" | "cause" | "withoutGM">;

export const kindOf = ({ amendment, cause, withoutGM }: RecordedRun): RunKind => ({ amendment, cause, withoutGM });

export const idOf = ({ exchange }: Pick<Resolved, "exchange">): string => exchange.intent.id;

/** Marks a card as undone. It goes on showing what it did. */
export function markAsUndone(card: Replayed, undoneBecause: Text | undefined): void {
  const exchange = card.stored?.exchange ?? card.exchange;
  card.exchange = { ...exchange, state: "undone", undoneBecause, runs: [], inputs: { ...exchange.inputs, kept: {} } };
}

/** The cards that a correction plays again, each as far as the replay has taken it. */
export class ReplayedCards {
  /** By the id of their exchange. */
  readonly all = new Map<string, Replayed>();
  /** The times of their old runs that are still to be replaced. */
  readonly due = new Set<number>();
  readonly #present: WorldDraft;

  constructor(
    private readonly store: Store,
    private readonly findAction: FindAction,
    private readonly history: History,
    readonly correction: Correction,
  ) {
    this.#present = new WorldDraft(store.world(correction.exchange.intent.fight));
  }

  isCorrected(card: Pick<Resolved, "exchange">): boolean {
    return idOf(card) === idOf(this.correction);
  }

  /** The state that a card has reached. It has none before its action has run. */
  stateOf(id: string): Exchange["state"] | undefined {
    const { state, runs = [] } = this.all.get(id)?.exchange ?? {};
    return state === "undone" || runs.length ? state : undefined;
  }

  /** A card as it stood at a time, ready to be played on from there. All its later runs are then due. */
  async at(id: string, time: number): Promise<Replayed | undefined> {
    const { store, correction } = this;
    const stored = store.index.get(id);
    if (this.all.has(id) || !stored) return this.all.get(id);
    const { exchange } = this.isCorrected(stored) ? correction : stored;
    const found = await this.findAction(exchange.intent.kind);
    // A player could have written any kind on their own card.
    const action = found?.card === "plain" || !store.isAuthoredByPlayer(stored.message) ? found : undefined;
    const card: Replayed = { stored, action, exchange, rolls: [] };
    this.all.set(id, card);
    const runs = this.history.runsOn(stored);
    const earlier = runs.filter(({ at }) => at < time);
    for (const { at } of runs.slice(earlier.length)) this.due.add(at);

    if (correction.undone.has(id)) markAsUndone(card, correction.undone.get(id));
    else if (exchange.state !== "undone") await this.rewind(card, earlier);
    return card;
  }

  /** Takes a card back to its start, and plays its `earlier` runs again to gather what they kept. */
  async rewind(card: Replayed, earlier: RecordedRun[]): Promise<void> {
    const { exchange, action } = card;
    if (!action) throw new CannotStand(idOf(card), text("PNP.Card.Unreadable"));
    card.exchange = atItsStart(exchange, action);
    this.requireFight(earlier);
    for (const run of earlier.filter(({ fixed }) => !fixed)) {
      const past = { runs: [run], stateOf: (id: string) => this.history.stateAt(id, run) };
      const world = new PastWorld(this.store.world(exchange.intent.fight), this.history, run, past);
      const ran = await this.run(card, { world, place: { at: run.at, order: run.order, ...kindOf(run) } });
      if (ran instanceof Refusal && !run.amendment) throw new CannotStand(idOf(card), ran.text);
    }
    card.exchange = { ...card.exchange, runs: earlier };
  }

  /** A fight's map and its list of fighters are not on any card, so nothing can be replayed once it is deleted. */
  requireFight(runs: RecordedRun[]): void {
    if (hasLostFight({ runs }, (uuid) => this.#present.read(uuid))) throw new Refusal("PNP.Refused.Final");
  }

  /**
   * Runs a card's action once more, for its opening or for an amendment. It gives the Refusal if there is one, and
   * undefined if the action no longer waits for that amendment.
   */
  async run(card: Replayed, options: Pick<RunOptions, "world" | "place"> & Partial<RunOptions>) {
    const { action, exchange } = card;
    const { amendment } = options.place;
    const input = amendment && !repullKeyOf(amendment) ? continuedAgain(exchange, amendment) : exchange;
    if (!input || !action) return undefined;
    const shared = { action, source: this.store, present: this.#present, now: this.correction.now, isReplay: true };
    try {
      // Nothing that the rules object to in the corrected card itself, such as a new target's range, stops it.
      const ran = await runExchange(input, { ...shared, force: this.isCorrected(card), ...options });
      card.exchange = ran.exchange;
      card.rolls.push(...ran.rolls);
      return ran;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }
}

function atItsStart(exchange: Exchange, action: Action): Exchange {
  const { inputs: old, runs, start, preferences } = exchange;
  const paidFor = runs.flatMap((run) => repullKeyOf(run.amendment) ?? []);
  // What a card of format 1 has kept includes its draws, so they stay in use.
  const inputs = { ...(start ? { ...old, ...start } : inputsForReplay(old)), repulls: union(old.repulls, paidFor) };
  const { state, applies, parties } = newRecord(action, inputs, preferences.autoApply ?? true);
  return { ...exchange, state, applies, inputs, parties: start ? exchange.parties : parties, runs: [] };
}
