import * as v from "valibot";
import { defineAction } from "../../../engine/action";
import type { ActionContext } from "../../../engine/action-context";
import { ref } from "../../../engine/intent";
import { Refusal } from "../../../engine/refusal";
import { mention, type Text, text } from "../../../engine/text";
import type { PoolCharacter } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import { spendDrama } from "../../common/drama";
import { BASIC_DIFFICULTY, figureOf } from "../roll-action";
import { passes, rollDice } from "../rolling";
import * as mortal from "../rules/mortal";
import { bodyOf, currentRound, endGrapples, fateOfCharacter, isOut } from "../status";
import { traitOf } from "../traits";

export function setBody(context: ActionContext, character: PoolCharacter, body: mortal.Body): void {
  context.change(character, { system: { wounds: { value: body.wounds }, mortal: body.mortal } });
}

export const openSurvivalRoll = (character: PoolCharacter, world: WorldReader) =>
  mortal.survivalRollOf(bodyOf(character), world.rulings.pool);

function hasTried(character: PoolCharacter, world: WorldReader): boolean {
  const { tried, lastChance } = character.system.mortal;
  return !lastChance && tried !== "" && tried === currentRound(character, world);
}

/** Whether they have a roll to make that they cannot put off. */
export function owesRoll(character: PoolCharacter, world: WorldReader): boolean {
  if (!openSurvivalRoll(character, world)?.fatal || hasTried(character, world)) return false;
  return character.system.mortal.lastChance || currentRound(character, world) !== "";
}

export interface SurvivalOption {
  label: Text;
  args: { actor: string; way: mortal.Way; passOut?: boolean };
}

/** P20-P22: what a Mortally Wounded character can do for themselves now. Cards, sheet and board all offer these. */
export function survivalOptions(character: PoolCharacter, world: WorldReader): SurvivalOption[] {
  const trial = openSurvivalRoll(character, world);
  if (!trial) return [];
  const actor = character.uuid;
  const ways = trial.ways.filter((way) => (way === "drama" ? character.system.drama > 0 : !hasTried(character, world)));
  if (trial.goal !== "live") {
    const label = (way: mortal.Way) => text(`PNP.Pool.Try.${trial.goal}`, { way: text(`PNP.Pool.Way.${way}`) });
    return ways.map((way) => ({ label: label(way), args: { actor, way } }));
  }
  return ways.flatMap((way) => [
    ...(character.system.mortal.unconscious ? [] : [{ label: text("PNP.Pool.Try.LiveAwake"), args: { actor, way } }]),
    { label: text("PNP.Pool.Try.live"), args: { actor, way, passOut: true } },
  ]);
}

/** Puts on the card whatever now falls to the character's player, or to the GM. */
export function offerSurvival(context: ActionContext, character: PoolCharacter): void {
  for (const { label, args } of survivalOptions(character, context))
    context.offer(label, character.uuid, survive, args);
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
  return passes(context, rolled, figureOf(context, BASIC_DIFFICULTY, `${attribute} difficulty`));
}

/** P20-P23: a character's own survival roll, or the Drama point that stands in for it. */
export const survive = defineAction({
  kind: "pool.survive",
  by: "owner",
  card: "action",
  args: v.object({ actor: ref, way: v.picklist(["might", "will", "drama"]), passOut: v.optional(v.boolean()) }),
  run(context, { actor, way, passOut }) {
    const character = context.character(actor, "pool");
    const who = mention(character);
    const trial = context.once("trial", () => {
      const open = openSurvivalRoll(character, context);
      if (!open) throw new Refusal("PNP.Pool.Refused.NoTrial", { who });
      context.require(open.ways.includes(way), "PNP.Pool.Refused.MightOnly", { who });
      if (way === "drama") spendDrama(context, character);
      else context.require(!hasTried(character, context), "PNP.Pool.Refused.Tried", { who });
      if (way !== "drama")
        context.change(character, { system: { mortal: { tried: currentRound(character, context) } } });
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
export const remindOfSurvival = defineAction({
  kind: "pool.due",
  by: "gm",
  card: "action",
  args: v.object({ actor: ref }),
  run(context, { actor }) {
    const character = context.character(actor, "pool");
    const who = mention(character);
    context.title = text("PNP.Pool.Due.Title", { who });
    context.note(text(`PNP.Pool.Due.${context.rulings.pool.genre}`, { who }), {
      warning: owesRoll(character, context),
    });
    offerSurvival(context, character);
  },
});

/** P23: a major character's death is the GM's to confirm. One who is spared is stable. */
export const decideFate = defineAction({
  kind: "pool.settle",
  by: "gm",
  card: "action",
  args: v.object({ actor: ref, dies: v.boolean() }),
  run(context, { actor, dies }) {
    const character = context.character(actor, "pool");
    const who = mention(character);
    const state = fateOfCharacter(character, context);
    if (state === "well") throw new Refusal("PNP.Pool.Refused.NotDying", { who });
    if (state === "dead") throw new Refusal("PNP.Pool.Refused.Dead", { who });
    context.require(state !== "stable", "PNP.Pool.Refused.Stable", { who });
    context.title = text("PNP.Pool.Settle.Title", { who });
    setBody(context, character, (dies ? mortal.killed : mortal.stabilized)(bodyOf(character)));
    if (dies) context.outcome("grave", text("PNP.Pool.Fate.dead"), text("PNP.Pool.Settle.Dies", { who }));
    else context.outcome("good", text("PNP.Pool.Passed.stabilize"), text("PNP.Pool.After.stabilize", { who }));
    if (isOut(character, context)) endGrapples(context, character);
  },
});
