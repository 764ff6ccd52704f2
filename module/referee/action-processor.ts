import type { Progress } from "../data/messages";
import { Refusal } from "../engine/refusal";
import { amend, requireOwner, type Sender } from "./amend";
import { retarget, strike, undo } from "../engine/amendments";
import { type Change, isAllowed, placeOf, same, valueAt } from "../engine/changes";
import { type Exchange, noInputs } from "./exchange";
import { type Intent, parse, subjectsOf } from "../engine/intent";
import type { Card } from "./message-index";
import type { Procedure } from "../engine/action";
import { planUndo } from "./undo";
import { listedAs } from "./view";
import { whichFight } from "./which-fight";
import { type Luck, workOut } from "./resolve-action";
import type { Store } from "./store";

/** Another window has become the referee. Whatever was under way is left for it to finish. */
export class Relieved extends Error {}

const NO_LUCK: Luck = {
  chance: () => 0,
  rollDice: (count) => Promise.resolve({ faces: Array<number>(count).fill(1), roll: "" }),
  showCard: () => Promise.resolve(""),
};

interface Planned {
  exchange: Exchange;
  rolls: string[];
}

/** Whether a card touches nothing but its own character, so that its player can be its author. */
export function isSelfContained(exchange: Exchange, procedure: Pick<Procedure, "card"> | undefined): boolean {
  const { actor } = subjectsOf(exchange.intent);
  const changes = [exchange.effects, ...exchange.entries.map((entry) => entry.changes)].flat();
  return (
    procedure?.card === "plain" &&
    !exchange.questions.length &&
    !exchange.heldRolls.length &&
    exchange.entries.every(({ next, cause }) => !next.length && !cause) &&
    [...exchange.parties, ...changes.map(({ uuid }) => uuid)].every((uuid) => uuid === actor)
  );
}

/**
 * Turns intents into cards and writes. Nothing spans documents in Foundry, so the plan goes on the card first, and
 * any referee can finish it from there. Its caller gives it one intent at a time.
 */
export class Desk {
  constructor(
    private readonly store: Store,
    private readonly procedures: { get(kind: string): Procedure | undefined | Promise<Procedure | undefined> },
    private readonly role: { alone: boolean; isHeld(): boolean },
  ) {}

