import { identity, meanBy, memoize, once, sumBy } from "es-toolkit";
import type { Part, WorldReader } from "../../../engine";
import { enteredBumps } from "../contests";
import { nextPull } from "../pulls";
import { startingDeck } from "../rules/deck";
import { hitChance, likelierDefense, type Pull, spread } from "../rules/odds";
import { cardActorFields, type CardCharacter } from "../schema/actor";
import { type Defender, defenderOf, defensePulls, fixedDefense } from "./defense";
import { type Attack, type FinalComplication, stopsAtMiss, withComplications } from "./pricing";
import { type AttackAttempt, attackPurpose, bystanders, targetProfile } from "./profile";

/**
 * A foe as odds for players assume them to be: unharmed, with no items, the likelier defense, and the usual harm limit
 * and deck for their rank.
 */
export function asPlayersSee(character: CardCharacter): CardCharacter {
  const deck = { cards: startingDeck(character.system.rank), out: [] };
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

/** The target at `index`, as the attack would find them. */
export function defenderAt(world: WorldReader, attack: Attack, target: CardCharacter, index: number): Defender {
  return defenderOf(attack, target, targetProfile(world, attack, target), index);
}

/** Gives a character as whoever is shown the odds may know them. */
export type AsSeen = (character: CardCharacter) => CardCharacter;

/** The chance to hit the target at `index`, by the result on the attack's card. */
function hitChances(world: WorldReader, attack: Attack, target: CardCharacter, index: number) {
  const defender = defenderAt(world, attack, target, index);
  const { bumps } = attackPull(attack, defender.attackBumps);
  const pulls = once(() => defensePulls(defender));
  return (result: number) => hitChance({ result, bumps }, defenseAgainst({ result, bumps }, defender, pulls));
}

/**
 * The chance that the attack comes to the target at `index`, by the result on its card. A shot into a melee may go at
 * someone else, and those that stray thin the melee (C14). A sweep must first hit everyone before them (C20).
 */
export function chancesToReach(world: WorldReader, attack: Attack, index: number, asSeen: AsSeen = identity) {
  const crowds = attack.targets.map((target) => bystanders(world, attack, target, attack.args.targets));
  const stops = index > 0 && stopsAtMiss(world, attack);
  if (!stops && !crowds[index]?.length) return () => 1;
  const hitAt = attack.targets.map((_, at) =>
    memoize((who: CardCharacter) => hitChances(world, attack, asSeen(who), at)),
  );
  return memoize((result: number) => {
    const known = new Map<string, number>();
    const from = (at: number, struck: string[]): number => {
      const [target, crowd = []] = [attack.targets[at], crowds[at]?.filter(({ uuid }) => !struck.includes(uuid))];
      if (at === index || !target) return 1 / (1 + crowd.length);
      const past = (who: CardCharacter) => {
        const hit = stops ? (hitAt[at]?.(who)(result) ?? 0) : 1;
        return hit && hit * from(at + 1, who === target ? struck : [...struck, who.uuid]);
      };
      const key = [at, ...struck.toSorted()].join();
      const chance = known.get(key) ?? meanBy([target, ...crowd], past);
      known.set(key, chance);
      return chance;
    };
    return from(0, []);
  });
}

/** The exact chance to hit the target at `index`, from the cards left in the decks. `asSeen` is for those before them. */
export function attackChance(
  world: WorldReader,
  attempt: AttackAttempt,
  complications: FinalComplication[],
  target: CardCharacter,
  index: number,
  asSeen?: AsSeen,
) {
  const attack = withComplications(attempt, complications);
  const [reach, hit] = [chancesToReach(world, attack, index, asSeen), hitChances(world, attack, target, index)];
  const { pile, column } = attackPull(attempt);
  return sumBy(spread(pile, column), ({ result, count }) => count && count * reach(result) * hit(result)) / pile.length;
}
