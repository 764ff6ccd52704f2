// Changes that a user makes without an action: on a sheet, on a token bar, in the token menu or from a macro.
import { mention, type Patch, Refusal, type Rulings, type WorldReader } from "../../engine";
import { dramaForRank } from "../common/character";
import type { Marker } from "../common/game";
import { NO_HELP, NO_MORTAL_STATE, type PoolActor, type PoolCharacter } from "./schema/actor";
import { currentRound, fateOf, isGrappled, isOut, isStunned, KILLED, STABILIZED, woundLimit, woundsOf } from "./status";

type Edit = Patch<PoolActor>;

/** P1 */
export const startingValues = ({ rank }: Pick<PoolActor, "rank">, rulings: Rulings) => ({
  drama: rank === "major" ? rulings.pool.majorDrama : 0,
});

/** Sets the wounds. The mortal state is cleared too, unless they were down and are no better off now. */
function withWounds(character: PoolCharacter, value: number, world: WorldReader): Edit {
  const limit = woundLimit(character.system, world.rulings);
  const isNoBetter = value >= Math.min(limit, character.system.wounds.value);
  if (isNoBetter && fateOf(character, world) !== "well") return { wounds: { value: Math.min(value, limit) } };
  const tried = value >= limit && world.rulings.pool.genre === "gritty" ? currentRound(character, world) : "";
  const wounds = value ? { value: Math.min(value, limit) } : { value, rested: 0 };
  return { wounds, mortal: { ...NO_MORTAL_STATE, tried } };
}

/** P18: a quiet round must begin with the character Stunned, so a new Stun rules this round out. */
function withStun(character: PoolCharacter, cause: PoolActor["stun"]["cause"], world: WorldReader): Edit {
  if (cause === "none") return { stun: { cause, disturbed: "" } };
  return { stun: isStunned(character) ? { cause } : { cause, disturbed: currentRound(character, world) } };
}

/** A minor character's death can follow from the genre alone, and must then be stored for them to stay dead. */
export function keptDead(character: PoolCharacter, before: WorldReader, after: WorldReader): Edit | undefined {
  const isRevived = fateOf(character, before) === "dead" && fateOf(character, after) !== "dead";
  return isRevived ? { mortal: KILLED } : undefined;
}

/** The changes that must go with an edit, so that it leaves no stale data. */
export function afterEdit(character: PoolCharacter, edit: Edit, world: WorldReader): Edit {
  const { wounds, stun, drama } = character.system;
  const rank = edit.rank ?? character.system.rank;
  const starting = startingValues({ rank }, world.rulings).drama;
  const value = edit.wounds?.value ?? wounds.value;
  const cause = edit.stun?.cause ?? stun.cause;
  return {
    ...(rank === character.system.rank ? {} : { drama: dramaForRank(drama, starting, rank === "major") }),
    ...(value === wounds.value || edit.mortal ? {} : withWounds(character, value, world)),
    ...(cause === stun.cause || edit.stun?.disturbed !== undefined ? {} : withStun(character, cause, world)),
  };
}

function withMortalWound(character: PoolCharacter, on: boolean, world: WorldReader): Edit {
  const limit = woundLimit(character.system, world.rulings);
  return withWounds(character, on ? limit : woundsOf(character, world) - 1, world);
}

/** Only death puts out a major character in the Epic genre, so they are doomed, for the GM to confirm. */
function putOut(character: PoolCharacter, world: WorldReader): Edit {
  const { system } = character;
  const edit = withMortalWound(character, true, world);
  const wounds = { ...system.wounds, ...edit.wounds };
  const mortal = { ...system.mortal, ...edit.mortal, going: false };
  const isEnough = isOut({ ...character, system: { ...system, wounds, mortal } }, world);
  return { ...edit, mortal: isEnough ? mortal : { ...mortal, doomed: true } };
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
    isOn: isGrappled,
    toggle(character, on) {
      if (on) throw new Refusal("PNP.Pool.Refused.HeldByWhom", { who: mention(character) });
      return { heldBy: "" };
    },
  },
  {
    id: "dying",
    icon: "bleeding-wound",
    isOn: (character, world) => ["dying", "doomed"].includes(fateOf(character, world)),
    toggle(character, on, world) {
      if (!on) return { mortal: { ...character.system.mortal, ...STABILIZED } };
      const edit = withMortalWound(character, true, world);
      return { ...edit, mortal: { ...edit.mortal, stable: false, dead: false } };
    },
  },
  {
    id: "out",
    icon: "death-skull",
    isOn: isOut,
    toggle: (character, on, world) => (on ? putOut(character, world) : withMortalWound(character, false, world)),
  },
  {
    id: "aided",
    icon: "shaking-hands",
    isOn: ({ system }) => system.help.dice > 0,
    toggle: (_, on) => ({ help: on ? { dice: 1, thisRound: 1 } : NO_HELP }),
  },
];