  /**
   * Counts an intent, unless it has counted already, and gives the id of its card's message.
   * `granted` means that a GM plays it on the sender's behalf.
   */
  async handle(stated: Intent, sender: Sender, { cause = "", granted = false } = {}): Promise<string> {
    const [counted] = this.store.ledger.counting(stated.id);
    if (counted) return counted.message;
    const intent = { ...stated, force: stated.force && (sender.isGM || granted) };
    const procedure = await this.procedures.get(intent.kind);
    const message = await (procedure
      ? this.#open(procedure, intent, sender, cause)
      : this.#amend(intent, sender, cause));
    // Writes and claims come back in the server's order, so a role that is still held means that the card stands.
    this.#holdRole();
    await this.#finish(message);
    return message;
  }

  /** Finishes what any referee left half done. A follow-up comes before the card that stated it, as it did then. */
  async recover(mayWrite: (message: string) => boolean = () => true): Promise<void> {
    for (const { message } of this.store.ledger.unfinished().reverse()) {
      const card = this.store.ledger.onMessage(message);
      if (!card || !mayWrite(message)) continue;
      this.#holdRole();
      await (this.#isStray(card) ? this.store.deleteCard(message) : this.#finish(message));
    }
  }

  /** A late card whose arrival no GM's window saw: its intent counted elsewhere, or the world has moved on. */
  #isStray({ exchange, progress }: Card): boolean {
    const [entry, later] = exchange.entries;
    if (!entry || later || progress !== "planned") return false;
    const standing = entry.changes.map((change) => this.#standing(change));
    const overtaken = standing.includes("other") && !standing.includes("after");
    return overtaken || this.store.ledger.counting(entry.id).length > 1;
  }

  /** Throws the refusal that an intent would meet now. It rolls nothing and writes nothing. */
  async rehearse(procedure: Procedure, intent: Intent, sender: Sender): Promise<void> {
    await this.#workOut(this.#blank(procedure, intent, sender), procedure, intent, "", NO_LUCK);
  }

  #blank(procedure: Procedure, stated: Intent, sender: Sender): Exchange {
    const { actor, fight = stated.fight } = subjectsOf({ args: parse(procedure.args, stated.args) });
    if (procedure.by !== "anyone") requireOwner(sender, procedure.by === "owner" ? actor : null);
    const world = this.store.world(fight);
    const { rulings, preferences } = world;
    // The fight is settled once, so that later answers and corrections count in the same one.
    const intent = { ...stated, fight: world.fighterOf(actor ?? "")?.fight ?? fight };
    return {
      whichFight: actor && procedure.card !== "step" ? whichFight(world, actor) : undefined,
      ...{ intent, sender: sender.id, byGM: sender.isGM, rulings, inputs: noInputs() },
      ...{ state: "waiting", applies: procedure.card !== "attack" || preferences.autoApply },
      ...{ step: procedure.card === "step", announced: false, missed: false, title: { key: "PNP.Card.Untitled" } },
      ...{ lines: [], questions: [], cast: [], parties: [], effects: [], entries: [], heldRolls: [] },
    };
  }

  async #open(procedure: Procedure, intent: Intent, sender: Sender, cause: string): Promise<string> {
    const { exchange, rolls } = await this.#workOut(this.#blank(procedure, intent, sender), procedure, intent, cause);
    const unseen = exchange.cast.filter(({ uuid, hidden }) => hidden && exchange.parties.includes(uuid));
    if (subjectsOf(intent).actor && unseen.length === exchange.parties.length) {
      exchange.announced = false;
      if (intent.mode === "public") exchange.intent = { ...exchange.intent, mode: "gm" };
    }
    this.#checkClear(exchange);
    this.#holdRole();
    const author = isSelfContained(exchange, procedure) ? sender.id : undefined;
    return this.store.createCard(exchange, progressOf(exchange), rolls, author);
  }

  async #amend(intent: Intent, sender: Sender, cause: string): Promise<string> {
    if (!intent.kind.startsWith("card."))
      throw new Refusal("PNP.Refused.Malformed", { name: "kind", value: intent.kind });
    const card = this.store.ledger.get(parse(strike.args, intent.args).exchange);
    if (!card) throw new Refusal("PNP.Refused.CardGone");
    if (card.exchange.state === "undone") throw new Refusal("PNP.Refused.Undone");
    const copy = structuredClone(card.exchange);
    const procedure = await this.procedures.get(copy.intent.kind);

