import { union, uniq } from "es-toolkit";
import type { Action, Change, Intent, Text, World } from "../../engine";
import { amendedId, inputsForReplay, Refusal, text, valueAt, WorldDraft } from "../../engine";
import { continuedAgain } from "../../engine/action-record";
import { newRecord } from "../../engine/run-action";
import { type Exchange, hasLostFight, type RecordedRun, type Resolved } from "../exchange";
import type { ExchangeMessage } from "../message-index";
import { asGM } from "../permissions";
import { newExchange, repullKeyOf, runExchange, type RunOptions, withIdleRun } from "../run-exchange";
import type { FindAction, Store } from "../store";
import { type StoredChange, valueAfter } from "../stored-changes";
import { Differences } from "./differences";
import { History, type PastRun } from "./history";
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

/** One user's intent and its follow-ups, while they are played again. */
interface Group {
  at: number;
  world: PastWorld;
  /** The old runs that no new one has replaced yet. */
  left: PastRun[];
  /** The ids of the old follow-ups. */
  follows: string[];
  changes: StoredChange[];
  count: number;
}

type RunKind = Pick<RecordedRun, "amendment" | "cause" | "withoutGM">;

const idOf = ({ exchange }: Pick<Resolved, "exchange">): string => exchange.intent.id;

const undoneFor = (exchange: Exchange, undoneBecause: Text | undefined): Exchange => ({
  ...exchange,
  state: "undone",
  undoneBecause,
  runs: [],
  inputs: { ...exchange.inputs, kept: {} },
});

/**
 * G1: plays a corrected card again in the world as it stood then, and after it, in order, every later run that read a
 * value which has come out differently. It writes nothing.
 */
