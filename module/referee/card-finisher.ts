import { without } from "es-toolkit";
import { type Intent, Refusal } from "../engine";
import { CardWriter, logFailure, stageIn } from "./card-writer";
import { type Exchange, latestChanges } from "./exchange";
import { updateCard, withGroup } from "./group-cards";
import type { ExchangeMessage } from "./message-index";
import { asGM } from "./permissions";
import type { Cause } from "./run-intent";
import type { FindAction, Store } from "./store";
import type { Sender } from "./view";

export type CardRef = Pick<ExchangeMessage, "message" | "exchange">;

interface Referee {
  withoutGM: boolean;
  /** Throws if this window is no longer the referee. */
  requireRole(): void;
  follow(intent: Intent, sender: Sender, cause: Cause): Promise<unknown>;
}

/** Takes a card from planned to done. Every step is safe to repeat, so any referee can do it. */
export class CardFinisher {
  readonly #writer: CardWriter;

  constructor(
    private readonly store: Store,
    findAction: FindAction,
    private readonly referee: Referee,
  ) {
    this.#writer = new CardWriter(store, findAction, () => referee.requireRole());
  }

  /** Finishes what any referee left half done. It goes newest first, so a follow-up is done before its cause. */
  async recover(mayWrite: (message: string) => boolean): Promise<void> {
    for (const unfinished of this.store.index.unfinished().reverse()) {
      const card = this.store.index.current(unfinished);
      if (!card || !mayWrite(card.message)) continue;
      this.referee.requireRole();
      await (this.#isStale(card) ? this.store.deleteCard(card.message) : this.finish(card));
    }
  }

  /** A stale new card that no GM's window saw arrive: another card has its intent, or the world has changed since. */
  #isStale({ exchange, progress, isLine }: ExchangeMessage): boolean {
    const [entry, later] = exchange.entries;
    if (!entry || later || isLine || progress !== "planned") return false;
    const world = this.store.world();
    const stages = latestChanges(exchange).map((change) => stageIn(world, change));
    return (stages.includes("other") && !stages.includes("after")) || this.store.index.withIntent(entry.id).length > 1;
  }

  /** Writes what a card's newest entry has planned, and then handles its follow-ups. */
  async finish(ref: CardRef): Promise<void> {
    const card = this.store.index.current(ref);
    const entry = card?.exchange.entries.at(-1);
    if (!card || !entry || card.progress === "done") return;
    if (card.exchange.group) return this.#finishGroup(card);

    if (card.progress === "planned") {
      const exchange = await this.#write(card);
      await updateCard(this.store, card, { exchange, progress: entry.next.length ? "written" : "done" });
    }
    if (entry.next.length) await this.#followUp(card, entry.next, card.exchange.runs.at(-1)?.at ?? entry.at);
  }

  async #write(card: ExchangeMessage): Promise<Exchange | undefined> {
    const exchange = await this.#writer.write(card, this.referee.withoutGM);
    this.referee.requireRole();
    return exchange;
  }

  /** G5: writes the newest lines together. Only the last of them can have follow-ups. */
  async #finishGroup(card: ExchangeMessage): Promise<void> {
    const written = card.exchange.group?.unwritten && (await this.#write(card));
    if (!written?.group) return;
    await this.store.updateCard(card.message, withGroup(written, written.group));
    for (const { exchange } of written.group.cards.slice(-1)) await this.finish({ message: card.message, exchange });
  }

  async #followUp(card: ExchangeMessage, intents: Intent[], at: number): Promise<void> {
    const { store, referee } = this;
    const { intent, sender } = card.exchange;
    const isRecorded = ({ id }: Intent) => store.index.withIntent(id).length > 0;
    // Go on after the last follow-up that is recorded. Any before it that are not recorded were refused.
    for (const next of intents.slice(intents.findLastIndex(isRecorded) + 1)) {
      try {
        await referee.follow(next, asGM(sender), { exchange: intent.id, at });
      } catch (error) {
        // A refusal means that what it was to act on has gone, or has moved on by itself.
        if (!(error instanceof Refusal)) logFailure(error);
      }
    }
    const refused = intents.filter((next) => !isRecorded(next)).map(({ id }) => id);
    const latest = refused.length ? store.index.current(card)?.exchange : undefined;
    referee.requireRole();
    await updateCard(store, card, { exchange: latest && withoutFollowUps(latest, refused), progress: "done" });
  }
}

/** A replay takes a follow-up with no card for one that the GM has deleted, so those that were refused are left out. */
function withoutFollowUps(exchange: Exchange, ids: string[]): Exchange {
  const runs = exchange.runs.map((run) => (run.follows ? { ...run, follows: without(run.follows, ...ids) } : run));
  return { ...exchange, runs };
}