    let planned: Planned;
    if (intent.kind === undo.kind || intent.kind === strike.kind) {
      requireOwner(sender, null);
      planned = this.#undo(copy, intent, sender);
    } else {
      if (!procedure) throw new Refusal("PNP.Refused.NotOffered");
      amend(copy, { intent, sender, procedure, ledger: this.store.ledger });
      planned = await this.#workOut(copy, procedure, intent, cause);
      const overreaches = this.store.isPlayers(card.message) && !isSelfContained(planned.exchange, procedure);
      if (overreaches) throw new Refusal("PNP.Refused.NotOffered");
    }
    this.#checkClear(planned.exchange);
    this.#holdRole();
    await this.store.updateCard(card.message, { ...planned, progress: "planned" });
    return card.message;
  }

  /** With no GM, nothing may change what a GM who dropped out was half way through changing. */
  #checkClear({ entries }: Exchange): void {
    if (!this.role.alone) return;
    const planned = this.store.ledger.unfinished().filter(({ progress }) => progress === "planned");
    const places = new Set(planned.flatMap(({ exchange }) => exchange.entries.at(-1)?.changes.map(placeOf) ?? []));
    if (entries.at(-1)?.changes.some((change) => places.has(placeOf(change)))) throw new Refusal("PNP.Refused.NoGM");
  }

  #workOut(
    exchange: Exchange,
    procedure: Procedure,
    intent: Intent,
    cause: string,
    luck: Luck = this.store,
  ): Promise<Planned> {
    const { store } = this;
    return workOut(exchange, {
      ...{ procedure, intent, cause, luck, world: store.world(exchange.intent.fight), alone: this.role.alone },
      at: store.ledger.after(Date.now()),
      refund: intent.kind === retarget.kind,
      stateOf: (id) => store.ledger.get(id)?.exchange.state,
    });
  }

  #undo(exchange: Exchange, intent: Intent, sender: Sender): Planned {
    const { ledger } = this.store;
    const entry = { id: intent.id, at: ledger.after(Date.now()), cause: "" };
    let changes: Change[] = [];
    let next: Intent[] = [];
    if (intent.kind === undo.kind) {
      const { also } = parse(undo.args, intent.args);
      const plan = planUndo(exchange, this.store.world(), ledger);
      const later = plan.later.filter((each) => !also.includes(each.intent.id)).map((each) => listedAs(each, sender));
      if (later.length) throw new Refusal("PNP.Refused.Later", { later });
      const edited = plan.clashes.map(({ path }) => path.replace(/^system\./, ""));
      if (edited.length && !intent.force)
        throw new Refusal("PNP.Refused.Edited", { edited: [...new Set(edited)] }, true);
      changes = plan.changes;
      next = plan.others.map((other, index) => {
        return { ...intent, id: `${intent.id}/${index}`, kind: strike.kind, args: { exchange: other.intent.id } };
      });
    }
    const entries = [...exchange.entries, { ...entry, changes, next }];
    return { exchange: { ...exchange, state: "undone", effects: [], entries }, rolls: [] };
  }

  /** Every step here is safe to repeat. */
  async #finish(message: string): Promise<void> {
    const { store } = this;
    const card = store.ledger.onMessage(message);
    const entry = card?.exchange.entries.at(-1);
    if (!card || !entry || card.progress === "done") return;

    if (card.progress === "planned") {
      for (const batch of batches(entry.changes)) {
        const due = batch.filter((change) => this.#standing(change) === "before");
        this.#holdRole();
        // A write that Foundry turns down is recorded as missed. Throwing would leave the card to block every referee.
        if (due.length) await store.write(due, card.exchange.state === "undone" ? -1 : 1).catch(report);
      }
      const missed = entry.changes.filter((change) => ["before", "other"].includes(this.#standing(change)));
      const exchange = missed.length ? without(card.exchange, missed) : undefined;
      this.#holdRole();
      await store.mirror(card).catch(report);
      this.#holdRole();
      await store.updateCard(message, { exchange, progress: entry.next.length ? "written" : "done" });
    }
    if (!entry.next.length) return;

    const referee: Sender = { id: card.exchange.sender, isGM: true, owns: () => true, mayRead: () => true };
    // One that was refused before a later one counted has had its chance.
    const reached = entry.next.map(({ id }) => store.ledger.counting(id).length > 0).lastIndexOf(true);
    for (const intent of entry.next.slice(reached + 1)) {
      try {
        await this.handle(intent, referee, { cause: card.exchange.intent.id });
      } catch (error) {
        // A refusal means that what it was to act on has gone, or has moved on by itself.
        if (!(error instanceof Refusal)) report(error);
      }
    }
    this.#holdRole();
    await store.updateCard(message, { progress: "done" });
  }

  #standing({ uuid, path, before, after }: Change): "before" | "after" | "other" | "gone" {
    const entity = this.store.world().read(uuid);
    if (!entity || !isAllowed(entity, path)) return "gone";
    const value = valueAt(entity, path);
    return same(value, after) ? "after" : same(value, before) ? "before" : "other";
  }

  #holdRole(): void {
    if (!this.role.isHeld()) throw new Relieved();
  }
}

function report(error: unknown): void {
  if (error instanceof Relieved) throw error;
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
  const places = new Set(missed.map(placeOf));
  const kept = (changes: Change[]) => changes.filter((change) => !places.has(placeOf(change)));
  const entries = exchange.entries.map((entry, index, all) => {
    return index === all.length - 1 ? { ...entry, changes: kept(entry.changes) } : entry;
  });
  return { ...exchange, missed: true, effects: kept(exchange.effects), entries };
}
