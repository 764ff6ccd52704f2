// P8, P20-P22: how a character answers a hit or a Mortal Wound, before they take any action.
import { maxBy } from "es-toolkit";
import type { InFight, WorldReader } from "../../../engine";
import { hasWithdrawn } from "../../common/withdrawal";
import type { PoolCharacter } from "../schema/actor";
import type { Decision, Step } from "../../common/tactics/types";
import { callLateClash } from "../actions/clash";
import { owesRoll, survivalOptions, survive } from "../actions/survival";
import { lateClashObjections } from "../late-clash-offer";
import { roundActionsOf } from "../round-actions";
import { isOut, isStunned, openSurvivalRoll, woundsOf } from "../status";
import { attributeOf } from "../traits";
import { difficultyFrom, weaponsOf } from "./reach";
import { because, chanceToMeet, stepLabel, stepOdds } from "./steps";
import { playsToWin, type PoolSituation, turnOf } from "./turn";

/** Drama is spent at once on a roll that cannot be put off. To keep going, it is spent only if the roll has failed. */
export function survival({ world, character, temperament }: PoolSituation): Decision | undefined {
  const open = openSurvivalRoll(character, world);
  const isOwed = open !== undefined && owesRoll(character, world);
  if (!open || (!isOwed && (temperament.skill === "none" || hasWithdrawn(character)))) return undefined;
  const options = survivalOptions(world, character).map(({ args }) => args);
  const diceOf = ({ way }: (typeof options)[number]) => (way === "drama" ? -1 : attributeOf(character, way));
  const roll = maxBy(
    options.filter(({ way }) => way !== "drama"),
    diceOf,
  );
  const paysDrama = temperament.skill !== "none" && (isOwed || (!roll && open.goal === "keepGoing"));
  const chosen = (paysDrama && options.find(({ way }) => way === "drama")) || roll;
  if (!chosen) return undefined;
  const isDrama = chosen.way === "drama";
  const least = Number(world.rulings.pool.emptyPoolRollsOne);
  const step: Step = {
    kind: survive.kind,
    args: { actor: character.uuid, ...chosen },
    label: stepLabel(isDrama ? "WithDrama" : "WithRoll", { goal: stepLabel(open.goal) }),
    odds: isDrama ? undefined : stepOdds("Succeed", () => chanceToMeet(world, Math.max(least, diceOf(chosen)), 1)),
  };
  return because(isOwed ? "MustSurvive" : "MortalWound", [step]);
}

/** P8: whether they may call a late clash, and still have their round to take in it. */
export function mayCallLateClash(world: WorldReader, inFight: InFight, character: PoolCharacter): boolean {
  const { wasHit, passed, declared, blows } = roundActionsOf(inFight);
  if (!wasHit || passed || !declared) return false;
  return !lateClashObjections(world, character).length && blows.some((id) => world.stateOf(id));
}

/** With no more wounds than this, ending the Stun with Drama does better than a late clash. */
const LIGHT_WOUNDS = 1;

/** Whether the blows on them have done enough harm to be worth a late clash, and they may call one. */
export function wantsLateClash(world: WorldReader, inFight: InFight, character: PoolCharacter): boolean {
  if (!mayCallLateClash(world, inFight, character)) return false;
  const isLight = !isStunned(character) || (character.system.drama > 0 && woundsOf(character, world) <= LIGHT_WOUNDS);
  return !isLight || isOut(character, world);
}

/** They call it only if they could strike back before the blows land. */
export function lateClash(situation: PoolSituation): Decision | undefined {
  const { world, fight, character, order } = situation;
  if (!playsToWin(situation) || order || !wantsLateClash(world, situation, character)) return undefined;
  const turn = turnOf(situation);
  const canStrike = weaponsOf(turn).some((weapon) =>
    turn.opponents.some((enemy) => enemy.isUp && difficultyFrom(turn, turn.area, weapon, enemy)),
  );
  const args = { actor: character.uuid, round: fight.round };
  return canStrike
    ? because("LateClash", [{ kind: callLateClash.kind, args, label: stepLabel("LateClash") }])
    : undefined;
}
