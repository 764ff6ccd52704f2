import type { Card, Column, PulledCard } from "../engine";
import { template } from "../foundry";
import { bump } from "../games/cards/rules/ladder";
import { SystemRoll } from "./system-roll";

/** C1-C3: a pulled card. Its formula is its bumped result, so there is no die for a dice module to throw. */
export class PullRoll extends SystemRoll<Partial<PulledCard>> {
  static override CHAT_TEMPLATE = template("chat/pull-roll");

  static of({ card, column, bumps }: PulledCard): PullRoll {
    return new PullRoll(String(bump(card[column], bumps)), {}, { card, column, bumps });
  }

  get card(): Card | undefined {
    return this.options.card;
  }

  get column(): Column | undefined {
    return this.options.column;
  }

  protected override templateData(): object {
    return { card: this.card, column: this.column, result: this.total };
  }
}
