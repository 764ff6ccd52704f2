import * as v from "valibot";
import { defineAction } from "../../../engine/action";
import type { ActionContext } from "../../../engine/action-context";
import { ref } from "../../../engine/intent";
import { Refusal } from "../../../engine/refusal";
import { mention, type Text, text } from "../../../engine/text";
import type { PoolCharacter } from "../../../engine/world";
import { spendDrama } from "../../common/drama";
import { BASIC_DIFFICULTY, defineRoll, figureOf, type RollArgs } from "../roll-action";
import { passes } from "../rolling";
import { type Attribute, ATTRIBUTES } from "../rules/dice";
import { isStunned } from "../status";
import { takeAction } from "../take-action";
import { traitOf } from "../traits";

export function unstun(context: ActionContext, character: PoolCharacter): void {
  context.change(character, { system: { stun: { cause: "none", disturbed: "" } } });
}

function checkStunned(character: PoolCharacter): void {
  if (!isStunned(character)) throw new Refusal("PNP.Pool.Refused.NotStunned", { who: mention(character) });
}

/** P18: brawn is a poor answer to a Stun that was not a blow. It is flagged for the table, and never barred. */
function poorFitWarnings({ system: { stun } }: PoolCharacter, attribute: Attribute): Text[] {
  if (attribute !== "might" || stun.cause === "physical" || stun.cause === "none") return [];
  return [text("PNP.Pool.Recover.IllFitting", { cause: text(`PNP.Pool.Cause.${stun.cause}`) })];
}

/** Their best attribute among those that fit. */
export function likeliestRecovery(character: PoolCharacter): Attribute {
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
  attempt(world, character, args) {
    checkStunned(character);
    return { trait: traitOf(world, character, wanted(character, args)), atLeastOne: true };
  },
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
    if (!passes(context, action, figureOf(context, BASIC_DIFFICULTY)))
      return context.outcome("plain", text("PNP.Pool.Recover.Still"));
    unstun(context, character);
    context.outcome("good", text("PNP.Pool.Recover.Done"), text("PNP.Pool.Recover.DoneDetail", { who }));
  },
});

/** P18: a Drama point ends a Stun at once, and is not an action. */
export const shakeOff = defineAction({
  kind: "pool.shakeOff",
  by: "owner",
  card: "plain",
  args: v.object({ actor: ref }),
  run(context, { actor }) {
    const character = context.character(actor, "pool");
    const who = mention(character);
    context.title = text("PNP.Pool.Recover.ShakesOff", { who });
    context.once("drama", () => {
      checkStunned(character);
      spendDrama(context, character);
    });
    unstun(context, character);
    context.outcome("good", text("PNP.Pool.Recover.Done"), text("PNP.Pool.Recover.DoneDetail", { who }));
  },
});
