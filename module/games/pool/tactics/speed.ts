// P8-P10: what it is worth to land first in a clash.
import { clamp } from "es-toolkit";
import { seize } from "../actions/clash";
import { diceAmong, poolFor, rollObjections } from "../dice-pool";
import { OddsCache, packed } from "../odds-cache";
import { expectedGain } from "../round-odds";
import { MAX_DICE } from "../rules/dice";
import { opposedChance } from "../rules/odds";
import type { Approach, Attacks } from "./attacks";
import { stepLabel } from "./steps";
import type { Turn } from "./turn";
import { combatNumbersOf, WORTH } from "./worth";

const chances = new OddsCache<number>();

/** What a first attack gains by hindering its target before their own attack lands. */
export function speedWorth({ world, landed }: Turn, { before, after, seizes }: Approach, actions: number): number {
  const isFirst = !landed && before.length === (seizes ? 1 : 0);
  const first = isFirst ? after?.first(actions) : undefined;
  const [enemy] = first?.enemies ?? [];
  if (!first || !enemy?.isUp) return 0;
  const die = world.rulings.pool;
  const dice = Math.min(MAX_DICE, first.dice + (seizes?.(actions) ?? 0));
  const against = clamp(combatNumbersOf(world, enemy.character).bestAttack.dice, 0, MAX_DICE);
  const isFaster = chances.get(die, packed(dice, against), () => opposedChance({ dice, against }, die));
  return WORTH.speed * isFaster * expectedGain(first, 1);
}

/** P9: a Seize is weighed only in a clash. In a free round the attacks land at once, so it could gain nothing. */
export function seizing(turn: Turn, after: Attacks): Approach[] {
  const { world, character } = turn;
  if (!turn.inClash || !after.canReach) return [];
  const actor = character.uuid;
  const attempt = seize.attempt(world, character, { actor });
  if (rollObjections(world, character, attempt).length) return [];
  const pool = poolFor(world, character, attempt, 1);
  const step = (actions: number) => ({ kind: seize.kind, args: { actor, actions }, label: stepLabel("Seize") });
  const seizes = (actions: number) => diceAmong(pool, actions);
  return [{ why: "Seizes", before: [{ step, chance: () => 1, worth: 0 }], after, seizes }];
}
