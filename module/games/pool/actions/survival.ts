import * as v from "valibot";
import type { ActionContext, ActionOption, Button, Objection, Text, WorldReader } from "../../../engine";
import {
  actorArgs,
  characterAction,
  impossibleUnless,
  mention,
  objectUnless,
  ref,
  Refusal,
  text,
} from "../../../engine";
import { dramaObjections, spendDrama } from "../../common/drama";
import { BASIC_DIFFICULTY, difficultyFigure, passes, rollDice } from "../rolling";
import * as mortal from "../rules/mortal";
import type { PoolCharacter } from "../schema/actor";
import { bodyOf, currentRound, endGrapples, fateOfCharacter, isOut, openSurvivalRoll } from "../status";
import { traitOf } from "../traits";

export function setBody(context: ActionContext, character: PoolCharacter, body: mortal.Body): void {
  context.change(character, { system: { wounds: { value: body.wounds }, mortal: body.mortal } });
}

function hasTried(character: PoolCharacter, world: WorldReader): boolean {
  const { tried, lastChance } = character.system.mortal;
  return !lastChance && tried !== "" && tried === currentRound(character, world);
}

/** Whether they have a roll to make that they cannot put off. */
export function owesRoll(character: PoolCharacter, world: WorldReader): boolean {
  if (!openSurvivalRoll(character, world)?.fatal || hasTried(character, world)) return false;
  return character.system.mortal.lastChance || currentRound(character, world) !== "";
}

function wayObjections(world: WorldReader, character: PoolCharacter, way: mortal.Way): Objection[] {
  const who = { who: mention(character) };
  return [
    ...objectUnless(openSurvivalRoll(character, world)?.ways.includes(way), "PNP.Pool.Refused.MightOnly", who),
    ...(way === "drama"
      ? dramaObjections(character)
      : objectUnless(!hasTried(character, world), "PNP.Pool.Refused.Tried", who)),
  ];
}

/** P20-P22: what a Mortally Wounded character can do for themselves now. A card offers each under its button's hint. */
export function survivalOptions(world: WorldReader, character: PoolCharacter) {
  const { goal, ways = [] } = openSurvivalRoll(character, world) ?? {};
  const option = (args: { way: mortal.Way; passOut?: boolean }, name: string, hint: Text) => {
    const words = { label: `PNP.Pool.Urge.${name}`, heading: `PNP.Pool.Urge.${goal}`, hint };
    const button: Button = {
      ...words,
      places: ["sheet", "row"],
      style: owesRoll(character, world) ? "due" : undefined,
    };
    return { args, hint, button };
  };
  return ways
    .filter((way) => !wayObjections(world, character, way).length)
    .flatMap((way) => {
      if (goal !== "live")
        return option({ way }, way, text(`PNP.Pool.Try.${goal}`, { way: text(`PNP.Pool.Way.${way}`) }));
      const passingOut = option({ way, passOut: true }, way, text("PNP.Pool.Try.live"));
      return character.system.mortal.unconscious
        ? passingOut
        : [option({ way }, "awake", text("PNP.Pool.Try.LiveAwake")), passingOut];
    });
}

/** Puts on the card whatever now falls to the character's player, or to the GM. */
export function offerSurvival(context: ActionContext, character: PoolCharacter): void {
  const actor = character.uuid;
  for (const { hint, args } of survivalOptions(context, character))
    context.offer(hint, actor, survive, { actor, ...args });
  if (fateOfCharacter(character, context) === "doomed") offerFateDecision(context, character);
}

export function offerFateDecision(context: ActionContext, character: PoolCharacter): void {
  const who = mention(character);
  context.offer(text("PNP.Pool.Settle.Kill", { who }), null, decideFate, { actor: character.uuid, dies: true });
  context.offer(text("PNP.Pool.Settle.Spare", { who }), null, decideFate, { actor: character.uuid, dies: false });
}

/** P23: not an action, so the attribute is rolled as it is, at difficulty 1. */
function passesSurvivalRoll(context: ActionContext, character: PoolCharacter, attribute: "might" | "will"): boolean {
  const { label, parts } = context.once(`${attribute} trait`, () => traitOf(context, character, { attribute }));
  const least = Number(context.rulings.pool.emptyPoolRollsOne);
  const rolled = rollDice(context, { key: attribute, who: character.uuid, label, parts, least });
  return passes(context, rolled, difficultyFigure(context, BASIC_DIFFICULTY, `${attribute} difficulty`));
}

