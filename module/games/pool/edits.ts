import type { PoolActor } from "./schema/actor";
import { icon } from "../../foundry/system";
import { isIncapacitated, stabilized, UNMARKED, woundLimit } from "./rules/mortal";
import { Refusal } from "../../engine/refusal";
import type { Patch } from "../../engine/changes";
import type { Stage } from "../../engine/world-reader";
import type { PoolCharacter } from "../../engine/world";
import type { Marker } from "../common/game";
import { bodyOf, fate, holderOf, isOut, isStunned, stampOf } from "./status";

type Edit = Patch<PoolActor>;

/** Wounds that are set by hand. Whatever was marked at another count is forgotten. */
export function withWounds(character: PoolCharacter, value: number, stage: Stage): Edit {
  const setting = stage.rulings.pool;
  const limit = woundLimit(character.system.rank, setting);
  if (value >= limit && character.system.wounds.value >= limit) return { wounds: { value: limit } };
  const tried = value >= limit && setting.genre === "gritty" ? stampOf(character, stage) : "";
  const wounds = value ? { value: Math.min(value, limit) } : { value, rested: 0 };
  return { wounds, mortal: { ...UNMARKED, tried } };
}

/** P18: a Stun that is set by hand did not begin the round, so this round cannot be the quiet one. */
export function withStun(character: PoolCharacter, cause: PoolActor["stun"]["cause"], stage: Stage): Edit {
  if (cause === "none") return { stun: { cause, disturbed: "" } };
  return { stun: isStunned(character) ? { cause } : { cause, disturbed: stampOf(character, stage) } };
}

/** What must go with an edit by hand, from a sheet, a token bar or a macro, so that it leaves nothing stale. */
export function afterEdit(character: PoolCharacter, edit: Edit, stage: Stage): Edit {
  const { wounds, stun } = character.system;
  const value = edit.wounds?.value ?? wounds.value;
  const cause = edit.stun?.cause ?? stun.cause;
  return {
    ...(value === wounds.value || edit.mortal ? {} : withWounds(character, value, stage)),
    ...(cause === stun.cause || edit.stun?.disturbed !== undefined ? {} : withStun(character, cause, stage)),
  };
}

function mortally(character: PoolCharacter, on: boolean, stage: Stage): Edit {
  const limit = woundLimit(character.system.rank, stage.rulings.pool);
  return withWounds(character, on ? limit : Math.min(character.system.wounds.value, limit - 1), stage);
}

/** Nothing short of death puts out an Epic hero, so there the GM is asked to confirm it. */
function putOut(character: PoolCharacter, stage: Stage): Edit {
  const edit = mortally(character, true, stage);
  const body = bodyOf(character);
  const mortal = { ...body.mortal, ...edit.mortal, going: false };
  const falls = isIncapacitated({ ...body, wounds: edit.wounds?.value ?? body.wounds, mortal }, stage.rulings.pool);
  return { ...edit, mortal: falls ? mortal : { ...mortal, doomed: true } };
}

export const markers: Marker<PoolCharacter>[] = [
  {
    id: "stunned",
    img: icon("knocked-out-stars"),
    isOn: isStunned,
    toggle: (character, on, stage) => withStun(character, on ? "physical" : "none", stage),
  },
  {
    id: "held",
    img: icon("grab"),
    isOn: (character, stage) => Boolean(holderOf(character, stage)),
    toggle(character, on) {
      if (on) throw new Refusal("PNP.Pool.Refused.HeldByWhom", { who: { who: character.uuid } });
      return { heldBy: "" };
    },
  },
  {
    id: "dying",
    img: icon("bleeding-wound"),
    isOn: (character, stage) => ["dying", "doomed"].includes(fate(character, stage)),
    toggle(character, on, stage) {
      if (!on) return { mortal: stabilized(bodyOf(character)).mortal };
      const edit = mortally(character, true, stage);
      return { ...edit, mortal: { ...edit.mortal, stable: false, dead: false } };
    },
  },
  {
    id: "out",
    img: icon("death-skull"),
    isOn: isOut,
    toggle: (character, on, stage) => (on ? putOut(character, stage) : mortally(character, false, stage)),
  },
];