export class Replay {
  /** By the id of their exchange. */
  readonly cards = new Map<string, Replayed>();
  readonly differences: Differences;
  readonly #history: History;
  readonly #present: WorldDraft;
  /** The times of the runs that must be replayed, whatever they read. */
  readonly #due = new Set<number>();
  /** The exchanges whose state differs from the old history's. */
  readonly #changedStates = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly findAction: FindAction,
    private readonly correction: Correction,
  ) {
    const world = store.world(correction.exchange.intent.fight);
    this.#history = new History(store);
    this.#present = new WorldDraft(world);
    this.differences = new Differences(world, this.#history);
  }

  /** Gives the changes that the world needs now. */
  async run(): Promise<Change[]> {
    const { exchange, undone, repull, now, withoutGM } = this.correction;
    for (const id of union([exchange.intent.id], [...undone.keys()])) await this.#card(id, -Infinity);
    let from = Math.min(...this.#due, now);
    for (let at = from; at < now; at = this.#nextTime(from)) {
      const runs = this.#history.runsAt(at);
      this.differences.advance(
        from,
        at,
        runs.map(({ run }) => run),
      );
      if (this.#mustReplay(at, runs)) await this.#replayGroup(at, runs, (group) => this.#playAgain(group, runs));
      from = at + 1;
    }
    this.differences.advanceToPresent(from, now);
    const own = this.cards.get(exchange.intent.id);
    if (repull && own) {
      const kind = { amendment: { kind: repull.kind, args: repull.args }, ...(withoutGM && { withoutGM }) };
      await this.#replayGroup(now, [], (group) => this.#play(group, own, kind, repull));
    }
    return this.differences.changes();
  }

  #nextTime(from: number): number {
    const place = { at: from, order: -Infinity };
    const watching = [...this.#changedStates].map((id) => this.#history.runsUsing(id, place)[0]?.at ?? Infinity);
    return Math.min(...[...this.#due].filter((at) => at >= from), ...watching, this.differences.nextAffected(from));
  }

  #mustReplay(at: number, runs: PastRun[]): boolean {
    const { mutable } = this.store.world();
    const affected = runs.filter(({ card, run }) => {
      if (!card.exchange.start || run.amendment) {
        return this.differences.affect(run) || run.exchanges?.some((id) => this.#changedStates.has(id));
      }
      // A card of format 1 does not say what it read, so it can only go with the card that it built on.
      const isAffected = this.differences.affect(run, (path) => !mutable.keyOf(path));
      if (isAffected && !this.#isNamed(idOf(card))) throw new CannotStand(idOf(card), text("PNP.Card.TooOld"));
      return false;
    });
    return this.#due.has(at) || affected.length > 0;
  }

  #isNamed(id: string): boolean {
    return id === idOf(this.correction) || this.correction.undone.has(id);
  }

  /** A card as it stood at a time, ready to be played on from there. All its later runs are then due. */
  async #card(id: string, at: number): Promise<Replayed | undefined> {
    const stored = this.store.index.get(id);
    if (this.cards.has(id) || !stored) return this.cards.get(id);
    const old = id === idOf(this.correction) ? this.correction.exchange : stored.exchange;
    const found = await this.findAction(old.intent.kind);
    // A player could have written any kind on their own card.
    const action = found?.card === "plain" || !this.store.isAuthoredByPlayer(stored.message) ? found : undefined;
    const card: Replayed = { stored, action, exchange: old, rolls: [] };
    this.cards.set(id, card);
    const runs = this.#history.runsOn(stored);
    for (const run of runs) if (run.at >= at) this.#due.add(run.at);

    if (this.correction.undone.has(id)) card.exchange = undoneFor(old, this.correction.undone.get(id));
    else if (old.state !== "undone")
      await this.#rewind(
        card,
        runs.filter((run) => run.at < at),
      );
    return card;
  }

  /** Takes a card back to its start, and plays its `earlier` runs again to gather what they kept. */
  async #rewind(card: Replayed, earlier: RecordedRun[]): Promise<void> {
    const { exchange, action } = card;
    if (!action) throw new CannotStand(idOf(card), text("PNP.Card.Unreadable"));
    const repulls = union(
      exchange.inputs.repulls,
      exchange.runs.flatMap((run) => repullKeyOf(run.amendment) ?? []),
    );
    const inputs = { ...inputsForReplay(exchange.inputs), ...exchange.start, repulls };
    // What a card of format 1 has kept includes its draws, so they stay in use.
    if (exchange.start) Object.assign(inputs, { recorded: exchange.inputs.recorded, unused: exchange.inputs.unused });
    const { state, applies, parties } = newRecord(action, inputs, exchange.preferences.autoApply ?? true);
    card.exchange = {
      ...exchange,
      state,
      applies,
      inputs,
      parties: exchange.start ? exchange.parties : parties,
      runs: [],
    };
    this.#requireFight(earlier);
    for (const run of earlier) {
      const stateOf = (id: string) => this.#history.stateAt(id, run);
      const world = new PastWorld(this.#worldOf(exchange), this.#history, run, { runs: [run], stateOf });
      const place = { at: run.at, order: run.order, ...kindOf(run) };
      const refusal = run.fixed
        ? undefined
        : await this.#runOnce(card, { world, place }).then(() => undefined, refusalIn);
      if (refusal && !run.amendment) throw new CannotStand(idOf(card), refusal.text);
    }
    card.exchange = { ...card.exchange, runs: earlier };
  }

  /** A fight's map and its list of fighters are not on any card, so nothing can be replayed once it is deleted. */
  #requireFight(runs: RecordedRun[]): void {
    if (hasLostFight({ runs }, (uuid) => this.#present.read(uuid))) throw new Refusal("PNP.Refused.Final");
  }

  #worldOf({ intent }: Exchange): World {
    return this.store.world(intent.fight);
  }

  async #replayGroup(at: number, runs: PastRun[], play: (group: Group) => Promise<void>): Promise<void> {
    const old = runs.map(({ run }) => run);
    for (const id of uniq(runs.map(({ card }) => idOf(card)))) await this.#card(id, at);

    const place = { at, order: -Infinity };
    const world = new PastWorld(
      this.#worldOf(runs[0]?.card.exchange ?? this.correction.exchange),
      this.#history,
      place,
      {
        runs: old,
        stateOf: (id) => (this.cards.has(id) ? this.#stateOf(id) : this.#history.stateAt(id, place)),
        corrected: (entity) => this.differences.corrected(entity),
      },
    );
    const group = {
      at,
      world,
      left: [...runs],
      follows: old.flatMap((run) => run.follows ?? []),
      changes: [],
      count: 0,
    };
    await play(group);

    this.differences.update(
      world,
      old.flatMap(({ changes }) => changes),
      group.changes,
    );
    for (const id of this.cards.keys()) {
      const isSame = this.#stateOf(id) === this.#history.stateAt(id, { at, order: Infinity });
      if (isSame) this.#changedStates.delete(id);
      else this.#changedStates.add(id);
    }
  }

  #stateOf(id: string): Exchange["state"] | undefined {
    const { state, runs = [] } = this.cards.get(id)?.exchange ?? {};
    return state === "undone" || runs.length ? state : undefined;
  }

  /** Plays the user's own intent again. Its follow-ups come of that, unless the card that they came of is gone. */
  async #playAgain(group: Group, runs: PastRun[]): Promise<void> {
    const ids = runs.map(({ card }) => idOf(card));
    const newRepull = repullKeyOf(this.correction.repull);
    for (const { card: stored, run } of runs) {
      const card = this.cards.get(idOf(stored));
      // A repull that had lapsed gives way to a new one.
      const isReplaced =
        newRepull && idOf(stored) === idOf(this.correction) && repullKeyOf(run.amendment) === newRepull;
      if (!card || card.exchange.state === "undone" || ids.includes(run.cause ?? "") || isReplaced) continue;
      this.#requireFight(runs.map((each) => each.run));
      if (run.fixed) this.#keepFixed(group, card, run);
      else await this.#play(group, card, kindOf(run));
    }
    for (const card of ids.flatMap((id) => this.cards.get(id) ?? [])) {
      const isOrphan = card.exchange.state !== "undone" && !card.exchange.runs.length;
      if (isOrphan) card.exchange = undoneFor(card.stored?.exchange ?? card.exchange, text("PNP.Card.NoLongerFollows"));
    }
  }

  #keepFixed(group: Group, card: Replayed, run: RecordedRun): void {
    const { world } = group;
    for (const change of run.changes) {
      const after = valueAfter(change, valueAt(world.read(change.uuid), change.path), world.mutable);
      world.apply([{ ...change, after }]);
    }
    group.changes.push(...run.changes);
    card.exchange = { ...card.exchange, runs: [...card.exchange.runs, run] };
  }

  /** Runs a card's action once more, for its opening or for an amendment. It gives undefined for an amendment that is no longer awaited. */
  async #runOnce(card: Replayed, options: Pick<RunOptions, "world" | "place"> & Partial<RunOptions>) {
    const { action } = card;
    const { amendment } = options.place;
    if (!action) throw new Refusal("PNP.Refused.NotOffered");
    const input = amendment && !repullKeyOf(amendment) ? continuedAgain(card.exchange, amendment) : card.exchange;
    if (!input) return undefined;
    // Nothing that the rules object to in the corrected card itself, such as a new target's range, stops a correction.
    const force = idOf(card) === idOf(this.correction);
    const shared = { action, source: this.store, present: this.#present, now: this.correction.now };
    const ran = await runExchange(input, { ...shared, isReplay: true, force, ...options });
    card.exchange = ran.exchange;
    card.rolls.push(...ran.rolls);
    return ran;
  }

  /** `asked` is given for the one run that is no replay, which pays for a new repull. */
  async #play(group: Group, card: Replayed, kind: RunKind, asked?: { force: boolean }): Promise<void> {
    const { world, left } = group;
    const index = left.findIndex((old) => old.card === card.stored && old.run.amendment?.kind === kind.amendment?.kind);
    const replaces = index < 0 ? undefined : left.splice(index, 1)[0]?.run;
    const options = { world, replaces, place: { at: group.at, order: group.count++, ...kind } };
    const ran = await this.#runOnce(card, { ...options, ...(asked && { isReplay: false, force: asked.force }) }).catch(
      refusalIn,
    );
    if (ran instanceof Refusal && idOf(card) === idOf(this.correction)) throw ran;
    if (!ran || ran instanceof Refusal) {
      if (!kind.amendment) card.exchange = undoneFor(card.stored?.exchange ?? card.exchange, ran?.text);
      else if (!kind.cause) card.exchange = withIdleRun(card.exchange, options);
      return;
    }
    world.apply(ran.changes);
    group.changes.push(...ran.changes);
    const run = card.exchange.runs.at(-1);
    const follows = [];
    for (const intent of ran.next) if (await this.#follow(group, card, intent)) follows.push(intent.id);
    if (run) run.follows = follows.length ? follows : undefined;
  }

  /** Plays a follow-up. It gives false if that was to open a card, and was refused. */
  async #follow(group: Group, cause: Replayed, intent: Intent): Promise<boolean> {
    const action = await this.findAction(intent.kind);
    let card = await this.#card(action ? intent.id : amendedId(intent), group.at);
    if (!action) {
      const amendment = { kind: intent.kind, args: intent.args };
      if (card && card.exchange.state !== "undone") await this.#play(group, card, { amendment, cause: idOf(cause) });
      return true;
    }
    // The GM has deleted its card, or has undone it.
    if (card ? card.exchange.state === "undone" && !card.exchange.undoneBecause : group.follows.includes(intent.id))
      return true;
    if (card && this.correction.undone.has(intent.id)) return true;

    const { rulings, preferences, sender } = cause.exchange;
    const fresh = { ...newExchange(action, intent, asGM(sender), group.world), rulings, preferences };
    card ??= { action, exchange: fresh, rolls: [] };
    if (card.exchange.state === "undone") await this.#rewind(card, []);
    card.exchange = {
      ...card.exchange,
      intent: { ...card.exchange.intent, args: intent.args },
      undoneBecause: undefined,
    };
    this.cards.set(intent.id, card);
    await this.#play(group, card, { cause: idOf(cause) });
    const stands = card.exchange.state !== "undone";
    if (!stands && !card.stored) this.cards.delete(intent.id);
    return stands;
  }
}

const kindOf = ({ amendment, cause, withoutGM }: RecordedRun): RunKind => ({ amendment, cause, withoutGM });

/** Gives back a Refusal, and throws any other error on. */
function refusalIn(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}
