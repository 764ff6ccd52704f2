import { Refusal, type WorldReader } from "../../engine";
import type { Marker } from "../common/game";
import { type PoolEdit, withStun, withWounds } from "./after-edit";
import { isIncapacitated, stabilized, woundLimit } from "./rules/mortal";
import type { PoolCharacter } from "./schema/actor";
import { bodyOf, fateOfCharacter, grapplerOf, isOut, isStunned } from "./status";

function mortally(character: PoolCharacter, on: boolean, world: WorldReader): PoolEdit {
  const limit = woundLimit(character.system.rank, world.rulings.pool);
  return withWounds(character, on ? limit : Math.min(character.system.wounds.value, limit - 1), world);
}

/** Nothing short of death puts out an Epic hero, so there the GM is asked to confirm it. */
function putOut(character: PoolCharacter, world: WorldReader): PoolEdit {
  const edit = mortally(character, true, world);
  const body = bodyOf(character);
  const mortal = { ...body.mortal, ...edit.mortal, going: false };
  const falls = isIncapacitated({ ...body, wounds: edit.wounds?.value ?? body.wounds, mortal }, world.rulings.pool);
  return { ...edit, mortal: falls ? mortal : { ...mortal, doomed: true } };
}

export const markers: Marker<PoolCharacter>[] = [
  {
    id: "stunned",
    icon: "knocked-out-stars",
    isOn: isStunned,
    toggle: (character, on, world) => withStun(character, on ? "physical" : "none", world),
  },
  {
    id: "held",
    icon: "grab",
    isOn: (character, world) => Boolean(grapplerOf(character, world)),
    toggle(character, on) {
      if (on) throw new Refusal("PNP.Pool.Refused.HeldByWhom", { who: { who: character.uuid } });
      return { heldBy: "" };
    },
  },
  {
    id: "dying",
    icon: "bleeding-wound",
    isOn: (character, world) => ["dying", "doomed"].includes(fateOfCharacter(character, world)),
    toggle(character, on, world) {
      if (!on) return { mortal: stabilized(bodyOf(character)).mortal };
      const edit = mortally(character, true, world);
      return { ...edit, mortal: { ...edit.mortal, stable: false, dead: false } };
    },
  },
  {
    id: "out",
    icon: "death-skull",
    isOn: isOut,
    toggle: (character, on, world) => (on ? putOut(character, world) : mortally(character, false, world)),
  },
];
