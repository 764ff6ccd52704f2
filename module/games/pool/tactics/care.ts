// P16, P18, P23: the actions that end a character's own hindrance, or save an ally.
import { mention, WorldCache } from "../../../engine";
import { hasFled } from "../../common/withdrawal";
import { breakFree } from "../actions/grapple";
import { heal } from "../actions/healing";
import { recover } from "../actions/recovery";
import { diceAmong, poolFor } from "../dice-pool";
import type { RollAction } from "../roll-action";
import { opposedChance } from "../rules/odds";
import type { PoolCharacter } from "../schema/actor";
import { fateOf, isGrappled, isStunned } from "../status";
import { isSubdued } from "../subdue";
import { chanceToMeet, type Preparation, stepLabel, stepOdds } from "./steps";
import { NOT_STUNNED, type Turn, withSystem } from "./turn";
import { WORTH } from "./worth";

function rolling(turn: Turn, action: RollAction, name: string, worth: number, patient?: PoolCharacter): Preparation {
  const { world, character } = turn;
  const args = { actor: character.uuid, ...(patient && { targets: [patient.uuid] }) };
  const pool = poolFor(world, character, action.attempt(world, character, args), 1);
  const { opposed } = action.opposition(world, character, args);
  const chance = (actions: number) => {
    const dice = diceAmong(pool, actions);
    return opposed ? opposedChance({ dice, against: opposed.dice }, world.rulings.pool) : chanceToMeet(world, dice, 1);
  };
  const label = stepLabel(name, patient && { who: mention(patient) });
  const step = (actions: number) => ({
    kind: action.kind,
    args: { ...args, actions },
    label,
    odds: stepOdds("Succeed", () => chance(actions)),
  });
  return { step, chance, worth };
}

/** The rolls that would end a Stun and a hold, and the turn as it would be after them. */
export function gettingFree(turn: Turn): { rolls: Preparation[]; freed: Turn } {
  const rolls: Preparation[] = [];
  let freed = turn;
  if (isStunned(turn.character)) {
    rolls.push(rolling(freed, recover, "Recover", WORTH.unhindered));
    freed = withSystem(freed, NOT_STUNNED);
  }
  if (isGrappled(turn.character, turn.world)) {
    rolls.push(rolling(freed, breakFree, "BreakFree", WORTH.unhindered));
    freed = withSystem(freed, { heldBy: "" });
  }
  return { rolls, freed };
}

const patientsInFight = new WorldCache<PoolCharacter[][]>();

/** P20, P26: Healing changes a fight only for a major character who would die in it, or who could fight again. */
function isUrgent({ world }: Turn, patient: PoolCharacter): boolean {
  if (patient.system.rank !== "major" || hasFled(patient)) return false;
  const { genre } = world.rulings.pool;
  if (genre === "gritty") return fateOf(patient, world) === "dying";
  return isSubdued(patient, world) && !patient.system.mortal.spent;
}

/** A Healing roll on the first ally in reach who needs one. */
export function healing(turn: Turn): Preparation | undefined {
  const { world, fight, fighter, character, allies, enemies } = turn;
  const bySide = patientsInFight.get(world, fight, () =>
    (fighter.friendly ? [enemies, allies] : [allies, enemies]).map((side) =>
      side.filter((each) => isUrgent(turn, each)),
    ),
  );
  const isInReach = ({ uuid }: PoolCharacter) =>
    !heal.opposition(world, character, { actor: character.uuid, targets: [uuid] }).objections?.length;
  const patient = bySide[Number(fighter.friendly)]?.find(isInReach);
  return patient && rolling(turn, heal, "Heal", WORTH.rescue, patient);
}
