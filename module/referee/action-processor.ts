import { intersectionBy, without } from "es-toolkit";
import type { Action, Amendment, Intent } from "../engine";
import { amendedId, changeKey, markUndone, parse, Refusal, subjectsOf } from "../engine";
import { continued, isContinuation } from "../engine/action-record";
import { CardWriter, logFailure, stageIn } from "./card-writer";
import { type Exchange, isSelfContained, latestChanges, type Progress, type Resolved } from "./exchange";
import type { ExchangeMessage } from "./message-index";
import { asGM, requireGM, requireOwner } from "./permissions";
import { RefereeReplaced } from "./replaced";
import { newExchange, type RandomSource, runExchange, withAudience, withRollsHeld } from "./run-exchange";
import type { FindAction, Store } from "./store";
import type { Sender } from "./view";

const NO_ROLLS: RandomSource = {
  random: () => 0,
  rollDice: (count) => Promise.resolve({ faces: Array<number>(count).fill(1), roll: "" }),
  rollForPull: () => Promise.resolve(""),
};

/** The exchange that a follow-up comes of, and the time of the user's intent that began it all. */
interface Cause {
  exchange: string;
  at: number;
}

/**
 * Turns intents into chat cards and document updates, one intent at a time. Foundry has no transactions, so the
 * planned changes are stored on the card first, and any referee can finish writing them from there.
 */
export class ActionProcessor {
  readonly #writer: CardWriter;

  constructor(
    private readonly store: Store,
    private readonly findAction: FindAction,
    private readonly role: { withoutGM: boolean; isReferee(): boolean },
  ) {
    this.#writer = new CardWriter(store, findAction, () => this.requireRole());
  }

  /**
   * Handles an intent, unless a card already records it, and returns the id of the card's message.
   * `granted` means that a GM plays it on the sender's behalf.
   */
  async handle(submitted: Intent, sender: Sender, how: { cause?: Cause; granted?: boolean } = {}): Promise<string> {
    const [recorded] = this.store.index.withIntent(submitted.id);
    if (recorded) return recorded.message;
    const intent = { ...submitted, force: submitted.force && (sender.isGM || Boolean(how.granted)) };
    const action = await this.findAction(intent.kind);
    const message = await (action
      ? this.#open(action, intent, sender, how.cause)
      : this.#amend(intent, sender, how.cause));
    // Writes and claims arrive in the server's order, so if this is still the referee, the card's write was not stale.
    this.requireRole();
    await this.#finish(message);
    return message;
  }

  /** Finishes what any referee left half done. It goes newest first, so a follow-up is done before its cause. */
  async recover(mayWrite: (message: string) => boolean = () => true): Promise<void> {
    for (const { message } of this.store.index.unfinished().reverse()) {
      const card = this.store.index.byMessage(message);
      if (!card || !mayWrite(message)) continue;
      this.requireRole();
      await (this.#isStaleCard(card) ? this.store.deleteCard(message) : this.#finish(message));
    }
  }

  /** A stale new card that no GM's window saw arrive: another card has its intent, or the world has changed since. */
  #isStaleCard({ exchange, progress }: ExchangeMessage): boolean {
    const [entry, later] = exchange.entries;
    if (!entry || later || progress !== "planned") return false;
    const world = this.store.world();
    const stages = entry.changes.map((change) => stageIn(world, change));
    return (stages.includes("other") && !stages.includes("after")) || this.store.index.withIntent(entry.id).length > 1;
  }

  /** Throws the refusal that an intent would meet now. It rolls nothing and writes nothing. */
  async dryRun(action: Action, intent: Intent, sender: Sender): Promise<void> {
    await this.#run(this.#newExchange(action, intent, sender), action, intent, { source: NO_ROLLS });
  }

  #newExchange(action: Action, intent: Intent, sender: Sender): Exchange {
    const { actor, targets = [], fight = intent.fight } = subjectsOf({ args: parse(action.args, intent.args) });
    const toOwn = { owner: [actor], targets, gm: [null], anyone: [] }[action.by ?? "gm"];
    for (const character of toOwn) requireOwner(sender, character);
    return newExchange(action, intent, sender, this.store.world(fight));
  }

