import { type Body, type Fate, fateOf, isIncapacitated } from "./rules/mortal";
import { named } from "../../engine/text";
import { distance } from "./areas/distance";
import type { Play } from "../../engine/action-context";
import type { Stage } from "../../engine/world-reader";
import { type PoolCharacter, roundStamp } from "../../engine/world";

export function bodyOf({ system }: Pick<PoolCharacter, "system">): Body {
  return { rank: system.rank, wounds: system.wounds.value, mortal: system.mortal };
}

export const fate = (character: PoolCharacter, stage: Stage): Fate => fateOf(bodyOf(character), stage.rulings.pool);

export const isOut = (character: PoolCharacter, stage: Stage): boolean =>
  isIncapacitated(bodyOf(character), stage.rulings.pool);

export const isStunned = ({ system }: PoolCharacter): boolean => system.stun.cause !== "none";

/** Names the round that the character is in. Blank outside a fight. */
export const stampOf = (character: PoolCharacter, stage: Stage): string => roundStamp(stage.placeOf(character)?.fight);

/** P16: whoever holds them. A holder who is gone, out or elsewhere holds nobody, however that came about. */
export function holderOf(character: PoolCharacter, stage: Stage): PoolCharacter | undefined {
  const holder = stage.find(character.system.heldBy, "pool");
  if (!holder || isOut(holder, stage)) return undefined;
  const apart = distance(stage, holder, character);
  return apart.known && !apart.sameArea ? undefined : holder;
}

/** Those whose data says that this character holds them. */
export function heldBy(holder: PoolCharacter, stage: Stage): PoolCharacter[] {
  return stage.around(holder, "pool").filter(({ system }) => system.heldBy === holder.uuid);
}

/** P16: ends the holds that a character has on others, as when they leave the Area or are put out. */
export function endHolds(play: Play, holder: PoolCharacter): void {
  for (const held of heldBy(holder, play)) {
    play.change(held, { system: { heldBy: "" } });
    play.note({ key: "PNP.Pool.Hold.Ends", args: { who: named(held), holder: named(holder) } });
  }
}
