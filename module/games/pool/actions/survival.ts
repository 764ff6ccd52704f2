import type { ActionContext, ActionOption, Button, Text, WorldReader } from "../../../engine";
import { actorArgs, characterAction, impossibleUnless, mention, objectUnless, Refusal, text } from "../../../engine";
import { spendDrama } from "../../common/drama";
import { BASIC_DIFFICULTY, difficultyFigure, meetsDifficultyWithOdds, rollDice } from "../rolling";
import type { PoolCharacter } from "../schema/actor";
import {
  changeMortal,
  currentRound,
  endGrapples,
  fateOf,
  isOut,
  KILLED,
  openSurvivalRoll,
  STABILIZED,
  type SurvivalWay,
} from "../status";
import { knockOut } from "../subdue";
import { DECIDE_FATE, hasTried, isLeftToGM, SURVIVE, survivalWays, wayObjections } from "../survival-offer";
import { traitOf } from "../traits";

export function stabilize(context: ActionContext, character: PoolCharacter): void {
  changeMortal(context, character, STABILIZED);
  const detail = text("PNP.Pool.After.stabilize", { who: mention(character) });
  context.outcome("good", text("PNP.Pool.Passed.stabilize"), detail);
}

/** Whether they have a roll to make that they cannot put off. */
export function owesRoll(character: PoolCharacter, world: WorldReader): boolean {
  if (!openSurvivalRoll(character, world)?.fatal || hasTried(character, world)) return false;
  return character.system.mortal.lastChance || currentRound(character, world) !== "";
}

/** P20-P22: what a Mortally Wounded character can do for themselves now. On a card, `hint` is the label. */
export function survivalOptions(world: WorldReader, character: PoolCharacter) {
  const legal = survivalWays(world, character);
  if (!legal.length) return [];
  const goal = openSurvivalRoll(character, world)?.goal;
  const style = owesRoll(character, world) ? "due" : undefined;
  const option = (args: { way: SurvivalWay; passOut?: boolean }, name: string, hint: Text) => {
    const [label, heading] = [`PNP.Pool.Urge.${name}`, `PNP.Pool.Urge.${goal}`];
    return { args, hint, button: { label, heading, hint, places: ["sheet", "row"], style } satisfies Button };
  };
  if (goal !== "live")
    return legal.map((way) => option({ way }, way, text(`PNP.Pool.Try.${goal}`, { way: text(`PNP.Pool.Way.${way}`) })));
  // P20: one who is still conscious chooses whether to roll Will too, to stay awake.
  return legal.flatMap((way) => [
    ...(character.system.mortal.unconscious ? [] : [option({ way }, "awake", text("PNP.Pool.Try.LiveAwake"))]),
    option({ way, passOut: true }, way, text("PNP.Pool.Try.live")),
  ]);
}

/** Puts buttons on the card for the character's survival rolls, or for the GM to confirm their death. */
export function offerSurvival(context: ActionContext, character: PoolCharacter): void {
  const actor = character.uuid;
  for (const { hint, args } of survivalOptions(context, character))
    context.offer(hint, actor, survive, { actor, ...args });
  if (fateOf(character, context) === "doomed") offerFateDecision(context, character);
}

export function offerFateDecision(context: ActionContext, character: PoolCharacter): void {
  const who = mention(character);
  context.offer(text("PNP.Pool.Settle.Kill", { who }), null, decideFate, { actor: character.uuid, dies: true });
  context.offer(text("PNP.Pool.Settle.Spare", { who }), null, decideFate, { actor: character.uuid, dies: false });
}

/** P23: it is not an action, so the attribute is rolled with no penalties, at difficulty 1. */
function passesSurvivalRoll(context: ActionContext, character: PoolCharacter, attribute: "might" | "will"): boolean {
  const { label, parts } = context.once(`${attribute} trait`, () => traitOf(context, character, { attribute }));
  const least = Number(context.rulings.pool.emptyPoolRollsOne);
  const rolled = rollDice(context, { key: attribute, who: character.uuid, label, parts, least });
  return meetsDifficultyWithOdds(
    context,
    rolled,
    difficultyFigure(context, BASIC_DIFFICULTY, `${attribute} difficulty`),
  );
}

