import { type Die, text, wholeNumber } from "../engine";
import { template } from "../foundry";
import { checkedDie, faceSuccesses, MAX_DICE } from "../games/pool/rules/dice";
import { SystemRoll } from "./system-roll";

/** P2: a roll whose total is its successes. It keeps its die in `options`, so it reads the same under later rulings. */
export class PoolRoll extends SystemRoll<{ die?: Partial<Die> }> {
  static override CHAT_TEMPLATE = template("chat/pool-roll");

  static of(count: number, settings?: Partial<Die>): PoolRoll {
    const die = checkedDie(settings);
    // Foundry has mishandled a term of no dice.
    const formula = wholeNumber(text("PNP.Term.Pool"), count, 0, MAX_DICE) ? `${count}d${die.sides}` : "0";
    return new PoolRoll(formula, {}, { die });
  }

  get die(): Die {
    return checkedDie({ sides: this.dice[0]?.faces, ...this.options.die });
  }

  get faces(): number[] {
    return this.dice.flatMap(({ results }) => results.filter(({ active }) => active).map(({ result }) => result));
  }

  get successes(): number {
    const { die } = this;
    return this.faces.reduce((sum, face) => sum + faceSuccesses(face, die), 0);
  }

  override get total(): number | undefined {
    return super.total === undefined ? undefined : this.successes;
  }

  protected override templateData(): object {
    const { die, faces, successes } = this;
    return { successes, sides: die.sides, dice: faces.map((face) => ({ face, successes: faceSuccesses(face, die) })) };
  }
}
