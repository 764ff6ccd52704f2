import { difference, mean, once, sumBy } from "es-toolkit";
import type { Part, WorldReader } from "../../../engine";
import { enteredBumps } from "../contests";
import { nextPull } from "../pulls";
import { standardDeck } from "../rules/deck";
import { hitChance, likelierDefense, type Pull, spread } from "../rules/odds";
import { cardActorFields, type CardCharacter } from "../schema/actor";
import { type Defender, defenderOf, defensePulls, fixedDefense } from "./defense";
import type { Attack, FinalComplication } from "./pricing";
import { type AttackAttempt, attackPurpose, bystanders, targetProfile } from "./profile";

/**
 * A foe as odds for players assume them to be: unharmed, with the usual harm limit, no items, a standard deck and the
 * likelier defense.
 */
export function asPlayersSee(character: CardCharacter): CardCharacter {
  const deck = { cards: standardDeck(), out: [] };
  const harm = cardActorFields.harm.initial();
  return {
    ...character,
    items: [],
    activeEffects: [],
    system: { ...character.system, deck, harm, harmLimit: null, standingDefense: "likelier" },
  };
}

export function attackPull({ attacker, profile, args }: AttackAttempt, situation: Part[] = []) {
  return nextPull(attacker, attackPurpose(profile, args.ticks), [...enteredBumps(args.bumps), ...situation]);
}

/** The pull that meets an attack, if any. A defender with a choice is assumed to choose the likelier defense. */
export function defenseAgainst(attack: Pull, defender: Defender, pulls = () => defensePulls(defender)) {
  const fixed = fixedDefense(defender);
  if (fixed === "none") return undefined;
  const defenses = pulls();
  return defenses[fixed ?? likelierDefense(attack, defenses)];
}

/** C14: the chance that the shot at the target at `index` goes at them. Earlier shots that stray thin the melee. */
export function chanceToStayOn(world: WorldReader, attempt: AttackAttempt, index: number): number {
  const crowds = attempt.targets.map((target) =>
    bystanders(world, attempt, target, attempt.args.targets).map(({ uuid }) => uuid),
  );
  if (!crowds[index]?.length) return 1;
  const known = new Map<string, number>();
  const from = (at: number, struck: string[]): number => {
    const crowd = difference(crowds[at] ?? [], struck);
    if (at === index) return 1 / (1 + crowd.length);
    const key = [at, ...struck.toSorted()].join();
    const chance =
      known.get(key) ?? mean([struck, ...crowd.map((uuid) => [...struck, uuid])].map((each) => from(at + 1, each)));
    known.set(key, chance);
    return chance;
  };
  return from(0, []);
}

/** The target at `index`, as the attack would find them. */
export function defenderAt(world: WorldReader, attack: Attack, target: CardCharacter, index: number): Defender {
  return defenderOf(attack, target, targetProfile(world, attack, target), index);
}

/** The exact chance to hit the target at `index`, from the cards left in both decks. */
export function attackChance(
  world: WorldReader,
  attempt: AttackAttempt,
  complications: FinalComplication[],
  target: CardCharacter,
  index: number,
) {
  const defender = defenderAt(world, { ...attempt, complications }, target, index);
  const { pile, column, bumps } = attackPull(attempt, defender.attackBumps);
  const pulls = once(() => defensePulls(defender));
  const hits = sumBy(spread(pile, column), ({ result, count }) => {
    const pulled = { result, bumps };
    return count && count * hitChance(pulled, defenseAgainst(pulled, defender, pulls));
  });
  return (hits / pile.length) * chanceToStayOn(world, attempt, index);
}
