import { sumBy } from "es-toolkit";
import type { Part, WorldReader } from "../../../engine";
import { enteredBumps } from "../contests";
import { nextPull } from "../pulls";
import { standardDeck } from "../rules/deck";
import { type FuturePull, hitChance, likelierDefense, spread } from "../rules/odds";
import type { CardCharacter } from "../schema/actor";
import { type Defender, defenderOf, defensePulls, fixedDefense } from "./defense";
import type { FinalComplication } from "./pricing";
import { type AttackAttempt, attackPurpose, bystanders, targetProfile } from "./profile";

/** A foe as odds for players assume them to be: no items, a standard deck and the likelier defense. */
export function asPlayersSee(character: CardCharacter): CardCharacter {
  const deck = { cards: standardDeck(), out: [] };
  return { ...character, items: [], system: { ...character.system, deck, standingDefense: "likelier" } };
}

export function attackPull({ attacker, profile, args }: AttackAttempt, situation: Part[] = []) {
  return nextPull(attacker, attackPurpose(profile, args.ticks), [...enteredBumps(args.bumps), ...situation]);
}

/** A defender with a choice sees the attack's card first, and is assumed to choose the likelier defense. */
function chanceAgainst(attack: FuturePull, defender: Defender): number {
  const fixed = fixedDefense(defender);
  if (fixed === "none") return hitChance(attack);
  const defenses = defensePulls(defender);
  const hits = sumBy(spread(attack.pile, attack.column), ({ result, count }) => {
    const pulled = { result, bumps: attack.bumps };
    return count * hitChance(pulled, defenses[fixed ?? likelierDefense(pulled, defenses)]);
  });
  return hits / attack.pile.length;
}

/** The exact chance to hit the target at `index`, from the cards left in both decks. */
export function attackChance(
  world: WorldReader,
  attempt: AttackAttempt,
  complications: FinalComplication[],
  target: CardCharacter,
  index: number,
) {
  const defender = defenderOf({ ...attempt, complications }, target, targetProfile(world, attempt, target), index);
  const chance = chanceAgainst(attackPull(attempt, defender.attackBumps), defender);
  return chance / (1 + bystanders(world, attempt, target, attempt.args.targets).length);
}
