import { clamp } from "es-toolkit";
import type { Choice, Fight, OpenExchange, Plan } from "../engine";
import { answer, Refusal, repull, WorldReader } from "../engine";
import { hasDrama } from "../games";
import { ACTIONS } from "../games/actions";
import { nextChoice, owedByGM } from "../games/tactics";
import { CorrectingHost } from "./correcting-host";
import type { Side } from "./encounter";
import type { FightLog } from "./fight-log";
import { isOut, nextTurnOrRound, resultOf } from "./gm";
import type { MemoryWorld } from "./memory-world";
import { openingOf } from "./opening";
import type { SimIntent } from "./simulation";
import { roundsOver, type SetUp } from "./snapshot";

/** A fight that has gone on for longer is undecided. */
export const MAX_ROUNDS = 50;

/** A module's tactic could choose a free action for ever, so a character is played no further after this many. */
const MAX_STEPS_A_ROUND = 60;

/** One fight, in which tactics play everyone. */
export class PlayedFight {
  readonly world: MemoryWorld;
  /** Those who have rolled or pulled for an action while they were up. */
  readonly acted = new Set<string>();
  /** The choices that the rules refused. Our own tactics make none. */
  readonly refused: { choice: Choice; refusal: Refusal }[] = [];
  readonly #opening: ReturnType<typeof openingOf>;
  readonly #reader: WorldReader;
  readonly #host: CorrectingHost;
  readonly #steps = new Map<string, number>();
  readonly #finished = new Set<string>();
  #submitted = 0;
  /** The latest round in which anyone acted. An action that ends the fight can begin the next one too. */
  #round = 0;
  readonly #roundsBefore: number;

  constructor(
    setUp: SetUp,
    private readonly random: () => number,
    private readonly log?: FightLog,
  ) {
    this.#opening = openingOf(setUp);
    this.world = this.#opening.world.copy();
    this.#reader = new WorldReader(this.world);
    this.#host = new CorrectingHost(this.world, random);
    this.#host.corrects = this.#opening.corrects;
    this.#host.allowsRepulls = this.#opening.corrects && this.#fight.game === "cards";
    this.#host.reminds = log !== undefined;
    this.#roundsBefore = roundsOver(this.#fight);
  }

  get #isPastLimit(): boolean {
    return this.#fight.round - this.#roundsBefore > MAX_ROUNDS;
  }

  get #fight(): Fight {
    return this.#reader.fight(this.#opening.fight);
  }

  /**
   * Plays to the end, from wherever the fight stands. `first` is the side that acts first in a round that has no turns.
   * `rounds` counts from the round in which it took over.
   */
  play(first: Side | "either"): { winner: Side | null; rounds: number } {
    const { heroes, foes, everyone } = this.#opening.plans;
    const plansOfRound = () => {
      if (this.#fight.game === "cards") return [everyone];
      return (first === "either" ? this.random() < 0.5 : first === "heroes") ? [heroes, foes] : [foes, heroes];
    };
    if (!this.#fight.round) this.#moveOn();
    for (;;) {
      this.#playOut(plansOfRound());
      const result = resultOf(this.world, this.#fight);
      if (result || this.#isPastLimit) {
        const rounds = Math.min(this.#round, this.#fight.round) - this.#roundsBefore;
        return { winner: result?.winner ?? null, rounds: clamp(rounds, 1, MAX_ROUNDS) };
      }
      this.#moveOn();
    }
  }

  #moveOn(): void {
    this.#submit(nextTurnOrRound(this.world, this.#fight), true);
  }

  /** Plays until nobody has anything left to do before the GM moves the fight on. */
  #playOut(plans: Plan[]): void {
    for (;;) {
      // One side's actions can give the other more to do, such as a roll to keep going.
      for (let at = 0, idle = 0; idle < plans.length; at++) {
        const plan = plans[at % plans.length];
        idle = plan && this.#playPlan(plan) ? 1 : idle + 1;
      }
      const intent = this.#isPastLimit ? undefined : owedByGM(this.#reader, this.#fight);
      if (!intent) return;
      this.#submit(intent);
    }
  }

  /** Says whether the plan came to anything. */
  #playPlan(plan: Plan): boolean {
    const from = this.#submitted;
    for (;;) {
      const open = this.#open();
      const choice = nextChoice(this.world, plan, { open, finished: this.#finished });
      if (choice === "wait") this.#answerAsGM(open);
      else if (choice && (!this.#isPastLimit || choice.kind === repull.kind)) this.#playChoice(choice);
      else return this.#submitted > from;
    }
  }

  #playChoice(choice: Choice): void {
    const { actor, kind } = choice;
    const steps = (this.#steps.get(actor) ?? 0) + 1;
    this.#steps.set(actor, steps);
    if (steps >= MAX_STEPS_A_ROUND) this.#finished.add(actor);
    const card = ACTIONS.get(kind)?.card;
    if ((card === "attack" || card === "action") && !this.acted.has(actor) && !isOut(this.world, actor))
      this.acted.add(actor);
    try {
      this.#submit(choice);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      this.refused.push({ choice, refusal });
      this.#finished.add(actor);
    }
  }

  /** The GM takes the first answer that is offered. */
  #answerAsGM(open: OpenExchange[]): void {
    const exchange = open.find(({ questions }) => questions.length);
    const question = exchange?.questions[0];
    const args = { exchange: exchange?.id, key: question?.key, value: question?.options[0]?.value };
    this.#submit({ kind: answer.kind, args });
  }

  #open(): OpenExchange[] {
    const open: OpenExchange[] = [];
    for (const played of this.#host.actions.values()) {
      const { state, lines, questions } = played.record;
      if (!questions.length && !played.pulls.length) continue;
      const repulls = played.pulls.filter(
        (pull) => hasDrama(this.#reader, pull.who) && !this.#finished.has(pull.who) && this.#host.isOpen(played, pull),
      );
      if (questions.length || repulls.length)
        open.push({ id: played.id, kind: played.action.kind, args: played.args, state, lines, questions, repulls });
    }
    return open;
  }

  #submit({ kind, args }: SimIntent, force = false): void {
    const host = this.#host;
    const { round } = this.#fight;
    const held = this.log ? [...host.actions.keys()] : [];
    host.submit({ id: String(this.#submitted++), kind, args, byGM: true, force });
    this.log?.update(held, host.actions);
    host.forgetSettled();
    if (ACTIONS.has(kind)) this.#round = round;
    if (this.#fight.round <= round) return;
    this.#steps.clear();
    this.#finished.clear();
  }
}
