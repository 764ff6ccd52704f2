import { mention, Refusal, text, type TextArg, type WorldReader } from "../../engine";
import { localizeForViewer } from "../../foundry/live/viewer";
import { effectChances } from "../../games/cards/attack/effect-odds";
import { type AsSeen, attackChance, attackPull } from "../../games/cards/attack/odds";
import { type FinalComplication, previewComplications, totalOf } from "../../games/cards/attack/pricing";
import { type AttackAttempt, bystanders, targetProfile } from "../../games/cards/attack/profile";
import { hitChance } from "../../games/cards/rules/odds";
import { withKnownDeck } from "./decks/known";
import { asUserSees, isGuessed } from "./form-parts";

/** For each target, the chance to hit, that of each complication, and the chance to hit with none picked. */
function oddsOf(world: WorldReader, attempt: AttackAttempt) {
  const { args, targets } = attempt;
  const picked = previewComplications(world, attempt);
  const unpicked = { ...attempt, args: { ...args, complications: [], offsets: [] } };
  const plain = args.complications.length ? previewComplications(world, unpicked) : undefined;
  const bar = (label: TextArg, chance: number) => ({ label: localizeForViewer(label, world), chance });
  const bars = (label: TextArg, chance: (all: FinalComplication[]) => number, effects: object[] = []) => [
    bar(label, chance(picked)),
    ...effects,
    ...(plain ? [bar(text("PNP.Cards.Form.Without"), chance(plain))] : []),
  ];
  if (!targets.length) {
    const odds = bars(text("PNP.Cards.Form.ToHit"), (complications) => {
      const bumps = totalOf(complications, "bumps");
      return hitChance(attackPull(attempt), typeof args.against === "number" ? { result: args.against, bumps } : null);
    });
    return { odds };
  }
  const attack = { ...attempt, targets: targets.map(withKnownDeck), complications: picked };
  const asSeen: AsSeen = (character) => asUserSees(character, world);
  const landings = targets.map((target, index) =>
    effectChances(world, attack, index, isGuessed(target, world), asSeen),
  );
  const effectBars = ({ effects, left }: NonNullable<(typeof landings)[number]>) => [
    ...effects.map(({ complication: { name }, chance }) => bar(text("PNP.Cards.Form.Lands", { name }), chance)),
    ...left.map(({ name, effects, chance }) =>
      bar(text("PNP.Cards.Form.LeavesOdds", { name, effects: effects.map((each) => each.name) }), chance),
    ),
  ];
  const odds = targets.flatMap((target, index) =>
    bars(
      text("PNP.Cards.Form.ToHitNamed", { who: mention(target) }),
      (complications) => attackChance(world, attempt, complications, asSeen(target), index, asSeen),
      landings[index] && effectBars(landings[index]),
    ),
  );
  return {
    odds,
    // A list this long may scroll, so the keyboard must be able to reach it.
    isLong: odds.length > 4,
    guessed: targets.some((target) => isGuessed(target, world)),
    mayFell: landings.some((each) => each?.mayFell),
    uncounted: landings.includes(undefined),
  };
}

/** What the foot of the attack dialog shows. */
export function attackPreview(world: WorldReader, attempt: AttackAttempt): object {
  const { targets, args } = attempt;
  const [only] = targets.length === 1 ? targets : [];
  const { parts, pile } = attackPull(attempt, only && targetProfile(world, attempt, only).attackBumps);
  if (!pile.length) throw new Refusal("PNP.Bad.EmptyDeck");
  return {
    ...(world.preferences.showOdds && oddsOf(world, attempt)),
    parts,
    left: pile.length,
    intoMelee: targets.some((target) => bystanders(world, attempt, target, args.targets).length),
  };
}
