import * as v from "valibot";
import type { ActionContext, Button, Fight, InFight, Objection, WorldReader } from "../../../engine";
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
import type { Advance } from "../../common/game";
import {
  actionsSoFar,
  changeRoundActions,
  fightingObjections,
  isDone,
  roundActionsOf,
  runningFightOf,
} from "../round-actions";
import type { PoolCharacter } from "../schema/actor";
import { MAX_ACTIONS } from "../schema/fight";
import { complications } from "../schema/map";
import { fateOfCharacter, isStunned } from "../status";
import { dropHeldActions, requireRound, stillHeld } from "./clash";
import { unstun } from "./recovery";
import { owesRoll, remindOfSurvival, survivalOptions } from "./survival";

function requireRunningFight(world: WorldReader, character: PoolCharacter, round?: number): InFight {
  const inFight = runningFightOf(world, character);
  if (!inFight) throw new Refusal("PNP.Pool.Refused.NotFighting", { who: mention(character) });
  requireRound(inFight.fight, round);
  return inFight;
}

function countObjections(world: WorldReader, character: PoolCharacter, count: number, byGM: boolean): Objection[] {
  const { used, declared } = actionsSoFar(world, character);
  const who = mention(character);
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
    const { round } = requireRunningFight(world, character).fight;
    for (let actions = 0; actions <= MAX_ACTIONS; actions++) {
      if (!countObjections(world, character, actions, byGM).length) yield { args: { round, actions } };
    }
  },
  run(context, character, { round, actions }) {
    const inFight = requireRunningFight(context, character, round);
    const count = wholeNumber(text("PNP.Term.Actions"), actions, 0, MAX_ACTIONS);
    context.check(countObjections(context, character, count, context.run.byGM));
    context.title = text("PNP.Pool.Round.Declares", { who: mention(character), count });
    changeRoundActions(context, inFight, { declared: count, passed: false });
  },
});

function giveUp(context: ActionContext, inFight: InFight, passed: boolean): void {
  context.title = text(passed ? "PNP.Pool.Round.Passes" : "PNP.Pool.Round.Resumes", {
    who: { who: inFight.fighter.actor },
  });
  changeRoundActions(context, inFight, { passed });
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
    const { fight, fighter } = requireRunningFight(world, character);
    const { passed } = roundActionsOf({ fight, fighter });
    if (!passed && isDone(fight, fighter, world)) return [];
    return [{ args: { round: fight.round, passed: !passed }, button: passed ? RESUME : PASS }];
  },
  run: (context, character, { round, passed }) =>
    giveUp(context, requireRunningFight(context, character, round), passed),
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
    const idle = list.find(({ melee, ranged, movement }) => !melee && !ranged && !movement);
    if (idle) throw new Refusal("PNP.Pool.Refused.AffectsNothing", { name: idle.name });
    const names = list.map(({ name }) => name || text("PNP.Pool.Part.Complication"));
    context.title = list.length ? text("PNP.Pool.Round.Complicated", { names }) : text("PNP.Pool.Round.Uncomplicated");
    context.announced = true;
    context.change(context.fight(fight), { system: { pool: { complications: list } } });
  },
});

/** P18: whether the round, if it ended now, would be a Stunned character's quiet one. */
export function isQuiet(character: PoolCharacter, inFight: InFight, world: WorldReader): boolean {
  if (!isStunned(character) || fateOfCharacter(character, world) === "dead") return false;
  return character.system.stun.disturbed !== roundStamp(inFight.fight) && !roundActionsOf(inFight).used;
}

const presentIn = (world: WorldReader, fight: Fight) =>
  world.fighters(fight).flatMap((fighter) => {
    const character = world.find(fighter.actor, "pool");
    return character ? [{ character, fighter }] : [];
  });

const passesOnly = (step: Advance): step is Required<Advance> => step.to === "turn" && Boolean(step.actor);

export function advanceObjections(world: WorldReader, fight: Fight, step: Advance): Objection[] {
  if (!fight.round || passesOnly(step)) return [];
  const owing = presentIn(world, fight).flatMap(({ character }) =>
    owesRoll(character, world) ? mention(character) : [],
  );
  return [
    ...objectUnless(!stillHeld(world, fight).length, "PNP.Pool.Refused.StillHeld"),
    ...objectUnless(!owing.length, "PNP.Pool.Refused.OwesRoll", { who: owing }),
  ];
}

function nextRound(context: ActionContext, fight: Fight): void {
  const present = presentIn(context, fight);
  context.title = text("PNP.Pool.Round.Title", { round: fight.round + 1 });
  context.announced = true;
  if (fight.round) {
    dropHeldActions(context, fight);
    for (const { character, fighter } of present) {
      if (!isQuiet(character, { fight, fighter }, context)) continue;
      unstun(context, character);
      context.note(text("PNP.Pool.Recover.Quiet", { who: mention(character) }));
    }
  }
  context.change(fight, { round: fight.round + 1 });
  for (const { character } of present) {
    if (survivalOptions(context, character).length)
      context.follow(character.uuid, remindOfSurvival, { actor: character.uuid });
  }
}

/** A round has no turns, so a player who ends theirs is done for the round. */
export function advance(context: ActionContext, fight: Fight, step: Advance): void {
  if (passesOnly(step)) giveUp(context, requireRunningFight(context, context.character(step.actor, "pool")), true);
  else nextRound(context, fight);
}
