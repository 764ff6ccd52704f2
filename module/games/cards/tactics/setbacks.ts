// Estimates of how much each condition and effect weakens whoever has it.
import { sumBy } from "es-toolkit";
import { isSameEffect } from "../../common/effects";
import type { EffectData } from "../../common/effect-fields";
import { DISTRACTION_STEPS, type Effect } from "../rules/complications";
import { type Frame, FRAME_COLUMNS } from "../rules/frames";
import type { CardCharacter } from "../schema/actor";
import { wieldedWeapons } from "../status";
import type { FollowUps } from "./follow-ups";

/** `threat` and `harmTaken` multiply a rating's own, and `harm` is still to come, from allies or as rounds end. */
export interface Setback {
  threat: number;
  harmTaken: number;
  harm: number;
}

export const NO_SETBACK: Setback = { threat: 1, harmTaken: 1, harm: 0 };

/** With standard decks, this is about what one bump does to the harm of an attack, and to that which a defense lets by. */
export const ATTACK_BUMP = 1.4;
const DEFENSE_BUMP = 1.25;

/** About what one point more of a weapon, or one less of armor, does to the harm of a hit. */
const HARM_POINT = 1.25;

/** An effect is not expected to count for more rounds than this. */
const ROUNDS_AHEAD = 2;

/** What a complication's effect does to a target. One that soon ends is worth only the attacks that it sets up. */
export function setbackFrom(effect: Effect, target: CardCharacter, frame: Frame, followUps: () => FollowUps): Setback {
  const { disabled, pinned, knockedDown, distractedBy } = target.system.conditions;
  const isHelpless = pinned || knockedDown || target.system.heldBy !== "";
  if (effect === "disabled" && !disabled) return { threat: 1 / ATTACK_BUMP, harmTaken: DEFENSE_BUMP, harm: 0 };
  if (effect === "disarmed" && wieldedWeapons(target, frame).length === 1)
    return { threat: 0.7, harmTaken: 1, harm: 0 };
  if (effect === "pinned" && !isHelpless) return { threat: 1, harmTaken: 1.25, harm: 0 };
  if ((effect === "knockedDown" || effect === "thrown") && !isHelpless)
    return { threat: 1, harmTaken: 1, harm: (ATTACK_BUMP - 1) * followUps().beforeTurn };
  if (effect === "distracted" && !distractedBy)
    return { threat: 1, harmTaken: 1, harm: (DEFENSE_BUMP - 1) * DISTRACTION_STEPS * followUps().next };
  return NO_SETBACK;
}

/** G2: the same effect never counts twice. */
export function setbackFromEffect(effect: EffectData, target: CardCharacter, frame: Frame): Setback {
  if (target.system.effects.some((each) => isSameEffect(each, effect))) return NO_SETBACK;
  const rounds = effect.until === "rounds" ? Math.min(ROUNDS_AHEAD, effect.rounds + 1) : ROUNDS_AHEAD;
  const on = (...targets: string[]) =>
    (sumBy(effect.modifiers, ({ target, value }) => (targets.includes(target) ? value : 0)) * rounds) / ROUNDS_AHEAD;
  const { attack, parry, dodge } = FRAME_COLUMNS[frame];
  // A defender turns to whichever defense is better, so one of them alone counts for half.
  const defense = (on("parry", parry) + on("dodge", dodge)) / 2;
  return {
    threat: ATTACK_BUMP ** on("attack", "actions", attack) * HARM_POINT ** on("harm"),
    harmTaken: DEFENSE_BUMP ** -defense * HARM_POINT ** -on("armor"),
    harm: effect.harm * rounds,
  };
}

/** One setback, and another that has only some chance of happening. */
export function together(one: Setback, other: Setback, chance: number): Setback {
  if (other === NO_SETBACK) return one;
  return {
    threat: one.threat * (1 + chance * (other.threat - 1)),
    harmTaken: one.harmTaken * (1 + chance * (other.harmTaken - 1)),
    harm: one.harm + chance * other.harm,
  };
}
