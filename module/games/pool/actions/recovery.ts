import type { ActionContext, Text, WorldReader } from "../../../engine";
import { actorArgs, characterAction, impossibleUnless, mention, text } from "../../../engine";
import { dramaObjections, spendDrama } from "../../common/drama";
import { defineRoll, type RollArgs } from "../roll-action";
import { BASIC_DIFFICULTY, meetsDifficultyWithOdds } from "../rolling";
import { type Attribute, ATTRIBUTES } from "../rules/dice";
import type { PoolCharacter } from "../schema/actor";
import { endStun, isOutOfFight, isStunned } from "../status";
import { takeAction } from "../take-action";
import { bestAttribute, type Trait, traitOf } from "../traits";

const stunObjections = (character: PoolCharacter) =>
  impossibleUnless(isStunned(character), "PNP.Pool.Refused.NotStunned", { who: mention(character) });

/** P18: Might is a poor fit for a social or mental Stun. That is a warning, since the veto is the table's. */
function poorFitWarnings({ system: { stun } }: PoolCharacter, attribute: Attribute): Text[] {
  if (attribute !== "might" || stun.cause === "physical" || stun.cause === "none") return [];
  return [text("PNP.Pool.Recover.IllFitting", { cause: text(`PNP.Pool.Cause.${stun.cause}`) })];
}

/** The attribute that was asked for, or else their best among those that fit. */
function recoveryTrait(world: WorldReader, character: PoolCharacter, { attribute }: RollArgs): Trait {
  const fitting = ATTRIBUTES.filter((each) => !poorFitWarnings(character, each).length);
  return traitOf(world, character, { attribute: attribute || bestAttribute(character, fitting) });
}

function recoverFromStun(context: ActionContext, character: PoolCharacter): void {
  endStun(context, character);
  const detail = text("PNP.Pool.Recover.DoneDetail", { who: mention(character) });
  context.outcome("good", text("PNP.Pool.Recover.Done"), detail);
}

/** P18: the recovery roll. */
export const recover = defineRoll({
  kind: "pool.recover",
  card: "plain",
  label: "PNP.Pool.Deed.recover",
  button: { label: "PNP.Pool.Urge.recover", heading: "PNP.Pool.Urge.stun", places: ["sheet", "row"], stays: true },
  fields: ["attribute"],
  attributes: ATTRIBUTES,
  objections: (_, character) => stunObjections(character),
  attempt: (world, character, args) => ({ trait: recoveryTrait(world, character, args), atLeastOne: true }),
  opposition: (world, character, args) => ({
    difficulty: BASIC_DIFFICULTY,
    notes: poorFitWarnings(character, recoveryTrait(world, character, args).attribute),
  }),
  run(context, character, attempt) {
    context.title = text("PNP.Pool.Recover.Title", { who: mention(character) });
    context.once("fit", () =>
      poorFitWarnings(character, attempt.trait.attribute).forEach((note) => context.note(note, { warning: true })),
    );
    const action = takeAction(context, character, attempt);
    if (!action) return;
    if (!meetsDifficultyWithOdds(context, action)) return context.outcome("plain", text("PNP.Pool.Recover.Still"));
    recoverFromStun(context, character);
  },
});

/** P18: a Drama point ends a Stun at once, and is not an action. */
export const shakeOff = characterAction("pool", {
  kind: "pool.shakeOff",
  card: "plain",
  args: actorArgs,
  button: { label: "PNP.Pool.Urge.shakeOff", heading: "PNP.Pool.Urge.stun", places: ["sheet", "row"] },
  objections: (_, character) => [...stunObjections(character), ...dramaObjections(character)],
  options: (world, character) => (isOutOfFight(character, world) ? [] : [{ args: {} }]),
  run(context, character) {
    context.title = text("PNP.Pool.Recover.ShakesOff", { who: mention(character) });
    context.once("drama", () => spendDrama(context, character));
    recoverFromStun(context, character);
  },
});
