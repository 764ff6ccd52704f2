import type { Patch, WorldReader } from "../../engine";
import { NO_MORTAL_STATE, woundLimit } from "./rules/mortal";
import type { PoolActor, PoolCharacter } from "./schema/actor";
import { currentRound, isStunned } from "./status";

export type PoolEdit = Patch<PoolActor>;

/** Wounds that are set by hand. Whatever was marked at another count is forgotten. */
export function withWounds(character: PoolCharacter, value: number, world: WorldReader): PoolEdit {
  const setting = world.rulings.pool;
  const limit = woundLimit(character.system.rank, setting);
  if (value >= limit && character.system.wounds.value >= limit) return { wounds: { value: limit } };
  const tried = value >= limit && setting.genre === "gritty" ? currentRound(character, world) : "";
  const wounds = value ? { value: Math.min(value, limit) } : { value, rested: 0 };
  return { wounds, mortal: { ...NO_MORTAL_STATE, tried } };
}

/** P18: a Stun that is set by hand did not begin the round, so this round cannot be the quiet one. */
export function withStun(character: PoolCharacter, cause: PoolActor["stun"]["cause"], world: WorldReader): PoolEdit {
  if (cause === "none") return { stun: { cause, disturbed: "" } };
  return { stun: isStunned(character) ? { cause } : { cause, disturbed: currentRound(character, world) } };
}

/** What must go with an edit by hand, from a sheet, a token bar or a macro, so that it leaves nothing stale. */
export function afterEdit(character: PoolCharacter, edit: PoolEdit, world: WorldReader): PoolEdit {
  const { wounds, stun } = character.system;
  const value = edit.wounds?.value ?? wounds.value;
  const cause = edit.stun?.cause ?? stun.cause;
  return {
    ...(value === wounds.value || edit.mortal ? {} : withWounds(character, value, world)),
    ...(cause === stun.cause || edit.stun?.disturbed !== undefined ? {} : withStun(character, cause, world)),
  };
}
