import * as v from "valibot";
import { type Attribute, ATTRIBUTES } from "../rules/dice";
import { Refusal } from "../../../engine/refusal";
import { named, type Text, text } from "../../../engine/text";
import { spendDrama } from "../../common/drama";
import { ref } from "../../../engine/intent";
import type { Play } from "../../../engine/action-context";
import { procedure } from "../../../engine/action";
import type { PoolCharacter } from "../../../engine/world";
import { takeAction } from "../take-action";
import { isStunned } from "../status";
import { BASIC, deed, type DeedArgs, markFigure } from "../roll-action";
import { passes } from "../rolling";
import { traitOf } from "../traits";

export function unstun(play: Play, character: PoolCharacter): void {
  play.change(character, { system: { stun: { cause: "none", disturbed: "" } } });
}

function checkStunned(character: PoolCharacter): void {
  if (!isStunned(character)) throw new Refusal("PNP.Pool.Refused.NotStunned", { who: named(character) });
}

/** P18: brawn is a poor answer to a Stun that was not a blow. It is flagged for the table, and never barred. */
function illFit({ system: { stun } }: PoolCharacter, attribute: Attribute): Text[] {
  if (attribute !== "might" || stun.cause === "physical" || stun.cause === "none") return [];
  return [text("PNP.Pool.Recover.IllFitting", { cause: text(`PNP.Pool.Cause.${stun.cause}`) })];
}

/** Their best attribute among those that fit. */
export function likeliestRecovery(character: PoolCharacter): Attribute {
  const { attributes } = character.system;
  return ATTRIBUTES.filter((each) => !illFit(character, each).length).reduce((best, each) =>
    attributes[each] > attributes[best] ? each : best,
  );
}

const wanted = (character: PoolCharacter, args: DeedArgs) => ({
  attribute: args.attribute || likeliestRecovery(character),
});

/** P18: the recovery roll. */
export const recover = deed({
  kind: "pool.recover",
  card: "plain",
  attempt(stage, character, args) {
    checkStunned(character);
    return { trait: traitOf(stage, character, wanted(character, args)), atLeastOne: true };
  },
  aim: (stage, character, args) => ({
    difficulty: BASIC,
    notes: illFit(character, traitOf(stage, character, wanted(character, args)).attribute),
  }),
  run(play, character, attempt) {
    const who = named(character);
    play.title = text("PNP.Pool.Recover.Title", { who });
    play.once("fit", () =>
      illFit(character, attempt.trait.attribute).forEach((note) => play.note(note, { warning: true })),
    );
    const action = takeAction(play, character, attempt);
    if (!action) return;
    if (!passes(play, action, markFigure(play, BASIC))) return play.outcome("plain", text("PNP.Pool.Recover.Still"));
    unstun(play, character);
    play.outcome("good", text("PNP.Pool.Recover.Done"), text("PNP.Pool.Recover.DoneDetail", { who }));
  },
});

/** P18: a Drama point ends a Stun at once, and is not an action. */
export const shakeOff = procedure({
  kind: "pool.shakeOff",
  by: "owner",
  card: "plain",
  args: v.object({ actor: ref }),
  run(play, { actor }) {
    const character = play.character(actor, "pool");
    const who = named(character);
    play.title = text("PNP.Pool.Recover.ShakesOff", { who });
    play.once("drama", () => {
      checkStunned(character);
      spendDrama(play, character);
    });
    unstun(play, character);
    play.outcome("good", text("PNP.Pool.Recover.Done"), text("PNP.Pool.Recover.DoneDetail", { who }));
  },
});
