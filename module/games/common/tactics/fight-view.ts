import { sumBy } from "es-toolkit";
import type { Character, Fight, Order, WorldReader } from "../../../engine";
import type { GameDefinition } from "../game";
import { hasWithdrawn } from "../withdrawal";
import type { Temperament } from "./temperaments";
import type { Situation } from "./types";

/** A fight as some characters know it. All who know the same share one, so that each side is listed only once. */
export class FightView {
  readonly fight: Fight;
  readonly heroes: Character[] = [];
  readonly foes: Character[] = [];
  #losses: Map<readonly Character[], number> | undefined;

  constructor(
    private readonly game: GameDefinition,
    readonly world: WorldReader,
    fight: string,
  ) {
    this.fight = world.fight(fight);
    for (const { fighter, character } of world.members(this.fight)) {
      if (this.heroes.includes(character) || this.foes.includes(character)) continue;
      (fighter.friendly ? this.heroes : this.foes).push(character);
    }
  }

  readonly isUp = (character: Character): boolean =>
    !(hasWithdrawn(character) || this.game.isOut(character, this.world));

  #limitOf = ({ system }: Character): number => this.game.trackLimit(system, this.world.rulings);

  readonly healthOf = (character: Character): number =>
    this.isUp(character) ? Math.max(0, this.#limitOf(character) - this.game.track(character, this.world).value) : 0;

  /** The share of a side's health that is lost. */
  lossOf(side: readonly Character[]): number {
    const whole = () => sumBy(side, this.#limitOf);
    const loss = this.#losses?.get(side) ?? (whole() - sumBy(side, this.healthOf)) / whole();
    (this.#losses ??= new Map()).set(side, loss);
    return loss;
  }

  situationOf(actor: string, temperament: Temperament, order?: Order): Situation {
    const { world, fight, heroes, foes, healthOf, isUp } = this;
    const { fighter, character } = world.members(fight).find((each) => each.fighter.actor === actor) ?? {};
    if (!fighter || !character) throw new Error(`${actor} is not in this view of the fight.`);
    const [allies, enemies] = fighter.friendly ? [heroes, foes] : [foes, heroes];
    return { world, fight, fighter, character, allies, enemies, healthOf, isUp, temperament, order };
  }
}
