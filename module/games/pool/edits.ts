import type { Patch } from "../../engine/changes";
import { Refusal } from "../../engine/refusal";
import type { PoolCharacter } from "../../engine/world";
import type { WorldReader } from "../../engine/world-reader";
import { icon } from "../../foundry/system";
import type { Marker } from "../common/game";
import { isIncapacitated, NO_MORTAL_STATE, stabilized, woundLimit } from "./rules/mortal";
import type { PoolActor } from "./schema/actor";
import { bodyOf, currentRound, fateOfCharacter, grapplerOf, isOut, isStunned } from "./status";

type Edit = Patch<PoolActor>;

/** Wounds that are set by hand. Whatever was marked at another count is forgotten. */
export function withWounds(character: PoolCharacter, value: number, world: WorldReader): Edit {
  const setting = world.rulings.pool;
  const limit = woundLimit(character.system.rank, setting);
  if (value >= limit && character.system.wounds.value >= limit) return { wounds: { value: limit } };
  const tried = value >= limit && setting.genre === "gritty" ? currentRound(character, world) : "";
  const wounds = value ? { value: Math.min(value, limit) } : { value, rested: 0 };
  return { wounds, mortal: { ...NO_MORTAL_STATE, tried } };
}

/** P18: a Stun that is set by hand did not begin the round, so this round cannot be the quiet one. */
export function withStun(character: PoolCharacter, cause: PoolActor["stun"]["cause"], world: WorldReader): Edit {
  if (cause === "none") return { stun: { cause, disturbed: "" } };
  return { stun: isStunned(character) ? { cause } : { cause, disturbed: currentRound(character, world) } };
}

/** What must go with an edit by hand, from a sheet, a token bar or a macro, so that it leaves nothing stale. */
export function afterEdit(character: PoolCharacter, edit: Edit, world: WorldReader): Edit {
  const { wounds, stun } = character.system;
  const value = edit.wounds?.value ?? wounds.value;
  const cause = edit.stun?.cause ?? stun.cause;
  return {
    ...(value === wounds.value || edit.mortal ? {} : withWounds(character, value, world)),
    ...(cause === stun.cause || edit.stun?.disturbed !== undefined ? {} : withStun(character, cause, world)),
  };
}

function mortally(character: PoolCharacter, on: boolean, world: WorldReader): Edit {
  const limit = woundLimit(character.system.rank, world.rulings.pool);
  return withWounds(character, on ? limit : Math.min(character.system.wounds.value, limit - 1), world);
}

/** Nothing short of death puts out an Epic hero, so there the GM is asked to confirm it. */
function putOut(character: PoolCharacter, world: WorldReader): Edit {
  const edit = mortally(character, true, world);
  const body = bodyOf(character);
  const mortal = { ...body.mortal, ...edit.mortal, going: false };
  const falls = isIncapacitated({ ...body, wounds: edit.wounds?.value ?? body.wounds, mortal }, world.rulings.pool);
  return { ...edit, mortal: falls ? mortal : { ...mortal, doomed: true } };
}

export const markers: Marker<PoolCharacter>[] = [
  {
    id: "stunned",
    img: icon("knocked-out-stars"),
    isOn: isStunned,
    toggle: (character, on, world) => withStun(character, on ? "physical" : "none", world),
  },
  {
    id: "held",
    img: icon("grab"),
    isOn: (character, world) => Boolean(grapplerOf(character, world)),
    toggle(character, on) {
      if (on) throw new Refusal("PNP.Pool.Refused.HeldByWhom", { who: { who: character.uuid } });
      return { heldBy: "" };
    },
  },
  {
    id: "dying",
    img: icon("bleeding-wound"),
    isOn: (character, world) => ["dying", "doomed"].includes(fateOfCharacter(character, world)),
    toggle(character, on, world) {
      if (!on) return { mortal: stabilized(bodyOf(character)).mortal };
      const edit = mortally(character, true, world);
      return { ...edit, mortal: { ...edit.mortal, stable: false, dead: false } };
    },
  },
  {
    id: "out",
    img: icon("death-skull"),
    isOn: isOut,
    toggle: (character, on, world) => (on ? putOut(character, world) : mortally(character, false, world)),
  },
];
