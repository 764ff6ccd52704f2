import { sumBy } from "es-toolkit";
import { type Part, sumOf, type WorldReader } from "../../../engine";
import { enteredBumps } from "../contests";
import { ownBumps, type PullPurpose } from "../pulls";
import { drawPile, standardDeck } from "../rules/deck";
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

const pileOf = ({ system }: CardCharacter) => drawPile(system.deck).pile;

/** A character's next pull, with the bumps behind it. */
export function nextPull(character: CardCharacter, purpose: PullPurpose, situation: Part[] = []) {
  const parts = [...situation, ...ownBumps(character, purpose)];
  return { pile: pileOf(character), column: purpose.column, bumps: sumOf(parts), parts };
}

export function attackPull({ attacker, blow, args }: AttackAttempt, situation: Part[] = []) {
  return nextPull(attacker, attackPurpose(blow, args.ticks), [...enteredBumps(args.bumps), ...situation]);
}

/** A defender with a choice sees the attack's card first, and is assumed to choose the likelier defense. */
function chanceAgainst(attack: FuturePull, defender: Defender): number {
  const fixed = fixedDefense(defender);
  if (fixed === "none") return hitChance(attack);
  const defenses = defensePulls(defender, pileOf(defender.target));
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
