import { intersectionBy, isEqual, union } from "es-toolkit";
import type { Action, Amendment, Intent } from "../engine";
import {
  amendedId,
  changeKey,
  markUndone,
  parse,
  playFoes,
  Refusal,
  stopPlan,
  subjectsOf,
  undo,
  valueAt,
} from "../engine";
import { continued, isContinuation } from "../engine/action-record";
import { CardFinisher, type CardRef } from "./card-finisher";
import { asAskedFor, checkCardOf, newCheckRecord } from "./check-rolls";
import {
  type Exchange,
  exchangesIn,
  isFollowUp,
  isSelfContained,
  latestChanges,
  type Progress,
  type Resolved,
} from "./exchange";
import { groupOfFollowUp, updateCard, withGroup } from "./group-cards";
import { isCheck } from "./group-check";
import type { ExchangeMessage } from "./message-index";
import { asGM, requireGM, requireOwner } from "./permissions";
import { type PlanHost, Plans } from "./plans";
import { RefereeReplaced } from "./replaced";
import { newExchange, type RandomSource, withAudience } from "./run-exchange";
import { type Cause, runIntent } from "./run-intent";
import type { FindAction, Store } from "./store";
import type { StoredChange } from "./stored-changes";
import type { Sender } from "./view";

const NO_ROLLS: RandomSource = {
  random: () => 0,
  rollDice: (count) => Promise.resolve({ faces: Array<number>(count).fill(1), roll: "" }),
  rollForPull: () => Promise.resolve(""),
};

/**
 * Turns intents into chat cards and document updates, one intent at a time. Foundry has no transactions, so the
 * planned changes are stored on the card first, and any referee can finish writing them from there.
 */
export class ActionProcessor {
  readonly #finisher: CardFinisher;
  readonly #plans: Plans | undefined;

  /** Without `role.plans`, it plays no foes. */
  constructor(
    private readonly store: Store,
    private readonly findAction: FindAction,
    private readonly role: { withoutGM: boolean; isReferee(): boolean; plans?: PlanHost },
  ) {
    const requireRole = () => this.requireRole();
    const follow = (intent: Intent, sender: Sender, cause?: Cause) => this.#carryOut(intent, sender, cause);
    this.#finisher = new CardFinisher(store, findAction, { withoutGM: role.withoutGM, requireRole, follow });
    const finish = (card: CardRef) => this.#finisher.finish(card);
    this.#plans = role.plans && new Plans(role.plans, { store, findAction, requireRole, carryOut: follow, finish });
  }

  /**
   * Handles a user's intent, unless a card already records it, and returns the id of the card's message.
   * `granted` means that a GM plays it on the sender's behalf.
   */
  async handle(submitted: Intent, sender: Sender, { granted = false } = {}): Promise<string> {
    const intent = { ...submitted, force: submitted.force && (sender.isGM || granted) };
    if (intent.kind === playFoes.kind && this.#plans) return this.#plans.begin(intent, sender);
    const card = await this.#carryOut(intent, sender);
    await this.#plans?.goOn();
    await this.#plans?.playUnasked(intent);
    return card.message;
  }

  /** Finishes what any referee left half done. */
  async recover(mayWrite: (message: string) => boolean = () => true): Promise<void> {
    await this.#finisher.recover(mayWrite);
    await this.#plans?.goOn();
  }

  async #carryOut(intent: Intent, sender: Sender, cause?: Cause): Promise<CardRef> {
    const [recorded] = this.store.index.withIntent(intent.id);
    if (recorded) return recorded;
    const action = await this.findAction(intent.kind);
    const card = await (action ? this.#open(action, intent, sender, cause) : this.#amend(intent, sender, cause));
    // Writes and claims arrive in the server's order, so if this is still the referee, the card's write was not stale.
    this.requireRole();
    await this.#finisher.finish(card);
    return card;
  }

  /** Throws the refusal that an intent would meet now. It rolls nothing and writes nothing. */
  async dryRun(action: Action, intent: Intent, sender: Sender): Promise<void> {
    await this.#run(this.#newExchange(action, intent, sender), action, intent, { source: NO_ROLLS });
  }

  #newExchange(action: Action, intent: Intent, sender: Sender): Exchange {
    const { actor, targets = [], fight = intent.fight } = subjectsOf({ args: parse(action.args, intent.args) });
    const toOwn = { owner: [actor], targets, gm: [null], anyone: [] }[action.by ?? "gm"];
    for (const character of toOwn) requireOwner(sender, character);
    return newExchange(action, asAskedFor(this.store.index, intent), sender, this.store.world(fight));
  }

