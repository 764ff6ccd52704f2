// What a character does on their turn.
import { compact, maxBy } from "es-toolkit";
import { text } from "../../../engine";
import { orderedTarget, pickTarget } from "../../common/tactics/targets";
import type { Decision, Step } from "../../common/tactics/types";
import { previewComplications, withComplications } from "../attack/pricing";
import { attackProfile } from "../attack/profile";
import { turnsOf } from "../order";
import { hasCards, leavesFreely } from "../status";
import { attackStep } from "./attack-step";
import type { WeighedAttack } from "./attack-worth";
import { basicAttack } from "./basic-attack";
import { leaveMeleeStep, remediesOf, standUpStep } from "./hindrances";
import { argsFor } from "./plain-attack";
import { smartAttack } from "./smart-attack";
import type { CardSituation } from "./strength";

export const because = (why: string, ...steps: (Step | undefined)[]): Decision => ({
  steps: compact(steps),
  reason: text(`PNP.Cards.Tactic.Why.${why}`),
});

function plainDecision(situation: CardSituation): Decision {
  const { world, character, enemies } = situation;
  const ordered = orderedTarget(situation);
  const target = ordered ?? pickTarget(situation, enemies);
  if (!target) return because("NoEnemy");
  const args = argsFor(character);
  args.targets = [target.uuid];
  const profile = attackProfile(world, character, args);
  const attempt = { attacker: character, targets: [target], profile, args, byGM: true };
  const step = attackStep(situation, withComplications(attempt, previewComplications(world, attempt)));
  return because(ordered ? "Ordered" : "first", step);
}

/** There is no map, so all that a move can do is to get up or to leave a melee. */
function moveDecision(situation: CardSituation): Decision {
  const step = standUpStep(situation) ?? leaveMeleeStep(situation);
  return because(step ? "Ordered" : "NoMove", step);
}

function whyAttack(situation: CardSituation, { targets, args }: WeighedAttack): string {
  const { target, skill } = situation.temperament;
  if (orderedTarget(situation)) return "Ordered";
  if (skill !== "all") return target;
  if (targets.length > 1) return "Several";
  return args.complications.length ? "Complication" : "best";
}

/** The situation once the character has stood up, for showing the attack that follows. */
function standing(situation: CardSituation): CardSituation {
  const { character } = situation;
  const conditions = { ...character.system.conditions, knockedDown: false };
  return { ...situation, character: { ...character, system: { ...character.system, conditions } } };
}

function skilledDecision(before: CardSituation): Decision {
  const rise = standUpStep(before);
  const situation = rise ? standing(before) : before;
  const { world, character, temperament, order } = situation;
  const isSmart = temperament.skill === "all";
  const attack = isSmart ? smartAttack(situation) : basicAttack(situation);

  // `smart` gives up an attack only for something that is worth more. The others end any hindrance first.
  const worth = isSmart ? (attack?.worth ?? 0) : 0;
  const remedies = (order ? [] : remediesOf(situation)).filter((each) => each.worth > worth * (1 - each.keepsAction));
  const remedy = maxBy(remedies, (each) => each.worth);
  if (remedy) return because(remedy.why, rise, remedy.step);
  if (!attack) return because("NoEnemy", rise);

  const backsOff = !rise && temperament.stance === "keepsAway" && attack.profile.ranged;
  const leave = backsOff && leavesFreely(character, world) ? leaveMeleeStep(situation) : undefined;
  return because(whyAttack(situation, attack), rise, leave, attackStep(situation, attack));
}

export function decide(situation: CardSituation): Decision {
  const { world, fight, fighter, character, temperament, order } = situation;
  const turns = turnsOf(fight, world);
  const isPlain = temperament.skill === "none";
  if (!situation.isUp(character)) return because("Out");
  if (turns.active === fighter.id && turns.acted) return because("Acted", isPlain ? undefined : standUpStep(situation));
  if (!hasCards(character)) return because("NoCards");
  if (order?.action === "move") return moveDecision(situation);
  return isPlain ? plainDecision(situation) : skilledDecision(situation);
}
