// P5: the best of some ways to spend a round, and the number of actions that makes the most of it.
import { maxBy, range } from "es-toolkit";
import { sumOf } from "../../../engine";
import type { Decision } from "../../common/tactics/types";
import { MAX_ACTIONS } from "../schema/fight";
import { type Approach, attackSteps } from "./attacks";
import type { ReadyWeapon } from "./reach";
import { speedWorth } from "./speed";
import { because } from "./steps";
import { playsToWin, type Turn } from "./turn";

/** The most actions, and the most attacks among them, that a character takes in a round. */
export function limitsOf({ temperament, character, order }: Turn, weapons: ReadyWeapon[]) {
  if (temperament.skill === "none" || order?.action === "move") return { actions: 1, attacks: 1 };
  if (temperament.skill === "basic")
    return character.system.rank === "minor" ? { actions: 2, attacks: 1 } : { actions: 3, attacks: 2 };
  // With more actions than this, no attack has a die of its own left, even once they have recovered.
  const dice = Math.max(...weapons.map(({ pool }) => sumOf(pool.parts))) + 1;
  return { actions: Math.min(MAX_ACTIONS, Math.max(2, dice)), attacks: MAX_ACTIONS };
}

export type Limits = ReturnType<typeof limitsOf>;

function evaluate(turn: Turn, limits: Limits, approach: Approach, actions: number) {
  const left = actions - turn.landed;
  const before = approach.before.slice(0, left);
  const attacks = Math.min(limits.attacks, left - before.length);
  let [reached, value] = [1, 0];
  for (const each of before) {
    reached *= each.chance(actions);
    value += reached * each.worth;
  }
  if (attacks) {
    value += reached * (approach.after?.expected(actions, attacks) ?? 0);
    if (reached < 1) value += (1 - reached) * (approach.failing?.expected(actions, attacks) ?? 0);
    if (playsToWin(turn) && turn.inClash) value += speedWorth(turn, approach, actions);
  }
  return { approach, actions, before, attacks, value };
}

type Evaluated = ReturnType<typeof evaluate>;

/** One more action has to add this share of the value, so that nobody rolls for next to nothing. */
const WORTH_A_ROLL = 1.02;

function withBestCount(turn: Turn, limits: Limits, approach: Approach): Evaluated {
  let best = evaluate(turn, limits, approach, turn.declared ?? 1);
  const most = Math.min(limits.actions, approach.before.length + (approach.after ? limits.attacks : 0));
  for (const actions of turn.declared ? [] : range(2, Math.max(2, most + 1))) {
    const next = evaluate(turn, limits, approach, actions);
    if (next.value > best.value * WORTH_A_ROLL) best = next;
    else if (actions > Math.max(best.actions, approach.before.length) + 1) break;
  }
  return best;
}

/**
 * The steps of the best of some approaches, or undefined if none gains anything. With `regardless`, the best is taken
 * even then. P8: held actions have changed nothing yet, so the round is planned as it was before them, and they are
 * then left out.
 */
export function bestOf(turn: Turn, limits: Limits, approaches: Approach[], regardless = false): Decision | undefined {
  const best = maxBy(
    approaches.map((each) => withBestCount(turn, limits, each)),
    ({ value }) => value,
  );
  if (!best || !(best.value > 0 || regardless)) return undefined;
  const { approach, actions, before, attacks } = best;
  const sequence = approach.after?.sequence(actions, attacks, before.length) ?? [];
  const steps = [
    ...before.slice(turn.held).map((each) => each.step(actions)),
    ...attackSteps(turn, sequence.slice(Math.max(0, turn.held - before.length)), actions),
  ];
  return steps.length ? because(approach.why, steps) : undefined;
}
