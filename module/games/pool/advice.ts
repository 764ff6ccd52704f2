// P5: what each number of actions is expected to achieve in a round, from only what the viewer may know.
import { range, sortBy } from "es-toolkit";
import { sumOf, type Text, text, type WorldReader } from "../../engine";
import { isHero } from "../common/sides";
import { targetNumbers } from "./actions/attack";
import type { Attempt } from "./dice-pool";
import type { Opposition, RollAction, RollArgs } from "./roll-action";
import { runningFightOf } from "./round-actions";
import { expectedGain, expectedInTurn, repeatedAttack, ScoredTarget, shareOut } from "./round-odds";
import { MAX_DICE, MAX_DIFFICULTY } from "./rules/dice";
import { opposedChance, successChance } from "./rules/odds";
import type { PoolCharacter } from "./schema/actor";
import { fightsOnWhenMortal, isOutOfFight } from "./status";
import { damageDice, isAreaWeapon, weaponOf } from "./weapons";

/** What stands in for a rating that the viewer may not know. A character's rank shows in their wound track. */
const ASSUMED = { minor: 2, major: 3 };

export interface Advice {
  measure: "putOut" | "wounds" | "hits" | "successes";
  /** What `actions` such rolls of `dice` dice are expected to achieve. */
  expected(dice: number, actions: number): number;
  /** Whole sentences that say what the figures take for granted. */
  assumptions: Text[];
}

interface Roll {
  world: WorldReader;
  action: RollAction;
  character: PoolCharacter;
  args: RollArgs;
  attempt: Attempt;
  opposition: Opposition;
  /** P8: it is held in a clash, so the next is rolled before its result is known. */
  held: boolean;
  mayKnow: (uuid: string) => boolean;
}

function knownDifficulty({ world, mayKnow }: Roll, { difficulty }: Opposition) {
  const owner = difficulty?.secret && !mayKnow(difficulty.secret) ? world.find(difficulty.secret, "pool") : undefined;
  const value = owner ? ASSUMED[owner.system.rank] : sumOf(difficulty?.parts ?? []);
  return { value: Math.min(Math.max(1, value), MAX_DIFFICULTY), isAssumed: Boolean(owner) };
}

/** The other enemies who are up and in reach. Nobody who is hidden counts, even for a GM. */
function othersInReach({ world, action, character, args }: Roll, target: PoolCharacter) {
  if (!runningFightOf(world, character) || isAreaWeapon(weaponOf(character, args.weapon))) return [];
  return world.targetsOf(character, "pool", false).flatMap((other) => {
    const isEnemy = isHero(other.uuid, world) !== isHero(character.uuid, world);
    if (other === target || !isEnemy || isOutOfFight(other, world) || world.fightOf(other)?.fighter.hidden) return [];
    const opposition = action.opposition(world, character, { ...args, targets: [other.uuid] });
    return opposition.objections?.length ? [] : { targets: [other], opposition };
  });
}

/** Those of an attack's targets whom it is meant to harm. Beside enemies, an ally is only caught in it. */
function intendedTargets({ world, character, opposition, mayKnow }: Roll): PoolCharacter[] {
  const upright = (opposition.damage?.targets ?? []).filter(
    (each) => !isOutOfFight(each, world) && (!each.hidden || mayKnow(each.uuid)),
  );
  const enemies = upright.filter(({ uuid }) => isHero(uuid, world) !== isHero(character.uuid, world));
  return enemies.length ? enemies : upright;
}

function attackAdvice(roll: Roll, target: PoolCharacter, targets: PoolCharacter[]): Advice {
  const { world, opposition, held, mayKnow } = roll;
  const measure = targets.every(({ system }) => system.rank === "minor") ? "putOut" : "wounds";
  const damage = Math.min(MAX_DICE, damageDice(opposition.damage?.parts ?? []));
  const others = othersInReach(roll, target);

  const scored = (aim: (typeof others)[number], dice: number) => ({
    targets: aim.targets.map((each) => {
      const { toughness, stunned, woundsLeft } = targetNumbers(world, each);
      const difficulty = knownDifficulty(roll, aim.opposition).value;
      const known = mayKnow(each.uuid) ? toughness : ASSUMED[each.system.rank];
      const numbers = { dice, difficulty, damageDice: damage, toughness: known, stunned, woundsLeft };
      const gainOf = (wounds: number) =>
        measure === "wounds" ? wounds : Number(wounds === woundsLeft && !fightsOnWhenMortal(each, world));
      return new ScoredTarget(repeatedAttack(numbers, world.rulings.pool), [0, ...range(woundsLeft + 1).map(gainOf)]);
    }),
  });
  function expected(dice: number, actions: number): number {
    const first = scored({ targets, opposition }, dice);
    const rest = others.map((aim) => scored(aim, dice));
    const all = [first, ...sortBy(rest, [(each) => -expectedGain(each, 1)])];
    return held ? shareOut(all, actions, { first }).expected : expectedInTurn(all, actions);
  }

  const isAnySecret = [...targets, ...others.flatMap((aim) => aim.targets)].some(({ uuid }) => !mayKnow(uuid));
  const assumptions = [
    ...(others.length ? [text(held ? "PNP.Pool.Advice.Spreads" : "PNP.Pool.Advice.MovesOn")] : []),
    ...(isAnySecret ? [text("PNP.Pool.Advice.AssumedRatings", ASSUMED)] : []),
  ];
  return { measure, expected, assumptions };
}

/** Undefined for a roll that has nothing to meet, such as a Seize. */
export function adviceFor(roll: Roll): Advice | undefined {
  const { world, attempt, opposition, mayKnow } = roll;
  const { difficulty, opposed, damage } = opposition;
  const die = world.rulings.pool;
  const targets = intendedTargets(roll);
  if (targets[0]) return attackAdvice(roll, targets[0], targets);
  if (opposed) {
    const isKnown = mayKnow(opposed.secret);
    const against = isKnown ? opposed.dice : Math.min(MAX_DICE, sumOf(attempt.trait.parts));
    return {
      measure: "successes",
      expected: (dice, actions) => actions * opposedChance({ dice, against }, die),
      assumptions: isKnown ? [] : [text("PNP.Pool.Advice.AssumedDice", { dice: against })],
    };
  }
  if (!difficulty) return undefined;
  const { value, isAssumed } = knownDifficulty(roll, opposition);
  return {
    measure: damage ? "hits" : "successes",
    expected: (dice, actions) => actions * successChance({ dice, difficulty: value }, die),
    assumptions: isAssumed ? [text("PNP.Pool.Advice.AssumedDifficulty", { difficulty: value })] : [],
  };
}
