import { isOpenToRepull, pullsIn } from "../../module/engine";
import { nextChoice, previewPlan } from "../../module/games/tactics";
import { CardGame } from "../cards/support.js";

const NOTHING_SINCE = { hasActedSince: () => false, roundOf: () => 0 };

/** The real referee, with a plan that a test takes one intent at a time. Its helpers are for Action Cards. */
export class TacticGame extends CardGame {
  plan(more = {}) {
    return { fight: this.current, from: "", orders: [], ...more };
  }

  /** Only the pulls of the newest card count as open to a repull. */
  open() {
    const newest = this.exchanges().findLast(({ lines }) => pullsIn(lines).length);
    return this.exchanges().map((exchange) => {
      const { intent, state, lines, questions } = exchange;
      const pulls = exchange === newest ? pullsIn(lines) : [];
      const repulls = pulls.filter((pull) => isOpenToRepull(exchange, intent.args, pull, NOTHING_SINCE));
      return { id: intent.id, kind: intent.kind, args: intent.args, state, lines, questions, repulls };
    });
  }

  next(plan, finished = []) {
    return nextChoice(this.world(), this.plan(plan), { open: this.open(), finished: new Set(finished) });
  }

  /** Submits the next choice, without force, and gives it. */
  async step(plan, finished) {
    const choice = this.next(plan, finished);
    await this.submit(choice, choice.args);
    return choice;
  }

  preview(plan) {
    return previewPlan(this.world(), this.plan(plan));
  }

  /** The plan in English, without its odds. */
  planLines(plan) {
    return this.preview(plan).lines.map(({ actors, steps }) => {
      const names = actors.map((actor) => this.get(actor).name);
      return `${names.join(", ")}: ${steps.map(({ label }) => this.localize(label)).join(", ")}`;
    });
  }

  why(plan) {
    return this.localize(this.next(plan).reason);
  }

  /** Begins a fight of Action Cards in which the characters act in the order given. */
  inOrder(...characters) {
    return this.begin(
      characters,
      characters.map((_, at) => 100 - at),
    );
  }
}

export const order = (actors, action, more) => ({ orders: [{ actors: [actors].flat(), action, ...more }] });
