import { describe, expect, test } from "vitest";
import { figuresOf, pullsIn, Refusal } from "../../module/engine";
import { isContinuation } from "../../module/engine/action-record";
import { exchangesIn } from "../../module/referee/exchange";
import { Simulation } from "../../module/sim";
import { playFromStart } from "../../tools/soak/from-start.mjs";
import { planOf } from "../../tools/soak/plan.mjs";
import { Random } from "../../tools/soak/random.mjs";
import { anyMove, finishingMove } from "../sim/support.js";
import { MemoryGame } from "../support/memory-game.js";
import { seedsIn } from "../support/seeds.js";

/** `CORRECTION_SEEDS=0-999` plays more. */
const seeds = seedsIn(process.env.CORRECTION_SEEDS ?? "0-13");
const STEPS = 70;

const wire = (value) => JSON.parse(JSON.stringify(value));
const stateOf = (entities) =>
  wire(entities.map(({ uuid, round, initiative, system }) => [uuid, round, initiative, system]));

/** A random fight through the referee. It keeps its own list of what the users did. */
class RandomFight {
  history = [];
  kinds = new Set();

  constructor(seed) {
    this.plan = planOf(seed);
    this.random = new Random(seed, 1);
    this.game = new MemoryGame(this.plan);
    this.game.randomly = new Random(seed, 2).next;
    this.cast = this.plan.cast
      .filter(({ game }) => game === this.plan.game)
      .flatMap((each) => this.game.addMember(each));
    this.fight = this.game.fight(this.cast);
    this.start = Object.fromEntries([...this.game.entities].map(([uuid, each]) => [uuid, { ...each }]));
  }

  get standing() {
    return this.game.exchanges().filter(({ state }) => state !== "undone");
  }

  /** Gives the exchange, or undefined if the move is refused. */
  async submit({ kind, args }, options) {
    const card = this.game.index.get(args.exchange ?? "")?.exchange;
    const goesOn = card && (kind === "card.repull" || isContinuation(card, { kind, args }));
    try {
      // A group check's call is the first line of its card.
      const [exchange] = exchangesIn(await this.game.submit({ kind }, args, options));
      const isSameRepull = (each) =>
        kind === "card.repull" && each.kind === kind && `${Object.values(each.args)}` === `${Object.values(args)}`;
      this.history = this.history.filter((each) => !isSameRepull(each));
      if (goesOn) this.history.push({ kind, args, byGM: true });
      else if (exchange.intent.kind === kind) this.history.push({ id: exchange.intent.id, byGM: true });
      this.kinds.add(kind);
      return exchange;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return undefined;
    }
  }

  nextMove() {
    const { game, random, fight } = this;
    const waiting = random.any(game.index.waiting());
    const question = waiting && random.any(waiting.questions);
    const exchange = waiting?.intent.id;
    if (question && random.odds(0.8)) {
      return { kind: "card.answer", args: { exchange, key: question.key, value: random.any(question.options).value } };
    }
    if (waiting && !question && random.odds(0.6)) return { kind: "card.apply", args: { exchange } };
    const sim = new Simulation(this.plan);
    for (const [uuid, entity] of game.entities) sim.world.entities.set(uuid, entity);
    sim.world.stateOf = game.memory.stateOf;
    return wire(
      random.odds(0.55) ? anyMove(sim, fight, random, { has: () => true }) : finishingMove(sim, fight, random),
    );
  }

  /** Any correction of any earlier card. */
  nextCorrection() {
    const { random, standing } = this;
    const card = random.any(random.odds(0.5) ? standing.slice(-8) : standing);
    const of = (weight, name, args) => [weight, { kind: `card.${name}`, args: { exchange: card.intent.id, ...args } }];
    const also = standing.map(({ intent }) => intent.id);
    const choices = card?.lines.filter(({ type }) => type === "choice");
    return (
      card &&
      random.weighted([
        of(2, "undo", { also }),
        ...card.lines
          .flatMap(figuresOf)
          .map(({ key }) => of(1, "overrule", { key, value: random.of(null, -1, 0, 1, 3, 4, 9), also })),
        ...choices.map(({ key, options }) => of(1, "answer", { key, value: random.any(options).value, also })),
        ...pullsIn(card.lines).map(({ key }) => of(3, "repull", { key })),
        ...(/(attack|hazard)$/.test(card.intent.kind)
          ? [of(3, "retarget", { targets: [random.any(this.cast)], also })]
          : []),
      ])
    );
  }

