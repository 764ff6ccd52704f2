import type { Action, Change, Intent } from "../engine";
import {
  amendedId,
  changeKey,
  followUpId,
  isEqual,
  markUndone,
  noInputs,
  parse,
  Refusal,
  subjectsOf,
  undo,
  valueAt,
} from "../engine";
import { amend, requireOwner, type Sender } from "./amend";
import type { Exchange, Progress } from "./exchange";
import type { ExchangeMessage } from "./message-index";
import { type RandomSource, resolveAction, type Resolved } from "./resolve-action";
import type { Store } from "./store";
import { planUndo } from "./undo";
import { listedAs } from "./view";
import { whichFight } from "./which-fight";

/** Another window has become the referee. Whatever was under way is left for it to finish. */
export class RefereeReplaced extends Error {}

const NO_ROLLS: RandomSource = {
  random: () => 0,
  rollDice: (count) => Promise.resolve({ faces: Array<number>(count).fill(1), roll: "" }),
  showCard: () => Promise.resolve(""),
};

/** Whether a card touches nothing but its own character, so that its player can be its author. */
export function isSelfContained(exchange: Exchange): boolean {
  const { actor } = subjectsOf(exchange.intent);
  const changes = [exchange.effects, ...exchange.entries.map((entry) => entry.changes)].flat();
  return (
    !exchange.questions.length &&
    !exchange.heldRolls.length &&
    exchange.entries.every(({ next, cause }) => !next.length && !cause) &&
    [...exchange.parties, ...changes.map(({ uuid }) => uuid)].every((uuid) => uuid === actor)
  );
}

const mayBePlayers = (exchange: Exchange, action: Action) => action.card === "plain" && isSelfContained(exchange);

/**
 * Turns intents into cards and writes. Nothing spans documents in Foundry, so the plan goes on the card first, and
 * any referee can finish it from there. Its caller gives it one intent at a time.
 */
export class ActionProcessor {
  constructor(
    private readonly store: Store,
    private readonly findAction: (kind: string) => Action | undefined | Promise<Action | undefined>,
    private readonly role: { alone: boolean; isReferee(): boolean },
  ) {}

  /**
   * Counts an intent, unless it has counted already, and gives the id of its card's message.
   * `granted` means that a GM plays it on the sender's behalf.
   */
  async handle(submitted: Intent, sender: Sender, { cause = "", granted = false } = {}): Promise<string> {
    const [counted] = this.store.index.counting(submitted.id);
    if (counted) return counted.message;
    const intent = { ...submitted, force: submitted.force && (sender.isGM || granted) };
    const action = await this.findAction(intent.kind);
    const message = await (action ? this.#open(action, intent, sender, cause) : this.#amend(intent, sender, cause));
    // Writes and claims come back in the server's order, so a role that is still held means that the card stands.
    this.#requireRole();
    await this.#finish(message);
    return message;
  }

  /** Finishes what any referee left half done. A follow-up comes before the card that stated it, as it did then. */
  async recover(mayWrite: (message: string) => boolean = () => true): Promise<void> {
    for (const { message } of this.store.index.unfinished().reverse()) {
      const card = this.store.index.onMessage(message);
      if (!card || !mayWrite(message)) continue;
      this.#requireRole();
      await (this.#isStray(card) ? this.store.deleteCard(message) : this.#finish(message));
    }
  }

  /** A late card whose arrival no GM's window saw: its intent counted elsewhere, or the world has moved on. */
  #isStray({ exchange, progress }: ExchangeMessage): boolean {
    const [entry, later] = exchange.entries;
    if (!entry || later || progress !== "planned") return false;
    const standing = entry.changes.map((change) => this.#stateOf(change));
    const overtaken = standing.includes("other") && !standing.includes("after");
    return overtaken || this.store.index.counting(entry.id).length > 1;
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
    // The fight is settled once, so that later answers and corrections count in the same one.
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
    const unseen = exchange.cast.filter(({ uuid, hidden }) => hidden && exchange.parties.includes(uuid));
    if (subjectsOf(intent).actor && unseen.length === exchange.parties.length) {
      exchange.announced = false;
      if (intent.mode === "public") exchange.intent = { ...exchange.intent, mode: "gm" };
    }
    this.#checkClear(exchange);
    this.#requireRole();
    const author = mayBePlayers(exchange, action) ? sender.id : undefined;
    return this.store.createCard(exchange, progressOf(exchange), rolls, author);
  }

  async #amend(intent: Intent, sender: Sender, cause: string): Promise<string> {
    const card = this.store.index.get(amendedId(intent));
    if (!card) throw new Refusal("PNP.Refused.CardGone");
    if (card.exchange.state === "undone") throw new Refusal("PNP.Refused.Undone");
    const copy = structuredClone(card.exchange);
    const action = await this.findAction(copy.intent.kind);

    let planned: Resolved;
    if (intent.kind === undo.kind || intent.kind === markUndone.kind) {
      requireOwner(sender, null);
      planned = this.#undo(copy, intent, sender);
    } else {
      if (!action) throw new Refusal("PNP.Refused.NotOffered");
      amend(copy, action, intent, sender, this.store.index);
      planned = await this.#resolve(copy, action, intent, cause);
      const overreaches = this.store.isAuthoredByPlayer(card.message) && !mayBePlayers(planned.exchange, action);
      if (overreaches) throw new Refusal("PNP.Refused.NotOffered");
    }
    this.#checkClear(planned.exchange);
    this.#requireRole();
    await this.store.updateCard(card.message, { ...planned, progress: "planned" });
    return card.message;
  }

  /** With no GM, nothing may change what a GM who dropped out was half way through changing. */
  #checkClear({ entries }: Exchange): void {
    if (!this.role.alone) return;
    const planned = this.store.index.unfinished().filter(({ progress }) => progress === "planned");
    const places = new Set(planned.flatMap(({ exchange }) => exchange.entries.at(-1)?.changes.map(changeKey) ?? []));
    if (entries.at(-1)?.changes.some((change) => places.has(changeKey(change)))) throw new Refusal("PNP.Refused.NoGM");
  }

