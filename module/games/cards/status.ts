import { uniq, without } from "es-toolkit";
import { type ActionContext, itemsOf, type ItemState, type Rulings, WorldCache, type WorldReader } from "../../engine";
import { hasWithdrawn } from "../common/withdrawal";
import { type Frame, isPhysical } from "./rules/frames";
import type { CardActor, CardCharacter, Conditions } from "./schema/actor";

/** In `heldBy` or `distractedBy`, it stands for the cause of a condition that was set by hand. */
export const UNKNOWN_SOURCE = "something";

export function setConditions(context: ActionContext, character: CardCharacter, conditions: Partial<Conditions>): void {
  context.change(character, { system: { conditions } });
}

/** C15, C22 */
export const harmLimit = (system: Pick<CardActor, "rank" | "harmLimit">, rulings: Rulings): number =>
  system.rank === "named" ? (system.harmLimit ?? rulings.cards.harmLimit) : 1;

export const hasCards = ({ system }: CardCharacter): boolean => system.deck.cards.length > 0;

export function isOut({ system }: CardCharacter, world: WorldReader): boolean {
  const limit = harmLimit(system, world.rulings);
  if (system.conditions.out || system.conditions.knockedOut) return true;
  const tracks: Record<string, { value: number }> = system.harm;
  for (const frame in tracks) if ((tracks[frame]?.value ?? 0) >= limit) return true;
  return false;
}

/** Whether they can take no part in a fight, because they are out or have left it (G4). */
export const isOutOfFight = (character: CardCharacter, world: WorldReader): boolean =>
  hasWithdrawn(character) || isOut(character, world);

/** C21: the frame of a character's encounter, if they are in one. */
export function frameOf(character: CardCharacter, world: WorldReader): Frame | undefined {
  return world.fightOf(character)?.fight.system.cards.frame;
}

/** C21: weapons and armor count only in their own frame, and other items and effects in all. */
export const countsIn = (frame: Frame, item: ItemState | undefined): boolean =>
  !item || !("frame" in item.system) || item.system.frame === frame;

/** The weapons that are equipped and not dropped, in one frame or in all. */
export function weaponsInHand(character: CardCharacter, frame?: Frame): ItemState<"weapon">[] {
  const { dropped } = character.system.conditions;
  return itemsOf(character, "weapon").filter(
    (weapon) => weapon.system.equipped && !dropped.includes(weapon.id) && (!frame || countsIn(frame, weapon)),
  );
}

/** The weapons in hand, without fists, claws and the like. */
export function wieldedWeapons(character: CardCharacter, frame: Frame): ItemState<"weapon">[] {
  return weaponsInHand(character, frame).filter(({ system }) => system.kind !== "unarmed");
}

export function droppedWeapons(character: CardCharacter): ItemState<"weapon">[] {
  return itemsOf(character, "weapon").filter(({ id }) => character.system.conditions.dropped.includes(id));
}

export function armorWorn(character: CardCharacter, frame: Frame): ItemState<"armor">[] {
  return itemsOf(character, "armor").filter((armor) => armor.system.equipped && countsIn(frame, armor));
}

export function hasAbility(character: CardCharacter, ability: "parriesRanged" | "precise"): boolean {
  return itemsOf(character, "ability").some(({ system }) => system[ability]);
}

function othersWhere(character: CardCharacter, world: WorldReader, matches: (other: CardCharacter) => boolean) {
  const everyone = world.charactersWith(character, "cards");
  return uniq(everyone.filter((other) => other.uuid !== character.uuid && matches(other)));
}

/** C16: a hold ends when the holder is gone or out. */
export function grapplerOf(character: CardCharacter, world: WorldReader): CardCharacter | undefined {
  const holder = character.system.heldBy === UNKNOWN_SOURCE ? undefined : world.find(character.system.heldBy, "cards");
  return holder && !isOutOfFight(holder, world) ? holder : undefined;
}

export function isGrappled(character: CardCharacter, world: WorldReader): boolean {
  return character.system.heldBy === UNKNOWN_SOURCE || grapplerOf(character, world) !== undefined;
}

export function grappledBy(holder: CardCharacter, world: WorldReader): CardCharacter[] {
  return othersWhere(holder, world, ({ system }) => system.heldBy === holder.uuid);
}

const engages = (attacker: CardCharacter, target: CardCharacter): boolean =>
  attacker.system.conditions.engaging.includes(target.uuid);

/** Every foe of a large fight asks about the same few targets, so each answer is kept until the world changes. */
const melees = new WorldCache<readonly CardCharacter[]>();

/** C17: those who are not out and have attacked this character in melee, or whom this character has. C21: only the physical frame has melees. */
export function engagedWith(character: CardCharacter, world: WorldReader): readonly CardCharacter[] {
  if (isOutOfFight(character, world) || !isPhysical(frameOf(character, world) ?? "physical")) return [];
  const isEngaged = (other: CardCharacter) => engages(other, character) || engages(character, other);
  return melees.get(world, character, () =>
    othersWhere(character, world, (other) => isEngaged(other) && !isOutOfFight(other, world)),
  );
}

/** C17: one of several attackers on a target needs no contest to leave. */
export function leavesFreely(character: CardCharacter, world: WorldReader): boolean {
  return engagedWith(character, world).every(
    (other) =>
      engages(character, other) &&
      engagedWith(other, world).some((third) => third.uuid !== character.uuid && engages(third, other)),
  );
}

export function endGrapples(context: ActionContext, holder: CardCharacter): void {
  for (const captive of grappledBy(holder, context)) context.change(captive, { system: { heldBy: "" } });
}

/** Takes a character out of every melee, and so out of every hold. */
export function disengage(context: ActionContext, character: CardCharacter): void {
  for (const other of othersWhere(character, context, (each) => engages(each, character))) {
    setConditions(context, other, { engaging: without(other.system.conditions.engaging, character.uuid) });
  }
  context.change(character, { system: { heldBy: "", conditions: { engaging: [] } } });
  endGrapples(context, character);
}