  /** Requires the world to be as the fast host leaves it. The cards that have just been lost must be refused there. */
  check(where) {
    const { game } = this;
    const cardOf = ({ id, args }) => game.index.get(id ?? args.exchange).exchange;
    const history = this.history.filter(
      (each) => cardOf(each).state !== "undone" || (each.id && cardOf(each).undoneBecause),
    );
    const intents = history.map((each) => (each.id ? { ...cardOf(each).intent, ...each } : each));
    let docs;
    expect(() => (docs = playFromStart(this.start, this.plan, intents, game.exchanges())), where).not.toThrow();
    expect(stateOf([...game.entities.values()]), where).toEqual(stateOf(Object.values(docs)));
    this.history = history.filter((each) => cardOf(each).state !== "undone");
  }
}

describe("G1: after any correction of any card, the world is as if the fight had been played so from the start", () => {
  const seen = new Set();
  test.each(seeds)("seed %i", async (seed) => {
    const fight = new RandomFight(seed);
    for (let step = 0; step < STEPS; step++) {
      const correction = step > 5 && fight.random.odds(0.25) && fight.nextCorrection();
      const move = correction || fight.nextMove();
      const done = await fight.submit(move, { force: fight.random.odds(correction ? 0.7 : 0.03) });
      if (done && (correction || move.kind === "pool.lateClash"))
        fight.check(`seed ${seed}, step ${step}, ${move.kind}`);
    }
    for (const kind of fight.kinds) seen.add(kind);
    for (const { undoneBecause, runs } of fight.game.exchanges()) {
      if (undoneBecause) seen.add("a card that could not stand");
      if (runs.some(({ changes }) => changes.some(({ path }) => path.endsWith("turns.owed")))) seen.add("an owed turn");
    }
  });

  test("those fights had every kind of correction", () => {
    const corrections = ["undo", "overrule", "repull", "retarget", "answer", "apply"].map((name) => `card.${name}`);
    const wanted = [...corrections, "pool.land", "pool.lateClash", "a card that could not stand", "an owed turn"];
    expect(wanted.filter((each) => !seen.has(each))).toEqual([]);
  });
});

describe("G1: a correction that changes nothing leaves the world alone, whatever has been edited or deleted", () => {
  let checked = 0;
  test.each(seeds.slice(0, seeds.length / 2))("seed %i", async (seed) => {
    const fight = new RandomFight(seed);
    const { game, random, cast, plan } = fight;
    const edits = {
      pool: () =>
        random.of(
          { wounds: { value: random.between(0, 1) } },
          { attributes: { might: random.between(1, 5) } },
          { stun: { cause: "none" } },
        ),
      // A reshuffle of a deck that is all in play changes nothing, so a shuffle by hand after it cannot be told.
      cards: ({ deck }) =>
        random.of(
          { harm: { physical: { value: random.between(0, 3) } } },
          { size: "large" },
          { deck: { out: deck.cards.length > 4 ? [] : deck.out } },
        ),
    };
    for (let step = 0; step < STEPS; step++) {
      await fight.submit(fight.nextMove());
      const edited = random.any(cast);
      if (random.odds(0.15))
        game.edit(edited, { system: random.odds(0.3) ? { drama: 4 } : edits[plan.game](game.system(edited)) });
      if (random.odds(0.02)) game.entities.set(cast[0], { ...game.get(cast[0]), items: [] });
    }
    const before = stateOf([...game.entities.values()]);
    const outcomes = () =>
      game
        .exchanges()
        .map(({ state, lines }) => [state, state === "settled" && lines.filter(({ type }) => type === "outcome")]);
    const shown = outcomes();
    for (const { intent, lines } of fight.standing) {
      const [figure] = lines.flatMap(figuresOf);
      if (!figure) continue;
      const where = `seed ${seed}, ${intent.id}, ${intent.kind}`;
      await game.submit({ kind: "card.overrule" }, { exchange: intent.id, key: figure.key, value: null });
      expect(stateOf([...game.entities.values()]), where).toEqual(before);
      expect(outcomes(), where).toEqual(shown);
      checked += 1;
    }
  });

  test("those fights had many cards to correct", () => {
    expect(checked).toBeGreaterThan(seeds.length * 3);
  });
});