  async #open(action: Action, intent: Intent, sender: Sender, cause?: Cause): Promise<string> {
    const ran = await this.#run(this.#newExchange(action, intent, sender), action, intent, { cause });
    const [amendment] = action.card === "none" ? (ran.exchange.entries[0]?.next ?? []) : [];
    if (amendment) return this.#amend({ ...amendment, id: intent.id }, asGM(sender.id));
    const exchange = withAudience(ran.exchange);
    this.#requireWritable(exchange);
    const author = action.card === "plain" && isSelfContained(exchange) ? sender.id : undefined;
    return this.store.createCard(exchange, firstProgress(exchange), ran.rolls, author);
  }

  async #amend(intent: Intent, sender: Sender, cause?: Cause): Promise<string> {
    const card = this.store.index.get(amendedId(intent));
    if (!card) throw new Refusal("PNP.Refused.CardGone");
    if (card.exchange.state === "undone") throw new Refusal("PNP.Refused.Undone");
    const planned = await this.#amended(card, intent, sender, cause);
    this.#requireWritable(planned.exchange);
    await this.store.updateCard(card.message, { ...planned, progress: "planned" });
    return card.message;
  }

  async #amended(card: ExchangeMessage, intent: Intent, sender: Sender, cause?: Cause): Promise<Resolved> {
    const { store, findAction } = this;
    const { exchange } = card;
    if (intent.kind === markUndone.kind) {
      requireGM(sender);
      const entry = { id: intent.id, at: store.index.after(Date.now()), changes: [], next: [], cause: "" };
      return { exchange: { ...exchange, state: "undone", runs: [], entries: [...exchange.entries, entry] }, rolls: [] };
    }
    if (!cause && !isContinuation(exchange, intent)) {
      const { correct } = await import("./corrections");
      return correct({ card, intent, sender, store, findAction, withoutGM: this.role.withoutGM });
    }
    const input = continued(exchange, intent, (character) => requireOwner(sender, character));
    const action = await findAction(exchange.intent.kind);
    // Nothing that a player may author ever waits, so such a card has been edited.
    if (!action || store.isAuthoredByPlayer(card.message)) throw new Refusal("PNP.Refused.NotOffered");
    return this.#run(input, action, intent, { cause, amendment: { kind: intent.kind, args: intent.args } });
  }

  /** With no GM, a player changes only their own, and nothing that a GM who dropped out was half way through changing. */
  #requireWritable(exchange: Exchange): void {
    const unfinished = this.role.withoutGM ? this.store.index.unfinished() : [];
    const pending = unfinished.flatMap((card) => (card.progress === "planned" ? latestChanges(card.exchange) : []));
    const isBlocked =
      intersectionBy(latestChanges(exchange), pending, changeKey).length > 0 ||
      unfinished.some((card) => card.exchange.rewrites) ||
      (this.role.withoutGM && !isSelfContained(exchange));
    if (isBlocked) throw new Refusal("PNP.Refused.NoGM");
    this.requireRole();
  }

  /** Runs an exchange's action in the world as it is now, and adds the entry for an intent. */
  async #run(
    before: Exchange,
    action: Action,
    intent: Intent,
    { cause, amendment, source = this.store }: { cause?: Cause; amendment?: Amendment; source?: RandomSource },
  ): Promise<Resolved> {
    const now = this.store.index.after(Date.now());
    const place = {
      at: cause?.at ?? now,
      order: now,
      amendment,
      cause: cause?.exchange,
      withoutGM: this.role.withoutGM || undefined,
    };
    const world = this.store.world(before.intent.fight);
    const ran = await runExchange(before, { action, source, world, now, place, isReplay: false, force: intent.force });
    const changes = ran.exchange.runs.at(-1)?.changes ?? [];
    const entry = { id: intent.id, at: now, changes, next: ran.next, cause: cause?.exchange ?? "" };
    return withRollsHeld({ exchange: { ...ran.exchange, entries: [...before.entries, entry] }, rolls: ran.rolls });
  }

  /** Writes what a card's newest entry has planned, and then handles its follow-ups. Every step is safe to repeat. */
  async #finish(message: string): Promise<void> {
    const { store } = this;
    const card = store.index.byMessage(message);
    const entry = card?.exchange.entries.at(-1);
    if (!card || !entry || card.progress === "done") return;

    if (card.progress === "planned") {
      const exchange = await this.#writer.write(card, this.role.withoutGM);
      this.requireRole();
      await store.updateCard(message, { exchange, progress: entry.next.length ? "written" : "done" });
    }
    if (!entry.next.length) return;

    const { intent, sender, runs } = card.exchange;
    const cause = { exchange: intent.id, at: runs.at(-1)?.at ?? entry.at };
    const isRecorded = ({ id }: Intent) => store.index.withIntent(id).length > 0;
    // Go on after the last follow-up that is recorded. Any before it that are not recorded were refused.
    for (const next of entry.next.slice(entry.next.findLastIndex(isRecorded) + 1)) {
      try {
        await this.handle(next, asGM(sender), { cause });
      } catch (error) {
        // A refusal means that what it was to act on has gone, or has moved on by itself.
        if (!(error instanceof Refusal)) logFailure(error);
      }
    }
    const refused = entry.next.filter((next) => !isRecorded(next)).map(({ id }) => id);
    const latest = refused.length ? store.index.byMessage(message)?.exchange : undefined;
    this.requireRole();
    await store.updateCard(message, { exchange: latest && withoutFollowUps(latest, refused), progress: "done" });
  }

  requireRole(): void {
    if (!this.role.isReferee()) throw new RefereeReplaced();
  }
}

/** A new card that leaves nothing to do is done with its first write. */
function firstProgress({ entries: [entry], questions }: Exchange): Progress {
  return entry?.changes.length || entry?.next.length || questions.length ? "planned" : "done";
}

/** A replay takes a follow-up with no card for one that the GM has deleted, so those that were refused are left out. */
function withoutFollowUps(exchange: Exchange, ids: string[]): Exchange {
  const runs = exchange.runs.map((run) => (run.follows ? { ...run, follows: without(run.follows, ...ids) } : run));
  return { ...exchange, runs };
}
