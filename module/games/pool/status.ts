import { type ActionContext, mention, roundStamp, type WorldReader } from "../../engine";
import { distance } from "./areas/distance";
import { penalties } from "./rules/dice";
import { type Body, type Fate, fateOf, isIncapacitated, survivalRollOf } from "./rules/mortal";
import type { PoolCharacter } from "./schema/actor";

export function bodyOf({ system }: Pick<PoolCharacter, "system">): Body {
  return { rank: system.rank, wounds: system.wounds.value, mortal: system.mortal };
}

export const fateOfCharacter = (character: PoolCharacter, world: WorldReader): Fate =>
  fateOf(bodyOf(character), world.rulings.pool);

export const isOut = (character: PoolCharacter, world: WorldReader): boolean =>
  isIncapacitated(bodyOf(character), world.rulings.pool);

export const isStunned = ({ system }: PoolCharacter): boolean => system.stun.cause !== "none";

/** Names the round that the character is in. Blank outside a fight. */
export const currentRound = (character: PoolCharacter, world: WorldReader): string =>
  roundStamp(world.fightOf(character)?.fight);

/** P16: whoever holds them. A holder who is gone, out or elsewhere holds nobody, however that came about. */
export function grapplerOf(character: PoolCharacter, world: WorldReader): PoolCharacter | undefined {
  const holder = world.find(character.system.heldBy, "pool");
  if (!holder || isOut(holder, world)) return undefined;
  const apart = distance(world, holder, character);
  return apart.known && !apart.sameArea ? undefined : holder;
}

/** Those whose data says that this character holds them. */
export function grappledBy(holder: PoolCharacter, world: WorldReader): PoolCharacter[] {
  return world.charactersWith(holder, "pool").filter(({ system }) => system.heldBy === holder.uuid);
}

/** P16: ends the holds that a character has on others, as when they leave the Area or are put out. */
export function endGrapples(context: ActionContext, holder: PoolCharacter): void {
  for (const held of grappledBy(holder, context)) {
    context.change(held, { system: { heldBy: "" } });
    context.note({ key: "PNP.Pool.Hold.Ends", args: { who: mention(held), holder: mention(holder) } });
  }
}

export const openSurvivalRoll = (character: PoolCharacter, world: WorldReader) =>
  survivalRollOf(bodyOf(character), world.rulings.pool);

/** P5, P17, P19: the dice that every action loses, whatever it is. */
export function actionPenalty(character: PoolCharacter, actions = 1): number {
  const lost = penalties({
    actions: Math.max(1, actions),
    wounds: character.system.wounds.value,
    stunned: isStunned(character),
  });
  return lost.actions + lost.wounds + lost.stunned;
}
