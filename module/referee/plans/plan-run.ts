import {
  type Choice,
  type Intent,
  parse,
  type Plan,
  type PlanProgress,
  playFoes,
  Refusal,
  repull,
  valueAt,
} from "../../engine";
import type { CardRef } from "../card-finisher";
import { actorOf, type Exchange, exchangesIn, latestChanges, type Resolved } from "../exchange";
import type { ExchangeMessage } from "../message-index";
import { newExchange, withAudience } from "../run-exchange";
import { runIntent } from "../run-intent";
import type { Sender } from "../view";
import { type Destination, saveLines } from "./save-lines";
import type { PlanHost, Processor } from "./host";
import { openExchanges } from "./open-exchanges";
import { UnwrittenLines } from "./unwritten-lines";

/** No character has this many intents in a round, so a tactic that asks for more is going round in circles. */
const MAX_INTENTS = 40;

const endsRound = (exchange: Exchange): boolean => latestChanges(exchange).some(({ path }) => path === "round");

/**
 * Plays a plan from where it stands until it is over or must wait. One group's lines are played in memory, each in the
 * world that the last has left, and are then written together. Each choice follows from that world alone, so a referee
 * that takes over repeats nothing.
 */
export class PlanRun {
  /** The first for each character. */
  readonly refusals: Refusal[] = [];
  readonly #plan: Plan;
  /** The cards that this plan's intents are on. The intents are numbered from 1. */
  readonly #played: CardRef[] = [];
  readonly #intentsBy = new Map<string, number>();
  readonly #refused: Choice[] = [];
  #world: UnwrittenLines;
  #destination: Destination | undefined;
  #count = 0;

  constructor(
    private readonly host: PlanHost,
    private readonly processor: Processor,
    readonly intent: Intent,
    private readonly sender: Sender,
  ) {
    this.#plan = parse(playFoes.args, intent.args);
    this.#world = this.#savedWorld();
    this.#nextId();
  }

  /** The plan's first group's card, or else the card of its first intent. Undefined if it has done nothing. */
  get first(): CardRef | undefined {
    return this.processor.store.index.get(this.intent.id) ?? this.#played[0];
  }

