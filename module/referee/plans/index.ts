// Plans that play the foes. A plan is stored on its first card until it is over, so any referee can go on with it.
import { type Intent, parse, playFoes, Refusal, WorldReader } from "../../engine";
import type { CardRef } from "../card-finisher";
import { logFailure } from "../card-writer";
import type { Entry, Exchange } from "../exchange";
import { withGroup } from "../group-cards";
import type { ExchangeMessage } from "../message-index";
import { asGM, requireGM } from "../permissions";
import type { Sender } from "../view";
import type { PlanHost, Processor } from "./host";
import { PlanRun } from "./plan-run";

export type { PlanHost };

/** Whether an intent has taken the fight on, and so has a run of its own. After a correction, the GM says what is next. */
function movesOn(intent: Intent, { entries, runs }: Exchange): boolean {
  const entry = entries.find(({ id }) => id === intent.id);
  return runs.some(({ at }) => at === entry?.at);
}

export class Plans {
  constructor(
    private readonly host: PlanHost,
    private readonly processor: Processor,
  ) {}

  /** Plays a plan until it is over or must wait, and gives the id of its first message. */
  async begin(submitted: Intent, sender: Sender): Promise<string> {
    requireGM(sender);
    const { store } = this.processor;
    const plan = parse(playFoes.args, submitted.args);
    const intent = { ...submitted, fight: plan.fight, force: false };
    const [recorded] = store.index.withIntent(intent.id);
    if (recorded) return recorded.message;

    const run = new PlanRun(this.host, this.processor, intent, sender);
    const world = new WorldReader(store.world(plan.fight));
    const fight = world.fight(plan.fight);
    if (!fight.round) throw new Refusal("PNP.Plan.NotBegun");
    if (!run.first && plan.from !== this.host.turnStamp(fight, world)) throw new Refusal("PNP.Refused.FightMovedOn");
    if (store.index.isPlaying(plan.fight)) throw new Refusal("PNP.Plan.Waits");

    const end = await this.#play(run);
    if (run.first) return run.first.message;
    throw run.refusals[0] ?? new Refusal(end === "wait" ? "PNP.Plan.Waits" : "PNP.Plan.Nobody");
  }

  async #play(run: PlanRun): Promise<"wait" | "over"> {
    let end: "wait" | "over" = "over";
    try {
      end = await run.play();
    } catch (error) {
      // A plan that has failed is ended, or it would fail again before every intent.
      if (!run.first) throw error;
      logFailure(error);
    }
    const [card] = this.processor.store.index.withIntent(run.intent.id);
    if (card && end === "over") await this.#end(card);
    for (const refusal of run.first ? run.refusals : []) this.host.warn(refusal);
    return end;
  }

  async #end({ message, exchange }: ExchangeMessage, ...entries: Entry[]): Promise<void> {
    if (!exchange.group) return;
    const record = { ...exchange, entries: [...exchange.entries, ...entries] };
    this.processor.requireRole();
    await this.processor.store.updateCard(message, withGroup(record, { ...exchange.group, playing: undefined }));
  }

  /** Ends the plan that a card belongs to. */
  async stop({ exchange }: ExchangeMessage, { id }: Intent): Promise<CardRef> {
    const { index } = this.processor.store;
    const first = index.get(exchange.group?.plan ?? "");
    if (!first?.exchange.group?.playing) throw new Refusal("PNP.Plan.Over");
    await this.#end(first, { id, at: index.after(Date.now()), changes: [], next: [], cause: "" });
    return first;
  }

  /** Goes on with every plan that is not over. One that still has to wait writes nothing. */
  async goOn(): Promise<void> {
    for (const { exchange } of this.processor.store.index.playing()) {
      const intent = exchange.group?.playing;
      if (intent) await this.#play(new PlanRun(this.host, this.processor, intent, asGM(exchange.sender)));
    }
  }

  /** Where the foes play with no click, plays them after an intent that has been carried out. */
  async playUnasked(cause: Intent): Promise<void> {
    const [card] = this.processor.store.index.withIntent(cause.id);
    // After an answer to one of a plan's lines, that plan goes on by itself, unless the GM has stopped it.
    if (!card || card.isLine || !movesOn(cause, card.exchange)) return;
    const { exchange } = card;
    const world = new WorldReader(this.processor.store.world(exchange.intent.fight));
    const fight = world.findFight(exchange.intent.fight ?? "");
    const gm = fight?.round && this.host.playsUnasked(fight, cause.kind);
    if (!fight || !gm || this.processor.store.index.isPlaying(fight.uuid)) return;
    const args = { fight: fight.uuid, from: this.host.turnStamp(fight, world) };
    try {
      await this.begin({ id: `${cause.id}/foes`, kind: playFoes.kind, args, mode: "public", force: false }, asGM(gm));
    } catch (error) {
      if (!(error instanceof Refusal)) logFailure(error);
    }
  }
}
