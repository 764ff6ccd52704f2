import { text } from "../../../engine";
import type { WITHDRAWALS } from "../character";
import type { Decision, Situation, Step } from "./types";

/** The share of its health that a side has lost when morale breaks. */
const BREAKS_AT = { quarter: 0.25, half: 0.5, most: 0.75 };

/** G4 */
export const withdrawStep = (actor: string, how: (typeof WITHDRAWALS)[number]): Step => ({
  kind: "fight.withdraw",
  args: { targets: [actor], how },
  label: text(`PNP.Tactic.Step.${how}`),
});

/** How a character leaves the fight, if their morale has broken. With no enemy up, there is nothing to fear. */
export function givingUp(situation: Situation, loss: () => number, canFlee: () => boolean): Decision | undefined {
  const { character, temperament, enemies } = situation;
  const morale = character.system.morale === "usual" ? temperament.morale : character.system.morale;
  if (morale === "never" || loss() < BREAKS_AT[morale] || !enemies.some((each) => situation.isUp(each)))
    return undefined;
  const reason = text(`PNP.Tactic.Why.Morale.${morale}`);
  if (temperament.givesUp === "fled" && !canFlee())
    return {
      steps: [withdrawStep(character.uuid, "surrendered")],
      reason: text("PNP.Tactic.Why.Cornered", { reason }),
    };
  return { steps: [withdrawStep(character.uuid, temperament.givesUp)], reason };
}
