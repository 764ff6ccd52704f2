import { Refusal } from "../../module/engine";
import { ActionProcessor } from "../../module/referee/action-processor";
import { exchangesIn } from "../../module/referee/exchange";
import { Audit } from "../../tools/soak/audit.mjs";
import { checkUndone, chooseManner, chooseMove, chooseUser, undoNewest } from "../../tools/soak/moves.mjs";
import { planOf } from "../../tools/soak/plan.mjs";
import { Random } from "../../tools/soak/random.mjs";
import { shrink } from "../../tools/soak/shrink.mjs";
import { Breach, cardsOf, idOf, inForce, insist } from "../../tools/soak/state.mjs";
import { MemoryGame } from "../support/memory-game.js";

const wire = (value) => JSON.parse(JSON.stringify(value));

/** The soak's world and checks without a browser: one referee at a time, who may drop out after any write. */
class MemorySoak extends MemoryGame {
  errors = [];
  #drop;

  constructor(plan) {
    super(plan);
    this.plan = plan;
    this.playsUnasked = plan.autoPlayFoes;
    for (const game of ["pool", "cards"]) {
      const members = plan.cast.filter((member) => member.game === game);
      this.fight(members.flatMap((member) => this.addMember(member)));
    }
    this.audit = new Audit(plan, this.look());
  }

  look() {
    const docs = [...this.entities].map(([uuid, entity]) => [uuid, { ...entity, owner: this.ownerOf(uuid) }]);
    const messages = this.records().map((exchange) => this.index.get(exchange.intent.id));
    return { docs: Object.fromEntries(docs), ...cardsOf(messages), requests: [] };
  }

  /** The write is saved, and the referee who made it never hears so. */
  #saved(result) {
    if (this.writes !== this.#drop?.at) return result;
    this.#drop.resolve();
    return new Promise(() => {});
  }

  async createCard(...args) {
    const drop = this.#drop;
    this.#drop = undefined;
    const message = await super.createCard(...args);
    this.#drop = drop;
    return this.#saved(message);
  }

  async updateCard(...args) {
    return this.#saved(await super.updateCard(...args));
  }

  async write(changes) {
    return this.#saved(await super.write(changes));
  }

  async #handle(intent, user) {
    const processor = new ActionProcessor(this, this.findAction, this.role());
    try {
      await processor.recover();
      return { message: await processor.handle({ mode: "public", force: false, ...intent }, this.sender(user)) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw new Breach("no errors", error.stack);
      this.localize(error.text);
      return { refusal: { text: error.text } };
    }
  }

  async play({ n, user, intent, drop, remove }, audited = true) {
    this.randomly = new Random(this.plan.seed, n).next;
    if (remove) {
      const card = this.index.get(remove);
      if (card) this.index.remove(card.message);
      for (const [uuid, { fight, actor }] of this.entities)
        if ([uuid, fight, actor].includes(remove)) this.entities.delete(uuid);
      return audited && this.audit.check(this.look(), { sent: [], gmOnline: true, tampered: true });
    }
    if (drop) {
      const dropped = new Promise((resolve) => (this.#drop = { at: this.writes + drop, resolve }));
      await Promise.race([dropped, this.#handle(intent, user)]);
      this.#drop = undefined;
    }
    const reply = await this.#handle(intent, user);
    if (!audited) return reply;
    insist(!this.errors.length, "no errors", () => this.errors[0].stack);
    const sent = [{ intent }, { type: "reply", id: intent.id, ...reply }].map((packet) => ({ seat: user, packet }));
    this.audit.check(this.look(), { sent, gmOnline: true, tampered: false });
    if (reply.message) for (const line of exchangesIn(this.index.byMessage(reply.message).exchange)) this.#draw(line);
    return reply;
  }

  /** Every word of a card has its English, and every user has a view of it. */
  #draw(exchange) {
    for (const user of ["gm", "player1"]) this.view(exchange, user);
    this.localize([exchange.title, exchange.reason ?? []]);
    this.phrases(exchange);
  }

  async undoEverything() {
    for (let n = 9000, move; (move = undoNewest(this.look())); n++) {
      const { refusal } = await this.play({ n, user: "gm", intent: { id: idOf("gm", n, 0), ...move } });
      checkUndone(this.look(), move, () => refusal && this.localize(refusal.text));
    }
    this.audit.checkRestored(this.look());
  }

  /** What a table would notice: the stored data, and each card's kind and state. */
  outline() {
    const cards = this.exchanges().map(
      ({ intent, state, entries }) => `${intent.kind} ${state} ${entries.map(({ id }) => id)}`,
    );
    return JSON.stringify([cards, [...this.entities.values()]]);
  }
}

function nextStep(state, plan, random, n) {
  if (!plan.tidy && random.odds(0.03)) {
    const cards = inForce(state)
      .slice(-4)
      .map(({ exchange }) => exchange.intent.id);
    return { n, remove: random.any(random.odds(0.7) ? cards : Object.keys(state.docs)) ?? "nothing" };
  }
  const choice = chooseMove(state, plan, random);
  const user = chooseUser(choice, state, random);
  const { kind, args, check } = choice;
  const intent = { id: idOf(user, n, 0), kind, args, check, ...chooseManner(random) };
  return wire({ n, user, intent, drop: random.maybe(0.25, random.between(1, 7)) });
}

/** Plays a world, and a twin whose referee never drops out. The two must not be told apart. */
async function run(plan, next) {
  const [game, twin] = [new MemorySoak(plan), new MemorySoak(plan)];
  const steps = [];
  const { error } = console;
  console.error = (cause) => game.errors.push(cause);
  try {
    for (let step; (step = next(game.look(), steps.length));) {
      steps.push(step);
      await game.play(step);
      await twin.play({ ...step, drop: undefined }, false);
      insist(!step.drop || game.outline() === twin.outline(), "work finished", () => "a dropped GM changed the result");
    }
    if (plan.tidy) await game.undoEverything();
    return { steps, tally: game.audit.tally };
  } catch (cause) {
    return {
      steps,
      tally: game.audit.tally,
      breach: cause instanceof Breach ? cause : new Breach("no errors", cause.stack),
    };
  } finally {
    console.error = error;
  }
}

/** One episode. If it fails, `failure` says how, with the shortest sequence that does. */
export async function soakInMemory(seed, length) {
  const plan = planOf(seed);
  const random = new Random(seed, 1);
  let { steps, tally, breach } = await run(plan, (state, n) => n < length && nextStep(state, plan, random, n));
  if (!breach) return { tally };
  steps = await shrink(
    steps,
    async (fewer) => {
      const again = await run(plan, (_, at) => fewer[at]);
      if (again.breach?.invariant !== breach.invariant) return undefined;
      breach = again.breach;
      return again.steps;
    },
    { simpler: ({ drop, ...step }) => (drop ? [step] : []) },
  );
  const setting = JSON.stringify({ ...plan.rulings[plan.game], ...plan.preferences });
  return {
    tally,
    failure: [`Seed ${seed}, ${setting}`, breach.message, ...steps.map((step) => JSON.stringify(step))].join("\n"),
  };
}
