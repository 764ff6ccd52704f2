// P5, P14: what several attacks in one round are expected to achieve. The roll dialog and the tactics both use it.
import { maxBy, sumBy } from "es-toolkit";
import type { Die } from "../../engine";
import { OddsCache, packed } from "./odds-cache";
import { type AttackOdds, attackChances, attackOdds, type PoolAttack } from "./rules/odds";

export interface AttackNumbers extends Required<PoolAttack> {
  /** The wounds that drop the target. It is at least 1. */
  woundsLeft: number;
}

/**
 * The odds of one attack, made again and again on one target. The target ends in one of several states: the first is
 * "not Stunned", and the rest are "Stunned" with 0, 1, 2... new wounds. In the last state they have dropped.
 */
export class RepeatedAttack {
  /** The chances that the first attack at least hits, Stuns, wounds and drops the target. */
  readonly first: ReturnType<typeof attackChances>;
  readonly #onFresh: AttackOdds;
  readonly #onStunned: AttackOdds;
  readonly #states: number[][];

  constructor({ woundsLeft, ...attack }: AttackNumbers, die: Die) {
    this.#onStunned = attackOdds({ ...attack, stunned: true }, die);
    this.#onFresh = attack.stunned ? this.#onStunned : attackOdds(attack, die);
    this.first = attackChances(this.#onFresh, woundsLeft);
    this.#states = [Array.from({ length: woundsLeft + 2 }, (_, state) => Number(state === Number(attack.stunned)))];
  }

  /** The chance of each state after this many attacks. */
  after(attacks: number): readonly number[] {
    return (this.#states[attacks] ??= this.#next(this.after(attacks - 1)));
  }

  #next(before: readonly number[]): number[] {
    const after = before.map(() => 0);
    const add = (state: number, chance: number) => {
      const capped = Math.min(state, after.length - 1);
      after[capped] = (after[capped] ?? 0) + chance;
    };
    for (const [state, chance] of before.entries()) {
      const { miss, noEffect, byWounds } = state ? this.#onStunned : this.#onFresh;
      add(state, chance * (miss + noEffect));
      for (const [wounds, odds] of byWounds.entries()) add(Math.max(1, state) + wounds, chance * odds);
    }
    return after;
  }
}

const known = new OddsCache<RepeatedAttack>();

export function repeatedAttack(numbers: AttackNumbers, die: Die): RepeatedAttack {
  const { dice, difficulty, damageDice, toughness, stunned, woundsLeft } = numbers;
  const key = packed(dice, difficulty, damageDice, toughness, 2 * woundsLeft + Number(stunned));
  return known.get(die, key, () => new RepeatedAttack(numbers, die));
}

/** One target of an attack, with what is gained by leaving them in each state. */
export class ScoredTarget {
  readonly #gained: number[] = [];
  readonly #dropped: number[] = [];

  /** @param onHit What is gained by hitting them at all. */
  constructor(
    readonly odds: RepeatedAttack,
    readonly gains: readonly number[],
    readonly onHit = 0,
  ) {}

  /** The expected gain from this many attacks. */
  gainFrom(times: number): number {
    return this.#gained[times] ?? this.#workOut(times).#gained[times] ?? 0;
  }

  dropsWithin(times: number): number {
    return this.#dropped[times] ?? this.#workOut(times).#dropped[times] ?? 0;
  }

  #workOut(most: number): this {
    const { odds, gains, onHit } = this;
    for (let times = this.#gained.length; times <= most; times++) {
      const chances = odds.after(times);
      const gain = sumBy(chances, (chance, state) => chance * (gains[state] ?? 0));
      this.#gained.push(gain + onHit * (1 - (1 - odds.first.hit) ** times));
      this.#dropped.push(chances.at(-1) ?? 0);
    }
    return this;
  }
}

/** An attack on one target, or an area attack on several. */
export interface ScoredAttack {
  targets: readonly ScoredTarget[];
}

/** The expected gain from making one attack this many times. */
export function expectedGain({ targets }: ScoredAttack, times: number): number {
  let total = 0;
  for (const target of targets) total += target.gainFrom(times);
  return total;
}

/** The chance that an attack has nobody left to hit after this many times. An area attack is taken to keep its aim. */
export const endsWithin = ({ targets }: ScoredAttack, times: number): number =>
  targets.length === 1 ? (targets[0]?.dropsWithin(times) ?? 0) : 0;

/** The expected gain from a round's attacks, if each of `attacks` is repeated until its target drops. */
export function expectedInTurn(attacks: readonly ScoredAttack[], count: number): number {
  let total = 0;
  // The chance of coming to this target with each number of attacks left.
  const arriving = new Array<number>(count + 1).fill(0);
  arriving[count] = 1;
  for (const attack of attacks) {
    for (let left = 1; left <= count; left++) {
      const chance = arriving[left];
      if (!chance) continue;
      // From here on, the entries up to this one are for the next target.
      arriving[left] = 0;
      total += chance * expectedGain(attack, left);
      for (let spent = 1; spent < left; spent++) {
        const endsNow = endsWithin(attack, spent) - endsWithin(attack, spent - 1);
        arriving[left - spent] = (arriving[left - spent] ?? 0) + chance * endsNow;
      }
    }
  }
  return total;
}

/**
 * P8: shares out attacks whose results are not known until all are rolled. Each goes where it adds most. `earlier`
 * attacks are shared out before them, and are left out of the result. `first` is one that is already chosen.
 */
export function shareOut<A extends ScoredAttack>(
  attacks: readonly A[],
  count: number,
  { earlier = 0, first }: { earlier?: number; first?: A },
) {
  const shares = attacks.map((attack) => ({ attack, times: 0, adds: expectedGain(attack, 1) }));
  const picked: { attack: A; adds: number }[] = [];
  for (let index = 0; index < earlier + count; index++) {
    const chosen = index ? undefined : shares.find(({ attack }) => attack === first);
    const best = chosen ?? maxBy(shares, ({ adds }) => adds);
    if (!best) break;
    if (index >= earlier) picked.push({ attack: best.attack, adds: best.adds });
    best.times += 1;
    best.adds = expectedGain(best.attack, best.times + 1) - expectedGain(best.attack, best.times);
  }
  return { picked: picked.map(({ attack }) => attack), expected: sumBy(picked, ({ adds }) => adds) };
}