  #savedWorld(): UnwrittenLines {
    return new UnwrittenLines(this.processor.store.world(this.#plan.fight));
  }

  /** The first id that no card has. It notes the cards that it passes. */
  #nextId(): string {
    while (true) {
      const id = `${this.intent.id}/${this.#count + 1}`;
      const [card] = this.processor.store.index.withIntent(id);
      if (card) this.#played.push(card);
      else if (!this.#world.index.get(id)) return id;
      this.#count += 1;
    }
  }

  #round(): number {
    return Number(valueAt(this.#world.read(this.#plan.fight), "round") ?? 0);
  }

  #groups(): ExchangeMessage[] {
    return this.processor.store.index.ofPlan(this.intent.id);
  }

  /** The GM has taken charge, by undoing one of its lines, or by ending the round or the fight. */
  #isOverruled(): boolean {
    const { index } = this.processor.store;
    const own = this.#played.flatMap((card) => index.current(card)?.exchange ?? []);
    const rounds = own
      .flatMap(({ runs }) => runs.flatMap(({ changes }) => changes))
      .filter(({ path }) => path === "round");
    const expected = [parseInt(this.#plan.from), ...rounds.map((change) => valueAt(change, "after"))];
    return !expected.includes(this.#round()) || own.some((each) => each.state === "undone" && !each.undoneBecause);
  }

  /** Nobody has two rounds in one plan. */
  #finished(): Set<string> {
    const round = this.#round();
    // Someone who only ends the round is on no group's card, but everyone has had a turn in a whole round.
    if (round > parseInt(this.#plan.from) + 1)
      return new Set(this.#world.fighters(this.#plan.fight).map(({ actor }) => actor));
    const earlier = this.#groups().filter(({ exchange }) => exchange.group && exchange.group.round < round);
    return new Set(earlier.flatMap(({ exchange }) => exchangesIn(exchange).map(actorOf)));
  }

  #progress(): PlanProgress {
    const [world, refused] = [this.#world, this.#refused];
    const open = openExchanges(world, this.#plan.fight, [this.processor.store.index, world.index]).map((exchange) => {
      const repulls = exchange.repulls.filter(({ who }) => !this.#wasRefused({ actor: who, kind: repull.kind }));
      return { ...exchange, repulls };
    });
    return { open, refused, finished: this.#finished() };
  }

  #wasRefused({ actor, kind }: Pick<Choice, "actor" | "kind">): boolean {
    return this.#refused.some((each) => each.actor === actor && each.kind === kind);
  }

  async play(): Promise<"wait" | "over"> {
    const nextChoice = await this.host.loadNextChoice();
    this.#world = this.#savedWorld();
    if (this.#isOverruled()) return "over";
    while (true) {
      const choice = nextChoice(this.#world, this.#plan, this.#progress());
      // An answer that has been refused leaves its question open, so the plan cannot go on.
      if (typeof choice !== "object" || this.#wasRefused(choice)) {
        await this.#save();
        return choice === "wait" ? choice : "over";
      }
      await this.#take(choice);
    }
  }

  async #take(choice: Choice): Promise<void> {
    const { actor, kind, args } = choice;
    const intents = (this.#intentsBy.get(actor) ?? 0) + 1;
    this.#intentsBy.set(actor, intents);
    try {
      if (intents > MAX_INTENTS && !kind.startsWith("card.")) throw new Refusal("PNP.Plan.Endless");
      const intent = { ...this.intent, id: this.#nextId(), kind, args };
      if (!this.host.allows(intent)) throw new Refusal("PNP.Refused.Cancelled");
      await this.#submit(intent, choice);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.#refused.every((each) => each.actor !== actor))
        this.refusals.push(new Refusal("PNP.Plan.Refused", { who: { who: actor }, why: error.text }));
      this.#refused.push(choice);
    }
  }

  async #submit(intent: Intent, { group: key, reason }: Choice): Promise<void> {
    const { store, findAction } = this.processor;
    const action = await findAction(intent.kind);
    if (!action || action.card === "none") return this.#carryOutAlone(intent);
    if (key !== this.#destination?.key) await this.#save();

    const [world, round] = [this.#world, this.#round()];
    const now = world.index.after(store.index.after(Date.now()));
    const before = { ...newExchange(action, intent, this.sender, world), reason };
    const ran = await runIntent(before, action, intent, { source: store, world, now });
    const exchange = withAudience(ran.exchange);
    // The note of a new round is for everyone to find, so it is no line of a group's card. It has rolled nothing.
    if (exchange.step && exchange.announced && endsRound(exchange)) return this.#carryOutAlone(intent);
    await this.#addLine({ exchange, rolls: ran.rolls }, { key, round, mode: exchange.intent.mode });
  }

  async #addLine(line: Resolved, destination: Destination): Promise<void> {
    if (destination.mode !== this.#destination?.mode) await this.#save();
    this.#destination = destination;
    this.#world.add(line);
    // Follow-ups run in the saved world, and a new round has new cards.
    if (line.exchange.entries[0]?.next.length || endsRound(line.exchange)) await this.#save();
  }

  async #carryOutAlone(intent: Intent): Promise<void> {
    await this.#save();
    await this.processor.carryOut(intent, this.sender);
    this.#world = this.#savedWorld();
    this.#nextId();
  }

  async #save(): Promise<void> {
    const [world, destination] = [this.#world, this.#destination];
    if (!destination || !world.lines.length) return;
    const card = await saveLines(this.processor, { intent: this.intent, sender: this.sender }, destination, world);
    this.processor.requireRole();
    await this.processor.finish(card);
    this.processor.requireRole();
    this.#world = this.#savedWorld();
    this.#played.push(...world.lines.map(({ exchange }) => ({ message: card.message, exchange })));
    this.#nextId();
  }
}
