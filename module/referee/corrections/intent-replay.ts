import type { Intent } from "../../engine";
import { amendedId, Refusal, text, valueAt } from "../../engine";
import type { RecordedRun } from "../exchange";
import { asGM } from "../permissions";
import { newExchange, repullKeyOf, withIdleRun } from "../run-exchange";
import type { FindAction } from "../store";
import { type StoredChange, valueAfter } from "../stored-changes";
import type { PastRun } from "./history";
import type { PastWorld } from "./past-world";
import { idOf, kindOf, markAsUndone, type Replayed, type ReplayedCards, type RunKind } from "./replayed-cards";

/** Plays one user's intent again, with all of its follow-ups, in the world as it stood then. */
export class IntentReplay {
  readonly changes: StoredChange[] = [];
  /** The old runs that no new one has replaced yet. */
  readonly #left: PastRun[];
  #count = 0;

  constructor(
    private readonly cards: ReplayedCards,
    private readonly findAction: FindAction,
    private readonly world: PastWorld,
    private readonly at: number,
    private readonly old: PastRun[],
  ) {
    this.#left = [...old];
  }

  /** Plays the user's own run. The others come of that, unless the card that they came of has been deleted. */
  async playAll(): Promise<void> {
    const { cards, old } = this;
    const ids = old.map(({ card }) => idOf(card));
    const newRepull = repullKeyOf(cards.correction.repull);
    for (const { card: stored, run } of old) {
      const card = cards.all.get(idOf(stored));
      // A repull that had lapsed gives way to a new one.
      const isReplaced = newRepull && cards.isCorrected(stored) && repullKeyOf(run.amendment) === newRepull;
      if (!card || card.exchange.state === "undone" || ids.includes(run.cause ?? "") || isReplaced) continue;
      cards.requireFight(old.map((each) => each.run));
      if (run.fixed) this.#keepFixed(card, run);
      else await this.play(card, kindOf(run));
    }
    for (const card of ids.flatMap((id) => cards.all.get(id) ?? [])) {
      if (!cards.stateOf(idOf(card))) markAsUndone(card, text("PNP.Card.NoLongerFollows"));
    }
  }

  #keepFixed(card: Replayed, run: RecordedRun): void {
    const { world } = this;
    for (const change of run.changes) {
      const after = valueAfter(change, valueAt(world.read(change.uuid), change.path), world.mutable);
      world.apply([{ ...change, after }]);
    }
    this.changes.push(...run.changes);
    card.exchange = { ...card.exchange, runs: [...card.exchange.runs, run] };
  }

  /** `asNew` is given for the one run that is no replay, which pays for a new repull. */
  async play(card: Replayed, kind: RunKind, asNew?: { force: boolean }): Promise<void> {
    const { world } = this;
    const isSame = (old: PastRun) => old.card === card.stored && old.run.amendment?.kind === kind.amendment?.kind;
    const index = this.#left.findIndex(isSame);
    const replaces = index < 0 ? undefined : this.#left.splice(index, 1)[0]?.run;
    const options = { world, replaces, place: { at: this.at, order: this.#count++, ...kind } };
    const ran = await this.cards.run(card, { ...options, ...(asNew && { isReplay: false, force: asNew.force }) });
    if (ran instanceof Refusal && this.cards.isCorrected(card)) throw ran;
    if (!ran || ran instanceof Refusal) {
      if (!kind.amendment) markAsUndone(card, ran?.text ?? text("PNP.Card.Unreadable"));
      else if (!kind.cause) card.exchange = withIdleRun(card.exchange, options);
      return;
    }
    world.apply(ran.changes);
    this.changes.push(...ran.changes);
    const run = card.exchange.runs.at(-1);
    const follows = [];
    for (const intent of ran.next) if (await this.#follow(card, intent)) follows.push(intent.id);
    if (run) run.follows = follows.length ? follows : undefined;
  }

  /** Whether the GM has undone a follow-up's card, or has deleted it. It then stays out of the history. */
  #isRemoved(id: string, card: Replayed | undefined): boolean {
    if (!card) return this.old.some(({ run }) => run.follows?.includes(id));
    const { state, undoneBecause } = card.exchange;
    return this.cards.correction.undone.has(id) || (state === "undone" && !undoneBecause);
  }

  /** Plays a follow-up. It gives false if that was to open a card, and was refused. */
  async #follow(cause: Replayed, intent: Intent): Promise<boolean> {
    const { cards } = this;
    const { id, kind, args } = intent;
    const action = await this.findAction(kind);
    const known = await cards.at(action ? id : amendedId(intent), this.at);
    if (!action) {
      if (known && known.exchange.state !== "undone")
        await this.play(known, { amendment: { kind, args }, cause: idOf(cause) });
      return true;
    }
    if (this.#isRemoved(id, known)) return true;

    const { rulings, preferences, sender } = cause.exchange;
    const fresh = () => ({ ...newExchange(action, intent, asGM(sender), this.world), rulings, preferences });
    const card = known ?? { action, exchange: fresh(), rolls: [] };
    if (card.exchange.state === "undone") await cards.rewind(card, []);
    card.exchange = { ...card.exchange, intent: { ...card.exchange.intent, args }, undoneBecause: undefined };
    cards.all.set(id, card);
    await this.play(card, { cause: idOf(cause) });
    const stands = card.exchange.state !== "undone";
    if (!stands && !card.stored) cards.all.delete(id);
    return stands;
  }
}
