import type { Conditions } from "./schema/actor";
import type { Possession } from "../items";
import { type Frame, FRAMES } from "./rules/frames";
import type { Play } from "../../engine/action-context";
import { itemsOf, type Stage } from "../../engine/world-reader";
import type { CardCharacter } from "../../engine/world";

/** In `heldBy`, a hold that was set by hand and names nobody. */
export const SOMETHING = "something";

export function setConditions(play: Play, character: CardCharacter, conditions: Partial<Conditions>): void {
  play.change(character, { system: { conditions } });
}

/** C15 */
export function harmLimit({ system }: CardCharacter, { rulings }: Stage): number {
  return system.rank === "named" ? rulings.cards.harmLimit : 1;
}

export function isOut(character: CardCharacter, stage: Stage): boolean {
  const { conditions, harm } = character.system;
  const limit = harmLimit(character, stage);
  return conditions.out || conditions.knockedOut || FRAMES.some((frame) => harm[frame].value >= limit);
}

/** C21: the frame of a character's encounter, if they are in one. */
export function frameOf(character: CardCharacter, stage: Stage): Frame | undefined {
  return stage.placeOf(character)?.fight.system.cards.frame;
}

/** The weapons that are equipped and not dropped, in one frame or in all. */
export function weaponsInHand(character: CardCharacter, frame?: Frame): Possession<"weapon">[] {
  const { dropped } = character.system.conditions;
  return itemsOf(character, "weapon").filter(
    ({ id, system }) => system.equipped && !dropped.includes(id) && (!frame || system.frame === frame),
  );
}

export function droppedWeapons(character: CardCharacter): Possession<"weapon">[] {
  return itemsOf(character, "weapon").filter(({ id }) => character.system.conditions.dropped.includes(id));
}

export function armorWorn(character: CardCharacter, frame: Frame): Possession<"armor">[] {
  return itemsOf(character, "armor").filter(({ system }) => system.equipped && system.frame === frame);
}

export function hasAbility(character: CardCharacter, ability: "parriesRanged" | "precise"): boolean {
  return itemsOf(character, "ability").some(({ system }) => system[ability]);
}

function othersAround(character: CardCharacter, stage: Stage): CardCharacter[] {
  return [...new Set(stage.around(character, "cards"))].filter(({ uuid }) => uuid !== character.uuid);
}

/** C16: a hold ends when the holder is gone or out. */
export function holderOf(character: CardCharacter, stage: Stage): CardCharacter | undefined {
  const holder = character.system.heldBy === SOMETHING ? undefined : stage.find(character.system.heldBy, "cards");
  return holder && !isOut(holder, stage) ? holder : undefined;
}

export function isHeld(character: CardCharacter, stage: Stage): boolean {
  return character.system.heldBy === SOMETHING || holderOf(character, stage) !== undefined;
}

export function captivesOf(holder: CardCharacter, stage: Stage): CardCharacter[] {
  return othersAround(holder, stage).filter(({ system }) => system.heldBy === holder.uuid);
}

export const engages = (attacker: CardCharacter, target: CardCharacter): boolean =>
  attacker.system.conditions.engaging.includes(target.uuid);

/** C17: those still standing who have attacked this character in melee, or whom this character has. */
export function engagedWith(character: CardCharacter, stage: Stage): CardCharacter[] {
  if (isOut(character, stage)) return [];
  return othersAround(character, stage).filter(
    (other) => (engages(other, character) || engages(character, other)) && !isOut(other, stage),
  );
}

/** C17: one of several attackers on a target needs no contest to leave. */
export function leavesFreely(character: CardCharacter, stage: Stage): boolean {
  return engagedWith(character, stage).every(
    (other) =>
      engages(character, other) &&
      engagedWith(other, stage).some((third) => third.uuid !== character.uuid && engages(third, other)),
  );
}

export function releaseCaptives(play: Play, holder: CardCharacter): void {
  for (const captive of captivesOf(holder, play)) play.change(captive, { system: { heldBy: "" } });
}

/** Takes a character out of every melee, and so out of every hold. */
export function disengage(play: Play, character: CardCharacter): void {
  for (const other of othersAround(character, play).filter((each) => engages(each, character))) {
    setConditions(play, other, { engaging: other.system.conditions.engaging.filter((id) => id !== character.uuid) });
  }
  play.change(character, { system: { heldBy: "", conditions: { engaging: [] } } });
  releaseCaptives(play, character);
}