  async #open(action: Action, intent: Intent, sender: Sender, cause?: Cause): Promise<CardRef> {
    const { store } = this;
    const ran = await this.#run(this.#newExchange(action, intent, sender), action, intent, { cause });
    const [amendment] = action.card === "none" ? (ran.exchange.entries[0]?.next ?? []) : [];
    if (amendment) return this.#amend({ ...amendment, id: intent.id }, asGM(sender.id));
    const exchange = withAudience(ran.exchange);
    const progress = firstProgress(exchange);
    this.#requireWritable(exchange);

    if (isCheck(exchange)) {
      const card = newCheckRecord(exchange, progress);
      return { message: await store.createCard(card.exchange, card.progress, ran.rolls), exchange };
    }
    const shared = intent.check
      ? checkCardOf(store.index, intent.check)
      : cause && groupOfFollowUp(store.index, cause.exchange, exchange);
    const group = shared?.exchange.group;
    if (shared && group) {
      const cards = [...group.cards, { exchange, progress }];
      await store.updateCard(shared.message, { ...withGroup(shared.exchange, { ...group, cards }), rolls: ran.rolls });
      return { message: shared.message, exchange };
    }
    const author = action.card === "plain" && isSelfContained(exchange) ? sender.id : undefined;
    return { message: await store.createCard(exchange, progress, ran.rolls, author), exchange };
  }

  async #amend(intent: Intent, sender: Sender, cause?: Cause): Promise<CardRef> {
    const card = this.store.index.get(amendedId(intent));
    if (!card) throw new Refusal("PNP.Refused.CardGone");
    if (card.exchange.state === "undone") throw new Refusal("PNP.Refused.Undone");
    if (card.exchange.group) return this.#amendGroup(card, intent, sender);
    const planned = await this.#amended(card, intent, sender, cause);
    this.#requireWritable(planned.exchange);
    await updateCard(this.store, card, { ...planned, progress: "planned" });
    return card;
  }

  /** G5: a group's card is undone as a whole, and its plan can be stopped. Anything else is for one of its lines. */
  async #amendGroup(card: ExchangeMessage, intent: Intent, sender: Sender): Promise<CardRef> {
    requireGM(sender);
    if (intent.kind === stopPlan.kind && this.#plans) return this.#plans.stop(card, intent);
    if (intent.kind !== undo.kind) throw new Refusal("PNP.Refused.NotOffered");
    const standing = exchangesIn(card.exchange).filter(({ state }) => state !== "undone");
    const [first = "", ...others] = standing.flatMap((line, index) =>
      index && isFollowUp(line) ? [] : line.intent.id,
    );
    const args = parse(undo.args, intent.args);
    return this.#amend(
      { ...intent, args: { ...args, exchange: first, together: union(others, args.together) } },
      sender,
    );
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

  /** With no GM, a player changes only their own, and uses nothing that a GM who dropped out has left half changed. */
  #requireWritable(exchange: Exchange): void {
    const unfinished = this.role.withoutGM ? this.store.index.unfinished() : [];
    const pending = unfinished.flatMap((card) => (card.progress === "planned" ? latestChanges(card.exchange) : []));
    const isBlocked =
      intersectionBy(latestChanges(exchange), pending, changeKey).length > 0 ||
      pending.some((change) => isOutOfDate(exchange, change, this.store)) ||
      unfinished.some((card) => card.exchange.rewrites) ||
      (this.role.withoutGM && (!isSelfContained(exchange) || exchange.intent.check));
    if (isBlocked) throw new Refusal("PNP.Refused.NoGM");
    this.requireRole();
  }

  /** Runs an exchange's action in the world as it is now. */
  #run(
    before: Exchange,
    action: Action,
    intent: Intent,
    how: { cause?: Cause; amendment?: Amendment; source?: RandomSource },
  ): Promise<Resolved> {
    const { store, role } = this;
    const [world, now] = [store.world(before.intent.fight), store.index.after(Date.now())];
    return runIntent(before, action, intent, { source: store, world, now, withoutGM: role.withoutGM, ...how });
  }

  requireRole(): void {
    if (!this.role.isReferee()) throw new RefereeReplaced();
  }
}

/** Whether an exchange has read a field that is still to get a change. */
function isOutOfDate({ intent, runs }: Exchange, change: StoredChange, store: Store): boolean {
  const { uuid, path } = change;
  const fields = runs.flatMap(({ reads }) => Object.keys(reads[uuid] ?? {}));
  if (!fields.some((field) => `${field}.`.startsWith(`${path}.`) || path.startsWith(`${field}.`))) return false;
  return !("after" in change && isEqual(valueAt(store.world(intent.fight).read(uuid), path), change.after));
}

/** A new card that leaves nothing to do is done with its first write. */
function firstProgress({ entries: [entry], questions }: Exchange): Progress {
  return entry?.changes.length || entry?.next.length || questions.length ? "planned" : "done";
}
