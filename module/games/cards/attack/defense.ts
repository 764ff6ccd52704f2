import type { ActionContext, Part, Pull, QuestionOption, Text } from "../../../engine";
import { mention, sumOf, text } from "../../../engine";
import { nextPile, ownBumps, pullCard } from "../pulls";
import { type Defense, type Frame, FRAME_COLUMNS } from "../rules/frames";
import { type FuturePull, hitChance, likelierDefense } from "../rules/odds";
import type { CardCharacter } from "../schema/actor";
import { hasCards, setConditions } from "../status";
import type { TargetProfile } from "./profile";

/** One target of an attack, with the bumps that their defense gets from the situation. */
export interface Defender {
  target: CardCharacter;
  aim: TargetProfile;
  frame: Frame;
  parts: Part[];
}

export type DefenseChoice = Defense | "none";

/** C21: what a frame calls the attack and the two defenses. */
export const termFor = (frame: Frame, use: "attack" | Defense): Text => text(`PNP.Cards.Term.${frame}.${use}`);

export function defensePull({ target, frame, parts }: Defender, use: Defense, pile: FuturePull["pile"]): FuturePull {
  const column = FRAME_COLUMNS[frame][use];
  return { pile, column, bumps: sumOf([...parts, ...ownBumps(target, { column, use })]) };
}

/** C12: what a defender does without being asked, if that does not depend on the attack's card. */
export function fixedDefense({ target, aim }: Defender): DefenseChoice | undefined {
  if (!aim.aware || !hasCards(target)) return "none";
  const [only, other] = aim.defenses;
  return other ? aim.defenses.find((defense) => defense === target.system.standingDefense) : only;
}

const keyOf = ({ target }: Defender): string => `defense ${target.uuid}`;

/** C12: the defense against an attack of `result`, or undefined while the defender is being asked. */
export function chooseDefense(context: ActionContext, defender: Defender, result: number): DefenseChoice | undefined {
  const { target, aim, frame } = defender;
  const key = keyOf(defender);
  const future = (use: Defense) => defensePull(defender, use, nextPile(context, target));
  const usual = context.once(`${key} standing`, () => {
    const fixed = fixedDefense(defender);
    if (fixed || target.system.standingDefense === "ask") return fixed ?? null;
    return likelierDefense({ result }, { parry: future("parry"), dodge: future("dodge") });
  });
  const given = [...aim.defenses, "none" as const].find((choice) => choice === context.inputs.answers[key]);
  const settled = given ?? usual;
  if (settled) return settled;

  const options = aim.defenses.map((value): QuestionOption<Defense> => {
    const known = context.preferences.showOdds && nextPile(context, target).length > 0;
    return { value, label: termFor(frame, value), odds: known ? 1 - hitChance({ result }, future(value)) : undefined };
  });
  return context.ask(key, target.uuid, text("PNP.Cards.Attack.HowDefend", { who: mention(target) }), options);
}

/** The defender's card, if they pull one. It stays the same card when the GM changes the defense. */
export function defend(context: ActionContext, defender: Defender, choice: DefenseChoice): Pull | undefined {
  if (choice === "none") return undefined;
  const { target, aim, frame, parts } = defender;
  const key = keyOf(defender);
  if (aim.distracted) context.once(`${key} distracted`, () => setConditions(context, target, { distractedBy: "" }));
  const column = FRAME_COLUMNS[frame][choice];
  return pullCard(context, target, { key, label: termFor(frame, choice), column, use: choice, parts });
}

/** What the GM can change a settled defense to. */
export function defenseChoice(defender: Defender) {
  const options: QuestionOption<DefenseChoice>[] = [
    ...defender.aim.defenses.map((value) => ({ value, label: termFor(defender.frame, value) })),
    { value: "none", label: text("PNP.Cards.Attack.NoDefense") },
  ];
  return { key: keyOf(defender), label: text("PNP.Cards.Attack.Defense"), options };
}
