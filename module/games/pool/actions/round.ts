import * as v from "valibot";
import type { ActionContext, Button, Fight, Fighter, InFight, Objection, WorldReader } from "../../../engine";
import {
  anyNumber,
  characterAction,
  defineAction,
  impossibleUnless,
  mention,
  objectUnless,
  ref,
  Refusal,
  roundStamp,
  shortText,
  text,
  wholeNumber,
} from "../../../engine";
import { endExpiredEffects } from "../../common/effects";
import type { Advance } from "../../common/game";
import { followWithEffectDamage } from "../../common/hazards";
import { noteWhoIsLeft } from "../../common/summary";
import { beginRoundInAreas, endRoundInAreas } from "../areas/apply-contents";
import { complicationName } from "../dice-pool";
import { endOldHelp } from "../help";
import { isInLateClash, landIfDone } from "../late-clash";
import type { RoundActions } from "../round-actions";
import {
  changeRoundActions,
  fightingObjections,
  isClash,
  isDone,
  requireRunningFight,
  roundActionsOf,
} from "../round-actions";
import type { PoolCharacter } from "../schema/actor";
import { MAX_ACTIONS } from "../schema/fight";
import { complications } from "../schema/map";
import { endStun, fateOf, isOutOfFight, isStunned } from "../status";
import { survivalWays } from "../survival-offer";
import { dropHeldActions, stillHeld } from "./clash";
import { hazard } from "./hazard";
import { owesRoll, remindOfSurvival } from "./survival";

/** P8: a late clash lands if this leaves its caller nothing to roll. */
function changeActionsLeft(context: ActionContext, inFight: InFight, changes: Partial<RoundActions>): void {
  changeRoundActions(context, inFight, changes);
  const isLate = isInLateClash(context, inFight);
  // In a replay, a pass that came before the call finds the clash open too, and must not end it.
  if (context.record("late", () => isLate) && isLate) landIfDone(context, inFight);
}

function declareObjections(inFight: InFight, count: number, byGM: boolean): Objection[] {
  const { used, declared } = roundActionsOf(inFight);
  const who = { who: inFight.fighter.actor };
  return [
    ...objectUnless(!used || byGM, "PNP.Pool.Refused.CountFixed", { who, declared }),
    ...impossibleUnless(count >= used, "PNP.Pool.Refused.FewerThanUsed", { who, used }),
  ];
}

/** P5. After the first roll only the GM can change the count, which is how they allow one more action. */
export const declare = characterAction("pool", {
  kind: "pool.declare",
  card: "step",
  args: v.object({ actor: ref, round: v.optional(v.number()), actions: anyNumber }),
  objections: fightingObjections,
  *options(world, character, byGM) {
    const inFight = requireRunningFight(world, character);
    for (let actions = 0; actions <= MAX_ACTIONS; actions++) {
      if (!declareObjections(inFight, actions, byGM).length) yield { args: { round: inFight.fight.round, actions } };
    }
  },
  run(context, character, { round, actions }) {
    const inFight = requireRunningFight(context, character, round);
    const count = wholeNumber(text("PNP.Term.Actions"), actions, 0, MAX_ACTIONS);
    context.check(declareObjections(inFight, count, context.run.byGM));
    context.title = text("PNP.Pool.Round.Declares", { who: mention(character), count });
    changeActionsLeft(context, inFight, { declared: count, passed: false });
  },
});

function setPassed(context: ActionContext, character: PoolCharacter, passed: boolean, round?: number): void {
  context.title = text(passed ? "PNP.Pool.Round.Passes" : "PNP.Pool.Round.Resumes", { who: mention(character) });
  changeActionsLeft(context, requireRunningFight(context, character, round), { passed });
}

const PASS: Button = { label: "PNP.Pool.Board.Pass", hint: "PNP.Pool.Board.PassHint", places: ["row"] };
const RESUME: Button = { label: "PNP.Pool.Board.Resume", places: ["menu"] };

/** Gives up the rest of the round's actions, or takes that back. */
export const pass = characterAction("pool", {
  kind: "pool.pass",
  card: "step",
  args: v.object({ actor: ref, round: v.optional(v.number()), passed: v.optional(v.boolean(), true) }),
  buttonPerOption: true,
  objections: fightingObjections,
  options(world, character) {
    const inFight = requireRunningFight(world, character);
    const { passed } = roundActionsOf(inFight);
    if (isOutOfFight(character, world) || (!passed && isDone(inFight, world))) return [];
    return [{ args: { round: inFight.fight.round, passed: !passed }, button: passed ? RESUME : PASS }];
  },
  run: (context, character, { round, passed }) => setPassed(context, character, passed, round),
});

