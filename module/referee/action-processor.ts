import { differenceBy, intersectionBy, isEqual } from "es-toolkit";
import type { Action, Change, Intent } from "../engine";
import { amendedId, changeKey, noInputs, parse, Refusal, subjectsOf, valueAt } from "../engine";
import { amend, requireOwner } from "./amend";
import { batches } from "./batches";
import { type Entry, type Exchange, isSelfContained, latestChanges, type Progress } from "./exchange";
import type { ExchangeMessage } from "./message-index";
import { type RandomSource, resolveAction, type Resolved } from "./resolve-action";
import type { Store } from "./store";
import { isUndo, undoExchange } from "./undo";
import type { Sender } from "./view";
import { whichFight } from "./which-fight";

/** Another window has become the referee. Whatever was under way is left for it to finish. */
export class RefereeReplaced extends Error {}

const NO_ROLLS: RandomSource = {
  random: () => 0,
  rollDice: (count) => Promise.resolve({ faces: Array<number>(count).fill(1), roll: "" }),
  rollForPull: () => Promise.resolve(""),
};

const playerMayAuthor = (exchange: Exchange, action: Action) => action.card === "plain" && isSelfContained(exchange);

/**
 * Turns intents into chat cards and document updates, one intent at a time. Foundry has no transactions, so the
 * planned changes are stored on the card first, and any referee can finish writing them from there.
 */
export class ActionProcessor {
  constructor(
    private readonly store: Store,
    private readonly findAction: (kind: string) => Action | undefined | Promise<Action | undefined>,
    private readonly role: { withoutGM: boolean; isReferee(): boolean },
  ) {}

  /**
   * Handles an intent, unless a card already records it, and returns the id of the card's message.
   * `granted` means that a GM plays it on the sender's behalf.
   */
  async handle(submitted: Intent, sender: Sender, { cause = "", granted = false } = {}): Promise<string> {
    const [recorded] = this.store.index.withIntent(submitted.id);
    if (recorded) return recorded.message;
    const intent = { ...submitted, force: submitted.force && (sender.isGM || granted) };
    const action = await this.findAction(intent.kind);
    const message = await (action ? this.#open(action, intent, sender, cause) : this.#amend(intent, sender, cause));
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
    const states = entry.changes.map((change) => this.#stateOf(change));
    return (states.includes("other") && !states.includes("after")) || this.store.index.withIntent(entry.id).length > 1;
  }

  /** Throws the refusal that an intent would meet now. It rolls nothing and writes nothing. */
  async dryRun(action: Action, intent: Intent, sender: Sender): Promise<void> {
    await this.#resolve(this.#newExchange(action, intent, sender), action, intent, "", NO_ROLLS);
  }

  #newExchange(action: Action, submitted: Intent, sender: Sender): Exchange {
    const { actor, fight = submitted.fight } = subjectsOf({ args: parse(action.args, submitted.args) });
    if (action.by !== "anyone") requireOwner(sender, action.by === "owner" ? actor : null);
    const world = this.store.world(fight);
    const { rulings, preferences } = world;
    // The fight is chosen once, so that later answers and corrections count in the same one.
    const intent = { ...submitted, fight: world.fighterOf(actor ?? "")?.fight ?? fight };
    return {
      whichFight: actor && action.card !== "step" ? whichFight(world, actor) : undefined,
      intent,
      sender: sender.id,
      byGM: sender.isGM,
      rulings,
      inputs: noInputs(),
      state: "waiting",
      applies: action.card !== "attack" || preferences.autoApply,
      step: action.card === "step",
      announced: false,
      missed: false,
      title: { key: "PNP.Card.Untitled" },
      lines: [],
      questions: [],
      cast: [],
      parties: [],
      effects: [],
      entries: [],
      heldRolls: [],
    };
  }

  async #open(action: Action, intent: Intent, sender: Sender, cause: string): Promise<string> {
    const { exchange, rolls } = await this.#resolve(this.#newExchange(action, intent, sender), action, intent, cause);
    // An action among hidden characters alone is kept from the players.
    const hiddenParties = exchange.cast.filter(({ uuid, hidden }) => hidden && exchange.parties.includes(uuid));
    if (subjectsOf(intent).actor && hiddenParties.length === exchange.parties.length) {
      exchange.announced = false;
      if (intent.mode === "public") exchange.intent = { ...exchange.intent, mode: "gm" };
    }
    this.#requireWritable(exchange);
    const author = playerMayAuthor(exchange, action) ? sender.id : undefined;
    return this.store.createCard(exchange, firstProgress(exchange), rolls, author);
  }

  async #amend(intent: Intent, sender: Sender, cause: string): Promise<string> {
    const card = this.store.index.get(amendedId(intent));
    if (!card) throw new Refusal("PNP.Refused.CardGone");
    if (card.exchange.state === "undone") throw new Refusal("PNP.Refused.Undone");
    const copy = structuredClone(card.exchange);
    const action = await this.findAction(copy.intent.kind);

