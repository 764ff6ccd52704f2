import { type Part, sumOf, type WorldReader } from "../../../engine";
import { statedBumps } from "../contests";
import { ownBumps, type Purpose } from "../pulls";
import { drawPile, standardDeck } from "../rules/deck";
import { FRAME_COLUMNS } from "../rules/frames";
import { type FuturePull, hitChance, spread } from "../rules/odds";
import type { CardCharacter } from "../schema/actor";
import { type Defender, defensePull, fixedDefense } from "./defense";
import { type AttackAttempt, type Costed, defenderBumps } from "./pricing";
import { bystanders, targetProfile } from "./profile";

/** A foe as a player may think of them: what anyone can see, a standard deck, and a sensible defense. */
export function asPlayersSee(character: CardCharacter): CardCharacter {
  const deck = { cards: standardDeck(), out: [] };
  return { ...character, items: [], system: { ...character.system, deck, standingDefense: "likelier" } };
}

export const pileOf = ({ system }: CardCharacter) => drawPile(system.deck).pile;

/** A character's next pull, with the bumps behind it. */
export function nextPull(character: CardCharacter, purpose: Purpose, situation: Part[] = []) {
  const parts = [...situation, ...ownBumps(character, purpose)];
  return { pile: pileOf(character), column: purpose.column, bumps: sumOf(parts), parts };
}

export function attackPull({ attacker, blow, args }: AttackAttempt, situation: Part[] = []) {
  const column = FRAME_COLUMNS[blow.frame].attack;
  const purpose = { column, use: "attack", ticks: args.ticks, weapon: blow.weapon } as const;
  return nextPull(attacker, purpose, [...statedBumps(args.bumps), ...situation]);
}

/** A defender with a choice sees the attack's card first, and is taken to choose well. */
function chanceAgainst(attack: FuturePull, defender: Defender): number {
  const fixed = fixedDefense(defender);
  if (fixed === "none") return hitChance(attack);
  const pile = pileOf(defender.target);
  const defenses = (fixed ? [fixed] : defender.aim.defenses).map((use) => defensePull(defender, use, pile));
  const hits = spread(attack.pile, attack.column).map(({ result, count }) => {
    return count * Math.min(...defenses.map((defense) => hitChance({ result, bumps: attack.bumps }, defense)));
  });
  return hits.reduce((sum, each) => sum + each, 0) / attack.pile.length;
}

/** The exact chance to hit the target at `index`, from the cards left in both decks. */
export function attackChance(
  world: WorldReader,
  attempt: AttackAttempt,
  costed: Costed[],
  target: CardCharacter,
  index: number,
) {
  const { attacker, blow, args, targets } = attempt;
  const aim = targetProfile(world, blow, args, target);
  const parts = [...aim.defenseBumps, ...defenderBumps(costed, index, targets.length)];
  const chance = chanceAgainst(attackPull(attempt, aim.attackBumps), { target, aim, frame: blow.frame, parts });
  return chance / (1 + bystanders(world, blow, attacker, target, args.targets).length);
}
