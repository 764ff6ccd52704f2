import { type ActionContext, roundStamp, type Rulings, type WorldReader } from "../../engine";
import { hasWithdrawn } from "../common/withdrawal";
import { distance } from "./areas/distance";
import { endGrapple } from "./end-grapple";
import { totalPenalty } from "./rules/dice";
import type { PoolActor, PoolCharacter } from "./schema/actor";

/** P19: the number of the Mortal Wound, at which the count stops. */
export function woundLimit({ rank }: Pick<PoolActor, "rank">, rulings: Rulings): number {
  return rank === "major" ? rulings.pool.mortalWound : 1;
}

/** P19: the wounds that count. More can be stored, if the Mortal Wound was lowered or the character made minor. */
export const woundsOf = ({ system }: PoolCharacter, { rulings }: WorldReader): number =>
  Math.min(system.wounds.value, woundLimit(system, rulings));

/** P20-P23. Anyone short of the Mortal Wound is `well`, unless they died before it was raised. */
export function fateOf({ system }: PoolCharacter, { rulings }: WorldReader) {
  const { wounds, mortal } = system;
  if (!wounds.value) return "well";
  const diesOfAWound = system.rank === "minor" && rulings.pool.genre !== "cinematic";
  if (mortal.dead || (diesOfAWound && !mortal.stable)) return "dead";
  if (mortal.doomed) return "doomed";
  if (wounds.value < woundLimit(system, rulings)) return "well";
  return mortal.stable ? "stable" : "dying";
}

/** P19-P22, P26: whether they are incapacitated, and so can take no actions. */
export function isOut(character: PoolCharacter, world: WorldReader): boolean {
  const { rank, mortal } = character.system;
  const fate = fateOf(character, world);
  if (fate === "well") return false;
  if (fate === "dead" || fate === "doomed" || rank === "minor" || mortal.unconscious) return true;
  return { gritty: true, cinematic: !mortal.going, epic: false }[world.rulings.pool.genre];
}

/** P22: the Mortal Wound does not put an Epic major character out. */
export const fightsOnWhenMortal = ({ system }: PoolCharacter, { rulings }: WorldReader): boolean =>
  rulings.pool.genre === "epic" && system.rank === "major";

/** Whether they can take no part in a fight, because they are out or have left it (G4). */
export const isOutOfFight = (character: PoolCharacter, world: WorldReader): boolean =>
  hasWithdrawn(character) || isOut(character, world);

export const SURVIVAL_WAYS = ["might", "will", "drama"] as const;
export type SurvivalWay = (typeof SURVIVAL_WAYS)[number];

interface SurvivalRoll {
  goal: "live" | "keepGoing" | "stabilize" | "stayUp";
  ways: readonly SurvivalWay[];
  /** It cannot be put off. Failing it kills, unless its goal is to stay up (P26). */
  fatal: boolean;
}

/** P20-P22: the survival roll that is open to them. All but a last chance come once a round. */
export function openSurvivalRoll(character: PoolCharacter, world: WorldReader): SurvivalRoll | undefined {
  const { genre } = world.rulings.pool;
  const { going, spent, lastChance, unconscious } = character.system.mortal;
  const fate = fateOf(character, world);
  if (character.system.rank === "minor" || (fate !== "dying" && fate !== "stable")) return undefined;
  if (genre === "cinematic") {
    if (fate === "dying" && lastChance) return { goal: "stabilize", ways: ["might"], fatal: true };
    return going || spent || unconscious ? undefined : { goal: "keepGoing", ways: SURVIVAL_WAYS, fatal: false };
  }
  if (fate === "stable")
    return lastChance && genre === "epic" ? { goal: "stayUp", ways: SURVIVAL_WAYS, fatal: true } : undefined;
  if (genre === "gritty") return { goal: "live", ways: ["might"], fatal: true };
  return { goal: "stabilize", ways: SURVIVAL_WAYS, fatal: lastChance };
}

export const STABILIZED = { stable: true, unconscious: false, lastChance: false, doomed: false };
export const KILLED = { lastChance: false, doomed: false, dead: true };

export function changeMortal(context: ActionContext, character: PoolCharacter, mortal: Partial<PoolActor["mortal"]>) {
  context.change(character, { system: { mortal } });
}

export const isStunned = ({ system }: PoolCharacter): boolean => system.stun.cause !== "none";

export function endStun(context: ActionContext, character: PoolCharacter): void {
  context.change(character, { system: { stun: { cause: "none", disturbed: "" } } });
}

/** The stamp of the round that the character is in. It is blank outside a fight. */
export const currentRound = (character: PoolCharacter, world: WorldReader): string =>
  roundStamp(world.fightOf(character)?.fight);

/** P16: whoever is grappling them. One who is deleted, out or in another Area does not count, whatever is stored. */
export function grapplerOf(character: PoolCharacter, world: WorldReader): PoolCharacter | undefined {
  const grappler = world.find(character.system.heldBy, "pool");
  if (!grappler || isOutOfFight(grappler, world)) return undefined;
  const apart = distance(world, grappler, character);
  return apart.known && !apart.sameArea ? undefined : grappler;
}

export const isGrappled = (character: PoolCharacter, world: WorldReader) => Boolean(grapplerOf(character, world));

/** Those whose stored data names this character as their grappler. */
export function grappledBy(grappler: PoolCharacter, world: WorldReader): PoolCharacter[] {
  return world.charactersWith(grappler, "pool").filter(({ system }) => system.heldBy === grappler.uuid);
}

/** P16: frees everyone whom a character is grappling. */
export function endGrapples(context: ActionContext, grappler: PoolCharacter): void {
  for (const grappled of grappledBy(grappler, context)) endGrapple(context, grappled);
}

/** P5, P17, P19: the dice that any action of theirs loses, when they take this many in the round. */
export function actionPenalty(character: PoolCharacter, world: WorldReader, actions = 1): number {
  const wounds = woundsOf(character, world);
  return totalPenalty({ actions: Math.max(1, actions), wounds, stunned: isStunned(character) });
}