    let planned: Resolved;
    if (isUndo(intent)) {
      planned = { exchange: undoExchange(copy, intent, sender, this.store.world(), this.store.index), rolls: [] };
    } else {
      if (!action) throw new Refusal("PNP.Refused.NotOffered");
      amend(copy, action, intent, sender, this.store.index);
      planned = await this.#resolve(copy, action, intent, cause);
      const exceedsAuthor = this.store.isAuthoredByPlayer(card.message) && !playerMayAuthor(planned.exchange, action);
      if (exceedsAuthor) throw new Refusal("PNP.Refused.NotOffered");
    }
    this.#requireWritable(planned.exchange);
    await this.store.updateCard(card.message, { ...planned, progress: "planned" });
    return card.message;
  }

  /** With no GM, nothing may change what a GM who dropped out was half way through changing. */
  #requireWritable(exchange: Exchange): void {
    const unfinished = this.role.withoutGM ? this.store.index.unfinished() : [];
    const pending = unfinished.flatMap((card) => (card.progress === "planned" ? latestChanges(card.exchange) : []));
    if (intersectionBy(latestChanges(exchange), pending, changeKey).length) throw new Refusal("PNP.Refused.NoGM");
    this.requireRole();
  }

  #resolve(exchange: Exchange, action: Action, intent: Intent, cause: string, source: RandomSource = this.store) {
    const world = this.store.world(exchange.intent.fight);
    const at = this.store.index.after(Date.now());
    return resolveAction(exchange, { action, intent, cause, source, world, at, withoutGM: this.role.withoutGM });
  }

  /** Writes the changes of a card's newest entry, and then handles its follow-ups. Every step is safe to repeat. */
  async #finish(message: string): Promise<void> {
    const { store } = this;
    const card = store.index.byMessage(message);
    const entry = card?.exchange.entries.at(-1);
    if (!card || !entry || card.progress === "done") return;

    if (card.progress === "planned") {
      for (const batch of batches(entry.changes)) {
        const due = batch.filter((change) => this.#stateOf(change) === "before");
        this.requireRole();
        // A write that Foundry rejects is recorded as missed. Throwing would leave the card to block every referee.
        if (due.length) await store.write(due, card.exchange.state === "undone" ? -1 : 1).catch(logFailure);
      }
      const missed = entry.changes.filter((change) => ["before", "other"].includes(this.#stateOf(change)));
      const exchange = missed.length ? withoutMissed(card.exchange, entry, missed) : undefined;
      this.requireRole();
      await store.mirror(card).catch(logFailure);
      this.requireRole();
      await store.updateCard(message, { exchange, progress: entry.next.length ? "written" : "done" });
    }
    if (!entry.next.length) return;

    const referee: Sender = { id: card.exchange.sender, isGM: true, owns: () => true, mayRead: () => true };
    // Go on after the last follow-up that is recorded. Any before it that are not recorded were refused.
    const last = entry.next.findLastIndex(({ id }) => store.index.withIntent(id).length > 0);
    for (const intent of entry.next.slice(last + 1)) {
      try {
        await this.handle(intent, referee, { cause: card.exchange.intent.id });
      } catch (error) {
        // A refusal means that what it was to act on has gone, or has moved on by itself.
        if (!(error instanceof Refusal)) logFailure(error);
      }
    }
    this.requireRole();
    await store.updateCard(message, { progress: "done" });
  }

  /** Which of a change's values the document has now. */
  #stateOf({ uuid, path, before, after }: Change): "before" | "after" | "other" | "gone" {
    const world = this.store.world();
    const entity = world.read(uuid);
    if (!entity || !world.mutable.has(entity, path)) return "gone";
    const value = valueAt(entity, path);
    return isEqual(value, after) ? "after" : isEqual(value, before) ? "before" : "other";
  }

  requireRole(): void {
    if (!this.role.isReferee()) throw new RefereeReplaced();
  }
}

function logFailure(error: unknown): void {
  if (error instanceof RefereeReplaced) throw error;
  console.error(error);
}

/** A new card that leaves nothing to do is done with its first write. */
function firstProgress({ entries: [entry], questions }: Exchange): Progress {
  return entry?.changes.length || entry?.next.length || questions.length ? "planned" : "done";
}

/** The exchange without changes that never reached the world, so that an undo does not reverse them. */
function withoutMissed(exchange: Exchange, latest: Entry, missed: Change[]): Exchange {
  const written = (changes: Change[]) => differenceBy(changes, missed, changeKey);
  const entries = exchange.entries.with(-1, { ...latest, changes: written(latest.changes) });
  return { ...exchange, missed: true, effects: written(exchange.effects), entries };
}
