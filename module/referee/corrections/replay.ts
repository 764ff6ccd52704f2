import { union, uniq } from "es-toolkit";
import { type Change, text } from "../../engine";
import type { FindAction, Store } from "../store";
import { Differences } from "./differences";
import { History, type PastRun } from "./history";
import { IntentReplay } from "./intent-replay";
import { PastWorld } from "./past-world";
import { CannotStand, type Correction, idOf, ReplayedCards } from "./replayed-cards";

/**
 * G1: plays a corrected card again in the world as it stood then, and after it, in order, every later run that read a
 * value which has come out differently. It writes nothing.
 */
export class Replay {
  readonly cards: ReplayedCards;
  readonly differences: Differences;
  readonly #history: History;
  /** The exchanges whose state differs from the old history's. */
  readonly #changedStates = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly findAction: FindAction,
    private readonly correction: Correction,
  ) {
    this.#history = new History(store);
    this.cards = new ReplayedCards(store, findAction, this.#history, correction);
    this.differences = new Differences(store.world(correction.exchange.intent.fight), this.#history);
  }

  /** Gives the changes that the world needs now. */
  async run(): Promise<Change[]> {
    const { cards, differences, correction } = this;
    const { undone, repull, now, withoutGM } = correction;
    for (const id of union([idOf(correction)], [...undone.keys()])) await cards.at(id, -Infinity);
    let from = Math.min(...cards.due, now);
    for (let at = from; at < now; at = this.#nextTime(from)) {
      const runs = this.#history.runsAt(at);
      differences.advance(from, at, runs);
      if (this.#mustReplay(at, runs)) await this.#replay(at, runs, (intent) => intent.playAll());
      from = at + 1;
    }
    differences.advanceToPresent(from, now);
    const own = cards.all.get(idOf(correction));
    if (repull && own) {
      const kind = { amendment: { kind: repull.kind, args: repull.args }, withoutGM: withoutGM || undefined };
      await this.#replay(now, [], (intent) => intent.play(own, kind, repull));
    }
    return differences.changes();
  }

  #nextTime(from: number): number {
    const place = { at: from, order: -Infinity };
    const due = [...this.cards.due].filter((at) => at >= from);
    const watching = [...this.#changedStates].map((id) => this.#history.runsUsing(id, place)[0]?.at ?? Infinity);
    return Math.min(...due, ...watching, this.differences.nextAffected(from));
  }

  #mustReplay(at: number, runs: PastRun[]): boolean {
    const { mutable } = this.store.world();
    const affected = runs.filter(({ card, run }) => {
      if (!card.exchange.start || run.amendment) {
        return this.differences.affect(run) || run.exchanges?.some((id) => this.#changedStates.has(id));
      }
      // A card of format 1 does not say what it read, so it can only go with the card that it built on.
      const isNamed = this.cards.isCorrected(card) || this.correction.undone.has(idOf(card));
      if (isNamed || !this.differences.affect(run, (path) => !mutable.keyOf(path))) return false;
      throw new CannotStand(idOf(card), text("PNP.Card.TooOld"));
    });
    return this.cards.due.has(at) || affected.length > 0;
  }

  /** Sets up the world of a time for `play`, and then takes in how the new runs differ from the `old` ones. */
  async #replay(at: number, old: PastRun[], play: (intent: IntentReplay) => Promise<void>): Promise<void> {
    const { cards, differences } = this;
    const history = this.#history;
    for (const id of uniq(old.map(({ card }) => idOf(card)))) await cards.at(id, at);

    const runs = old.map(({ run }) => run);
    const place = { at, order: -Infinity };
    const { fight } = (old[0]?.card ?? this.correction).exchange.intent;
    const world = new PastWorld(this.store.world(fight), history, place, {
      runs,
      stateOf: (id) => (cards.all.has(id) ? cards.stateOf(id) : history.stateAt(id, place)),
      corrected: (entity) => differences.corrected(entity),
    });
    const intent = new IntentReplay(cards, this.findAction, world, at, old);
    await play(intent);

    const oldChanges = runs.flatMap(({ changes }) => changes);
    differences.update(world, oldChanges, intent.changes);
    for (const id of cards.all.keys()) {
      if (cards.stateOf(id) === history.stateAt(id, { at, order: Infinity })) this.#changedStates.delete(id);
      else this.#changedStates.add(id);
    }
  }
}