  #resolve(exchange: Exchange, action: Action, intent: Intent, cause: string, source: RandomSource = this.store) {
    const world = this.store.world(exchange.intent.fight);
    const at = this.store.index.after(Date.now());
    return resolveAction(exchange, { action, intent, cause, source, world, at, alone: this.role.alone });
  }

  #undo(exchange: Exchange, intent: Intent, sender: Sender): Resolved {
    const { index: index } = this.store;
    const entry = { id: intent.id, at: index.after(Date.now()), cause: "" };
    let changes: Change[] = [];
    let next: Intent[] = [];
    if (intent.kind === undo.kind) {
      const { also } = parse(undo.args, intent.args);
      const plan = planUndo(exchange, this.store.world(), index);
      const later = plan.later.filter((each) => !also.includes(each.intent.id)).map((each) => listedAs(each, sender));
      if (later.length) throw new Refusal("PNP.Refused.Later", { later });
      const edited = plan.clashes.map(({ path }) => path.replace(/^system\./, ""));
      if (edited.length && !intent.force)
        throw new Refusal("PNP.Refused.Edited", { edited: [...new Set(edited)] }, true);
      changes = plan.changes;
      next = plan.others.map((other, index) => {
        return {
          ...intent,
          id: followUpId(intent.id, index),
          kind: markUndone.kind,
          args: { exchange: other.intent.id },
        };
      });
    }
    const entries = [...exchange.entries, { ...entry, changes, next }];
    return { exchange: { ...exchange, state: "undone", effects: [], entries }, rolls: [] };
  }

  /** Every step here is safe to repeat. */
  async #finish(message: string): Promise<void> {
    const { store } = this;
    const card = store.index.onMessage(message);
    const entry = card?.exchange.entries.at(-1);
    if (!card || !entry || card.progress === "done") return;

    if (card.progress === "planned") {
      for (const batch of batches(entry.changes)) {
        const due = batch.filter((change) => this.#stateOf(change) === "before");
        this.#requireRole();
        // A write that Foundry turns down is recorded as missed. Throwing would leave the card to block every referee.
        if (due.length) await store.write(due, card.exchange.state === "undone" ? -1 : 1).catch(report);
      }
      const missed = entry.changes.filter((change) => ["before", "other"].includes(this.#stateOf(change)));
      const exchange = missed.length ? without(card.exchange, missed) : undefined;
      this.#requireRole();
      await store.mirror(card).catch(report);
      this.#requireRole();
      await store.updateCard(message, { exchange, progress: entry.next.length ? "written" : "done" });
    }
    if (!entry.next.length) return;

    const referee: Sender = { id: card.exchange.sender, isGM: true, owns: () => true, mayRead: () => true };
    // One that was refused before a later one counted has had its chance.
    const reached = entry.next.map(({ id }) => store.index.counting(id).length > 0).lastIndexOf(true);
    for (const intent of entry.next.slice(reached + 1)) {
      try {
        await this.handle(intent, referee, { cause: card.exchange.intent.id });
      } catch (error) {
        // A refusal means that what it was to act on has gone, or has moved on by itself.
        if (!(error instanceof Refusal)) report(error);
      }
    }
    this.#requireRole();
    await store.updateCard(message, { progress: "done" });
  }

  #stateOf({ uuid, path, before, after }: Change): "before" | "after" | "other" | "gone" {
    const world = this.store.world();
    const entity = world.read(uuid);
    if (!entity || !world.mutable.has(entity, path)) return "gone";
    const value = valueAt(entity, path);
    return isEqual(value, after) ? "after" : isEqual(value, before) ? "before" : "other";
  }

  #requireRole(): void {
    if (!this.role.isReferee()) throw new RefereeReplaced();
  }
}

function report(error: unknown): void {
  if (error instanceof RefereeReplaced) throw error;
  console.error(error);
}

/** A new card that leaves nothing to do is done with its first write. */
function progressOf({ entries: [entry], questions }: Exchange): Progress {
  return entry?.changes.length || entry?.next.length || questions.length ? "planned" : "done";
}

/** One batch for each write. The fight comes last, since its turn marker depends on its combatants' order. */
function batches(changes: Change[]): Change[][] {
  const byDocument = new Map<string, Change[]>();
  for (const change of changes) {
    const key = change.uuid.replace(/(\.Combatant)\.\w+$/, "$1");
    byDocument.set(key, [...(byDocument.get(key) ?? []), change]);
  }
  const isFight = (key: string) => Number(/^Combat\.\w+$/.test(key));
  return [...byDocument].sort(([a], [b]) => isFight(a) - isFight(b)).map(([, batch]) => batch);
}

/** The record without changes that never reached the world, so that an undo does not reverse them. */
function without(exchange: Exchange, missed: Change[]): Exchange {
  const places = new Set(missed.map(changeKey));
  const kept = (changes: Change[]) => changes.filter((change) => !places.has(changeKey(change)));
  const entries = exchange.entries.map((entry, index, all) => {
    return index === all.length - 1 ? { ...entry, changes: kept(entry.changes) } : entry;
  });
  return { ...exchange, missed: true, effects: kept(exchange.effects), entries };
}