/** P20-P23: a character's own survival roll, or the Drama point that stands in for it. */
export const survive = characterAction("pool", {
  kind: "pool.survive",
  card: "action",
  args: v.object({ actor: ref, way: v.picklist(["might", "will", "drama"]), passOut: v.optional(v.boolean()) }),
  buttonPerOption: true,
  options: survivalOptions,
  run(context, character, { way, passOut }) {
    const who = mention(character);
    const trial = context.once("trial", () => {
      const open = openSurvivalRoll(character, context);
      if (!open) throw new Refusal("PNP.Pool.Refused.NoTrial", { who });
      context.check(wayObjections(context, character, way));
      if (way === "drama") spendDrama(context, character);
      else context.change(character, { system: { mortal: { tried: currentRound(character, context) } } });
      return open;
    });
    context.title = text(`PNP.Pool.Trial.${trial.goal}`, { who });
    const passed = way === "drama" || passesSurvivalRoll(context, character, way);
    let body = mortal.afterSurvivalRoll(bodyOf(character), trial, passed);
    if (passed && trial.goal === "live" && !body.mortal.unconscious) {
      if (passOut || !passesSurvivalRoll(context, character, "will")) body = mortal.passedOut(body);
    }
    // Someone who was put out by hand may still be written down as a holder.
    if (isOut(character, context)) endGrapples(context, character);
    setBody(context, character, body);

    if (passed) {
      const detail = trial.goal === "live" ? (body.mortal.unconscious ? "unconscious" : "awake") : trial.goal;
      return context.outcome("good", text(`PNP.Pool.Passed.${trial.goal}`), text(`PNP.Pool.After.${detail}`, { who }));
    }
    if (trial.fatal) context.outcome("grave", text("PNP.Pool.Fate.doomed"), text("PNP.Pool.After.doomed", { who }));
    else context.outcome("plain", text("PNP.Pool.Failure"), text("PNP.Pool.After.failed", { who }));
    if (trial.fatal) endGrapples(context, character);
    offerSurvival(context, character);
  },
});

/** Tells a player that a survival roll has come round. */
export const remindOfSurvival = characterAction("pool", {
  kind: "pool.due",
  by: "gm",
  card: "action",
  args: actorArgs,
  options: (world, character) => (survivalOptions(world, character).length ? [{ args: {} }] : []),
  run(context, character) {
    const who = mention(character);
    context.title = text("PNP.Pool.Due.Title", { who });
    context.note(text(`PNP.Pool.Due.${context.rulings.pool.genre}`, { who }), {
      warning: owesRoll(character, context),
    });
    offerSurvival(context, character);
  },
});

/** P23: a major character's death is the GM's to confirm. One who is spared is stable. */
export const decideFate = characterAction("pool", {
  kind: "pool.settle",
  by: "gm",
  card: "action",
  args: v.object({ actor: ref, dies: v.boolean() }),
  buttonPerOption: true,
  objections(world, character) {
    const who = { who: mention(character) };
    const state = fateOfCharacter(character, world);
    return [
      ...impossibleUnless(state !== "well", "PNP.Pool.Refused.NotDying", who),
      ...impossibleUnless(state !== "dead", "PNP.Pool.Refused.Dead", who),
      ...objectUnless(state !== "stable", "PNP.Pool.Refused.Stable", who),
    ];
  },
  options: (world, character) =>
    [true, false].map((dies): ActionOption<{ dies: boolean }> => {
      if (fateOfCharacter(character, world) !== "doomed") return { args: { dies } };
      const label = dies ? "PNP.Pool.Urge.kill" : "PNP.Pool.Urge.spare";
      return {
        args: { dies },
        button: { label, heading: "PNP.Pool.Urge.fate", places: ["sheet", "row"], style: "due" },
      };
    }),
  run(context, character, { dies }) {
    const who = mention(character);
    context.title = text("PNP.Pool.Settle.Title", { who });
    setBody(context, character, (dies ? mortal.killed : mortal.stabilized)(bodyOf(character)));
    if (dies) context.outcome("grave", text("PNP.Pool.Fate.dead"), text("PNP.Pool.Settle.Dies", { who }));
    else context.outcome("good", text("PNP.Pool.Passed.stabilize"), text("PNP.Pool.After.stabilize", { who }));
    if (isOut(character, context)) endGrapples(context, character);
  },
});
