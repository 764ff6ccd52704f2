import type { ActionContext, Card, Pull, QuestionOption } from "../../../engine";
import { inputAt, mention, text } from "../../../engine";
import { nextPile } from "../draws";
import { gmChoice, nextPull, pullCard } from "../pulls";
import { sweepBumps } from "../rules/complications";
import { drawPile } from "../rules/deck";
import { type Defense, type Frame, FRAME_COLUMNS } from "../rules/frames";
import { hitChance, likelierDefense } from "../rules/odds";
import type { CardCharacter } from "../schema/actor";
import { hasCards, setConditions } from "../status";
import { termFor } from "./frame";
import type { Attack, FinalComplication } from "./pricing";
import type { TargetProfile } from "./profile";

export interface Defender extends TargetProfile {
  target: CardCharacter;
  frame: Frame;
}

/** C18, C20: the bumps that a complication gives to the defense of the target at `index`. */
export const bumpsFrom = (
  { grade, mix }: FinalComplication,
  { targets }: Pick<Attack, "targets">,
  index: number,
): number => (grade.effect === "sweep" ? sweepBumps(mix.bumps, index, targets.length) : mix.bumps);

/** The target at `index`, with the bumps from complications added to their defense. */
export function defenderOf(attack: Attack, target: CardCharacter, circumstances: TargetProfile, index: number) {
  const bumps = attack.complications.map((each) => ({ label: each.name, value: bumpsFrom(each, attack, index) }));
  const defenseBumps = [...circumstances.defenseBumps, ...bumps.filter(({ value }) => value)];
  const { aware, defenses, attackBumps, distracted, armor } = circumstances;
  return { target, frame: attack.profile.frame, aware, defenses, attackBumps, defenseBumps, distracted, armor };
}

export type DefenseChoice = Defense | "none";

/** The pulls that a defender could make. During an exchange, `pile` leaves out the cards in play. */
export function defensePulls(
  { target, frame, defenseBumps }: Pick<Defender, "target" | "frame" | "defenseBumps">,
  pile?: Card[],
) {
  pile ??= drawPile(target.system.deck).pile;
  const pull = (use: Defense) =>
    nextPull(target, { column: FRAME_COLUMNS[frame][use], use, frame }, defenseBumps, pile);
  return { parry: pull("parry"), dodge: pull("dodge") };
}

/** C12: what a defender does without being asked, if that does not depend on the attack's card. */
export function fixedDefense({
  target,
  aware,
  defenses,
}: Pick<Defender, "target" | "aware" | "defenses">): DefenseChoice | undefined {
  if (!aware || !hasCards(target)) return "none";
  const [only, other] = defenses;
  return other ? defenses.find((defense) => defense === target.system.standingDefense) : only;
}

/** The key of a target's defense, as a question and as a pull. */
export const defenseKey = ({ target }: Pick<Defender, "target">): string => `defense ${target.uuid}`;

/** C12: the defense against an attack of `result`, or undefined while the defender is being asked. */
export function chooseDefense(context: ActionContext, defender: Defender, result: number): DefenseChoice | undefined {
  const { target, defenses, frame } = defender;
  const key = defenseKey(defender);
  const pulls = () => defensePulls(defender, nextPile(context, target));
  const usual = context.once(`${key} standing`, () => {
    const fixed = fixedDefense(defender);
    if (fixed || target.system.standingDefense === "ask") return fixed ?? null;
    return context.record(`${key} likelier`, () => likelierDefense({ result }, pulls()));
  });
  const options = () =>
    defenses.map((value): QuestionOption<Defense> => {
      const known = context.preferences.showOdds && nextPile(context, target).length > 0;
      return {
        value,
        label: termFor(frame, value),
        odds: known ? 1 - hitChance({ result }, pulls()[value]) : undefined,
      };
    });
  const question = text("PNP.Cards.Attack.HowDefend", { who: mention(target) });
  const answered = defenses.find((defense) => defense === inputAt(context.inputs.answers, key));
  const chosen = usual ?? answered ?? context.ask(key, target.uuid, question, options());
  return (
    chosen &&
    ([...defenses, "none" as const].find((choice) => choice === inputAt(context.inputs.choices, key)) ?? chosen)
  );
}

/** The defender's card, if they pull one. It stays the same card when the GM changes the defense. */
export function defend(context: ActionContext, defender: Defender, choice: DefenseChoice): Pull | undefined {
  if (choice === "none") return undefined;
  const { target, frame, distracted, defenseBumps: parts } = defender;
  const key = defenseKey(defender);
  if (distracted) context.once(`${key} distracted`, () => setConditions(context, target, { distractedBy: "" }));
  const column = FRAME_COLUMNS[frame][choice];
  return pullCard(context, target, { key, label: termFor(frame, choice), column, use: choice, frame, parts });
}

/** Lets the GM change the defense that was chosen. */
export function showDefenseChoice(context: ActionContext, defender: Defender, choice: DefenseChoice): void {
  const options: QuestionOption<DefenseChoice>[] = [
    ...defender.defenses.map((value) => ({ value, label: termFor(defender.frame, value) })),
    { value: "none", label: text("PNP.Cards.Attack.NoDefense") },
  ];
  gmChoice(context, defenseKey(defender), text("PNP.Cards.Attack.Defense"), choice, options);
}
