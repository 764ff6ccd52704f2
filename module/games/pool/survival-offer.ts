// P20-P23: who may make a survival roll. A card asks this to know whether to show its buttons, so it loads at start-up.
import * as v from "valibot";
import { mention, type Objection, objectUnless, ref, type WorldReader } from "../../engine";
import { dramaObjections } from "../common/drama";
import type { PoolCharacter } from "./schema/actor";
import { currentRound, openSurvivalRoll, SURVIVAL_WAYS, type SurvivalWay } from "./status";

export const SURVIVE = {
  kind: "pool.survive",
  args: v.object({ actor: ref, way: v.picklist(SURVIVAL_WAYS), passOut: v.optional(v.boolean()) }),
};

export const DECIDE_FATE = { kind: "pool.settle", args: v.object({ actor: ref, dies: v.boolean() }) };

/** In `mortal.tried`, it stands for all the time from the end of a scene until their next fight. */
export const AFTER_SCENE = "after the scene";

/** P20: whether the scene has ended while they were dying, which leaves their fate to the GM. */
export const isLeftToGM = (character: PoolCharacter, world: WorldReader): boolean =>
  character.system.mortal.tried === AFTER_SCENE && !currentRound(character, world);

export function hasTried(character: PoolCharacter, world: WorldReader): boolean {
  const { tried, lastChance } = character.system.mortal;
  return !lastChance && tried !== "" && tried === currentRound(character, world);
}

export function wayObjections(world: WorldReader, character: PoolCharacter, way: SurvivalWay): Objection[] {
  const who = { who: mention(character) };
  const open = openSurvivalRoll(character, world);
  return [
    ...objectUnless(open?.ways.includes(way), "PNP.Pool.Refused.MightOnly", who),
    ...objectUnless(open?.goal !== "live" || !isLeftToGM(character, world), "PNP.Pool.Scene.ForTheGM", who),
    ...(way === "drama"
      ? dramaObjections(character)
      : objectUnless(!hasTried(character, world), "PNP.Pool.Refused.Tried", who)),
  ];
}

/** The ways in which they could make a survival roll now. */
export const survivalWays = (world: WorldReader, character: PoolCharacter): SurvivalWay[] =>
  openSurvivalRoll(character, world)?.ways.filter((way) => !wayObjections(world, character, way).length) ?? [];
