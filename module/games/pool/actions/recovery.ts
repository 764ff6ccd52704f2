import type { ActionContext, Text } from "../../../engine";
import { actorArgs, characterAction, impossibleUnless, mention, text } from "../../../engine";
import { dramaObjections, spendDrama } from "../../common/drama";
import { defineRoll, type RollArgs } from "../roll-action";
import { BASIC_DIFFICULTY, difficultyFigure, passes } from "../rolling";
import { type Attribute, ATTRIBUTES } from "../rules/dice";
import type { PoolCharacter } from "../schema/actor";
import { isOut, isStunned } from "../status";
import { takeAction } from "../take-action";
import { traitOf } from "../traits";

export function unstun(context: ActionContext, character: PoolCharacter): void {
  context.change(character, { system: { stun: { cause: "none", disturbed: "" } } });
}

const stunObjections = (character: PoolCharacter) =>
  impossibleUnless(isStunned(character), "PNP.Pool.Refused.NotStunned", { who: mention(character) });

/** P18: brawn is a poor answer to a Stun that was not a blow. It is flagged for the table, and never barred. */
function poorFitWarnings({ system: { stun } }: PoolCharacter, attribute: Attribute): Text[] {
  if (attribute !== "might" || stun.cause === "physical" || stun.cause === "none") return [];
  return [text("PNP.Pool.Recover.IllFitting", { cause: text(`PNP.Pool.Cause.${stun.cause}`) })];
}

/** Their best attribute among those that fit. */
function likeliestRecovery(character: PoolCharacter): Attribute {
  const { attributes } = character.system;
  return ATTRIBUTES.filter((each) => !poorFitWarnings(character, each).length).reduce((best, each) =>
    attributes[each] > attributes[best] ? each : best,
  );
}

const wanted = (character: PoolCharacter, args: RollArgs) => ({
  attribute: args.attribute || likeliestRecovery(character),
});

/** P18: the recovery roll. */
export const recover = defineRoll({
  kind: "pool.recover",
  card: "plain",
  label: "PNP.Pool.Deed.recover",
  button: { label: "PNP.Pool.Urge.recover", heading: "PNP.Pool.Urge.stun", places: ["sheet", "row"], stays: true },
  fields: ["attribute"],
  attributes: ATTRIBUTES,
  objections: (_, character) => stunObjections(character),
  attempt: (world, character, args) => ({
    trait: traitOf(world, character, wanted(character, args)),
    atLeastOne: true,
  }),
  aim: (world, character, args) => ({
    difficulty: BASIC_DIFFICULTY,
    notes: poorFitWarnings(character, traitOf(world, character, wanted(character, args)).attribute),
  }),
  run(context, character, attempt) {
    const who = mention(character);
    context.title = text("PNP.Pool.Recover.Title", { who });
    context.once("fit", () =>
      poorFitWarnings(character, attempt.trait.attribute).forEach((note) => context.note(note, { warning: true })),
    );
    const action = takeAction(context, character, attempt);
    if (!action) return;
    if (!passes(context, action, difficultyFigure(context, BASIC_DIFFICULTY)))
      return context.outcome("plain", text("PNP.Pool.Recover.Still"));
    unstun(context, character);
    context.outcome("good", text("PNP.Pool.Recover.Done"), text("PNP.Pool.Recover.DoneDetail", { who }));
  },
});

/** P18: a Drama point ends a Stun at once, and is not an action. */
export const shakeOff = characterAction("pool", {
  kind: "pool.shakeOff",
  card: "plain",
  args: actorArgs,
  button: { label: "PNP.Pool.Urge.shakeOff", heading: "PNP.Pool.Urge.stun", places: ["sheet", "row"] },
  objections: (_, character) => [...stunObjections(character), ...dramaObjections(character)],
  options: (world, character) => (isOut(character, world) ? [] : [{ args: {} }]),
  run(context, character) {
    const who = mention(character);
    context.title = text("PNP.Pool.Recover.ShakesOff", { who });
    context.once("drama", () => spendDrama(context, character));
    unstun(context, character);
    context.outcome("good", text("PNP.Pool.Recover.Done"), text("PNP.Pool.Recover.DoneDetail", { who }));
  },
});
