import { type Defense, type Frame, FRAME_COLUMNS } from "../rules/frames";
import { type FuturePull, hitChance, likelierDefense } from "../rules/odds";
import { named, type Text, text } from "../../../engine/text";
import { type Option, type Part, type Pull, sumOf } from "../../../engine/lines";
import type { Play } from "../../../engine/action-context";
import type { CardCharacter } from "../../../engine/world";
import type { Aim } from "./profile";
import { nextPile, ownBumps, pullCard } from "../pulls";
import { setConditions } from "../status";

/** One target of an attack, with the bumps that their defense gets from the situation. */
export interface Defender {
  target: CardCharacter;
  aim: Aim;
  frame: Frame;
  parts: Part[];
}

export type Stance = Defense | "none";

/** C21: what a frame calls the attack and the two defenses. */
export const termFor = (frame: Frame, use: "attack" | Defense): Text => text(`PNP.Cards.Term.${frame}.${use}`);

export function defensePull({ target, frame, parts }: Defender, use: Defense, pile: FuturePull["pile"]): FuturePull {
  const column = FRAME_COLUMNS[frame][use];
  return { pile, column, bumps: sumOf([...parts, ...ownBumps(target, { column, use })]) };
}

/** C12: what a defender does without being asked, if that does not depend on the attack's card. */
export function fixedStance({ target, aim }: Defender): Stance | undefined {
  if (!aim.aware || !target.system.deck.cards.length) return "none";
  const [only, other] = aim.defenses;
  return other ? aim.defenses.find((defense) => defense === target.system.standingDefense) : only;
}

const keyOf = ({ target }: Defender): string => `defense ${target.uuid}`;

/** C12: the defense against an attack of `result`, or undefined while the defender is being asked. */
export function chooseDefense(play: Play, defender: Defender, result: number): Stance | undefined {
  const { target, aim, frame } = defender;
  const key = keyOf(defender);
  const future = (use: Defense) => defensePull(defender, use, nextPile(play, target));
  const usual = play.once(`${key} standing`, () => {
    const fixed = fixedStance(defender);
    if (fixed || target.system.standingDefense === "ask") return fixed ?? null;
    return likelierDefense({ result }, { parry: future("parry"), dodge: future("dodge") });
  });
  const given = [...aim.defenses, "none" as const].find((stance) => stance === play.inputs.answers[key]);
  const settled = given ?? usual;
  if (settled) return settled;

  const options = aim.defenses.map((value): Option<Defense> => {
    const known = play.preferences.showOdds && nextPile(play, target).length > 0;
    return { value, label: termFor(frame, value), odds: known ? 1 - hitChance({ result }, future(value)) : undefined };
  });
  return play.ask(key, target.uuid, text("PNP.Cards.Attack.HowDefend", { who: named(target) }), options);
}

/** The defender's card, if they pull one. It stays the same card when the GM changes the defense. */
export function defend(play: Play, defender: Defender, stance: Stance): Pull | undefined {
  if (stance === "none") return undefined;
  const { target, aim, frame, parts } = defender;
  const key = keyOf(defender);
  if (aim.distracted) play.once(`${key} distracted`, () => setConditions(play, target, { distractedBy: "" }));
  const column = FRAME_COLUMNS[frame][stance];
  return pullCard(play, target, { key, label: termFor(frame, stance), column, use: stance, parts });
}

/** What the GM can change a settled defense to. */
export function stanceChoice(defender: Defender) {
  const options: Option<Stance>[] = [
    ...defender.aim.defenses.map((value) => ({ value, label: termFor(defender.frame, value) })),
    { value: "none", label: text("PNP.Cards.Attack.NoDefense") },
  ];
  return { key: keyOf(defender), label: text("PNP.Cards.Attack.Defense"), options };
}