/** P20-P23: a character's own survival roll, or the Drama point that stands in for it. */
export const survive = characterAction("pool", {
  ...SURVIVE,
  card: "action",
  buttonPerOption: true,
  options: survivalOptions,
  run(context, character, { way, passOut }) {
    const who = mention(character);
    const { goal, fatal } = context.once("trial", () => {
      const open = openSurvivalRoll(character, context);
      if (!open) throw new Refusal("PNP.Pool.Refused.NoTrial", { who });
      context.check(wayObjections(context, character, way));
      if (way === "drama") spendDrama(context, character);
      else changeMortal(context, character, { tried: currentRound(character, context) });
      return open;
    });
    context.title = text(`PNP.Pool.Trial.${goal}`, { who });
    const passed = way === "drama" || passesSurvivalRoll(context, character, way);
    const triesToStayAwake = passed && goal === "live" && !passOut && !character.system.mortal.unconscious;
    const isAwake = triesToStayAwake && passesSurvivalRoll(context, character, "will");
    // Someone who was put out by hand may still be stored as a grappler.
    if (isOut(character, context)) endGrapples(context, character);

    if (passed) {
      const results = {
        live: { unconscious: !isAwake },
        keepGoing: { going: true },
        // P26: nobody's own roll brings them round.
        stabilize: { ...STABILIZED, unconscious: character.system.mortal.unconscious },
        stayUp: { lastChance: false },
      };
      changeMortal(context, character, results[goal]);
      const detail = goal === "live" ? (isAwake ? "awake" : "unconscious") : goal;
      return context.outcome("good", text(`PNP.Pool.Passed.${goal}`), text(`PNP.Pool.After.${detail}`, { who }));
    }
    if (goal === "stayUp") {
      changeMortal(context, character, { lastChance: false });
      knockOut(context, character);
    } else if (fatal) {
      changeMortal(context, character, { lastChance: false, doomed: true });
      context.outcome("grave", text("PNP.Pool.Fate.doomed"), text("PNP.Pool.After.doomed", { who }));
      endGrapples(context, character);
    } else {
      context.outcome("plain", text("PNP.Pool.Failure"), text("PNP.Pool.After.failed", { who }));
    }
    offerSurvival(context, character);
  },
});

/** Reminds a player, at the start of a round, that they have a survival roll. */
export const remindOfSurvival = characterAction("pool", {
  kind: "pool.due",
  isReminder: true,
  by: "gm",
  card: "action",
  args: actorArgs,
  options: (world, character) => (survivalWays(world, character).length ? [{ args: {} }] : []),
  run(context, character) {
    const who = mention(character);
    context.title = text("PNP.Pool.Due.Title", { who });
    const warning = owesRoll(character, context);
    const isSubduing = openSurvivalRoll(character, context)?.goal === "stayUp";
    const key = isSubduing ? "PNP.Pool.Subdue.MustStayUp" : `PNP.Pool.Due.${context.rulings.pool.genre}`;
    context.note(text(key, { who }), { warning });
    offerSurvival(context, character);
  },
});

/** P23: a major character's death is the GM's to confirm. One who is spared is stable. */
export const decideFate = characterAction("pool", {
  ...DECIDE_FATE,
  by: "gm",
  card: "action",
  buttonPerOption: true,
  objections(world, character) {
    const who = { who: mention(character) };
    const fate = fateOf(character, world);
    return [
      ...impossibleUnless(fate !== "well", "PNP.Pool.Refused.NotDying", who),
      ...impossibleUnless(fate !== "dead", "PNP.Pool.Refused.Dead", who),
      ...objectUnless(fate !== "stable", "PNP.Pool.Refused.Stable", who),
    ];
  },
  options: (world, character) =>
    [true, false].map((dies): ActionOption<{ dies: boolean }> => {
      if (fateOf(character, world) !== "doomed" && !isLeftToGM(character, world)) return { args: { dies } };
      const words = { label: dies ? "PNP.Pool.Urge.kill" : "PNP.Pool.Urge.spare", heading: "PNP.Pool.Urge.fate" };
      return { args: { dies }, button: { ...words, places: ["sheet", "row"], style: "due" } };
    }),
  run(context, character, { dies }) {
    const who = mention(character);
    context.title = text("PNP.Pool.Settle.Title", { who });
    if (dies) {
      changeMortal(context, character, KILLED);
      context.outcome("grave", text("PNP.Pool.Fate.dead"), text("PNP.Pool.Settle.Dies", { who }));
    } else {
      stabilize(context, character);
    }
    if (isOut(character, context)) endGrapples(context, character);
  },
});