const complication = v.object({ name: shortText, melee: v.boolean(), ranged: v.boolean(), movement: v.boolean() });

/** P6: the complications of the whole fight. */
export const setComplications = defineAction({
  kind: "pool.complicate",
  by: "gm",
  card: "step",
  args: v.object({ fight: ref, list: v.array(complication) }),
  run(context, { fight, list }) {
    complications.check(list, text("PNP.Term.Complications"));
    const useless = list.find(({ melee, ranged, movement }) => !melee && !ranged && !movement);
    if (useless) throw new Refusal("PNP.Pool.Refused.AffectsNothing", { name: useless.name });
    const names = list.map(complicationName);
    context.title = list.length ? text("PNP.Pool.Round.Complicated", { names }) : text("PNP.Pool.Round.Uncomplicated");
    context.announced = true;
    context.change(context.fight(fight), { system: { pool: { complications: list } } });
  },
});

/** P18: whether the round, if it ended now, would be a Stunned character's quiet one. */
export function isQuiet(character: PoolCharacter, inFight: InFight, world: WorldReader): boolean {
  if (!isStunned(character) || fateOf(character, world) === "dead") return false;
  return character.system.stun.disturbed !== roundStamp(inFight.fight) && !roundActionsOf(inFight).used;
}

const charactersIn = (world: WorldReader, fight: Fight) =>
  world
    .fighters(fight)
    .map((fighter) => ({ character: world.find(fighter.actor, "pool"), fighter }))
    .filter((each): each is { character: PoolCharacter; fighter: Fighter } => each.character !== undefined);

const isEndOfOwnTurn = (step: Advance): step is Required<Advance> => step.to === "turn" && Boolean(step.actor);

/** P8: a late clash lands by itself when its round or scene ends, but the held actions of any other would be lost. */
export const heldObjections = (world: WorldReader, fight: Fight): Objection[] =>
  objectUnless(!isClash(fight, world) || !stillHeld(world, fight).length, "PNP.Pool.Refused.StillHeld");

export function advanceObjections(world: WorldReader, fight: Fight, step: Advance): Objection[] {
  if (!fight.round || isEndOfOwnTurn(step)) return [];
  const owing = charactersIn(world, fight).filter(({ character }) => owesRoll(character, world));
  const who = owing.map(({ character }) => mention(character));
  return [...heldObjections(world, fight), ...objectUnless(!owing.length, "PNP.Pool.Refused.OwesRoll", { who })];
}

function nextRound(context: ActionContext, fight: Fight): void {
  const characters = charactersIn(context, fight);
  context.title = text("PNP.Pool.Round.Title", { round: fight.round + 1 });
  context.announced = true;
  if (fight.round) {
    dropHeldActions(context, fight);
    const living = characters.map(({ character }) => character).filter((each) => fateOf(each, context) !== "dead");
    const damaged = followWithEffectDamage(context, hazard, living, roundStamp(fight));
    damaged.push(...endRoundInAreas(context, fight));
    for (const { character, fighter } of characters) {
      // P18: a hazard spoils a quiet round, as an attack does.
      if (damaged.includes(character) || !isQuiet(character, { fight, fighter }, context)) continue;
      endStun(context, character);
      if (!isOutOfFight(character, context)) context.note(text("PNP.Pool.Recover.Quiet", { who: mention(character) }));
    }
  }
  context.change(fight, { round: fight.round + 1 });
  noteWhoIsLeft(context, fight, ({ actor }) => !isOutOfFight(context.character(actor, "pool"), context));
  endExpiredEffects(context, fight);
  beginRoundInAreas(context, fight);
  for (const { character } of characters) {
    endOldHelp(context, character);
    if (survivalWays(context, character).length)
      context.follow(character.uuid, remindOfSurvival, { actor: character.uuid });
  }
}

/** A round has no turns, so a player who ends their turn passes for the rest of the round. */
export function advance(context: ActionContext, fight: Fight, step: Advance): void {
  if (isEndOfOwnTurn(step)) setPassed(context, context.character(step.actor, "pool"), true);
  else nextRound(context, fight);
}
