import { opposedChance } from "../rules/odds";
import { Refusal } from "../../../engine/refusal";
import { named, text } from "../../../engine/text";
import type { Play } from "../../../engine/action-context";
import type { Stage } from "../../../engine/world-reader";
import type { PoolCharacter } from "../../../engine/world";
import { type Action, takeAction } from "../take-action";
import { type Aim, BASIC, deed, type DeedArgs, markFigure, targetOf, typedDifficulty } from "../roll-action";
import { passes, rollToResist, showOdds } from "../rolling";
import { poolFor } from "../dice-pool";
import { type Trait, traitNamed, traitOf } from "../traits";

/** P2, P3: a skill or attribute roll. */
export const roll = deed({
  kind: "pool.roll",
  card: "plain",
  attempt: (stage, character, args) => ({
    trait: traitOf(stage, character, args),
    free: args.free,
    kind: args.affected,
  }),
  aim: (_stage, _character, args) => ({ difficulty: typedDifficulty(args) ?? BASIC }),
  run(play, character, attempt, args) {
    play.title = text("PNP.Pool.Roll.Title", { who: named(character), trait: attempt.trait.label });
    if (attempt.free) play.subtitle = text("PNP.Pool.Roll.Free");
    const action = takeAction(play, character, attempt);
    if (!action) return;
    const difficulty = markFigure(play, typedDifficulty(args) ?? BASIC);
    if (!passes(play, action, difficulty)) return play.outcome("plain", text("PNP.Pool.Failure"));
    const advantage = action.successes - difficulty.value;
    play.outcome(
      "good",
      text("PNP.Pool.Success"),
      advantage ? text("PNP.Pool.Roll.Advantage", { advantage }) : undefined,
    );
  },
});

export function opposition(stage: Stage, resister: PoolCharacter, trait: Trait): Aim["opposed"] {
  return { dice: poolFor(stage, resister, { trait, free: true }).dice, secret: resister.uuid };
}

/** P3: the one who acts needs more successes than the one who resists. */
export function overcomes(play: Play, action: Action, resister: PoolCharacter, trait: Trait): boolean {
  const resisted = rollToResist(play, "resist", resister, trait);
  const chance = () => opposedChance({ dice: action.dice, against: resisted.dice }, play.rulings.pool);
  showOdds(play, text("PNP.Pool.Odds.ToSucceed"), chance, resister.uuid);
  return action.successes > resisted.successes;
}

function resisting(stage: Stage, character: PoolCharacter, args: DeedArgs): { target: PoolCharacter; trait: Trait } {
  const target = targetOf(stage, args);
  if (!target || target === character) throw new Refusal("PNP.Pool.Refused.NoOpponent");
  if (args.resist?.trim()) return { target, trait: traitNamed(stage, target, args.resist) };
  const { core, label, attribute } = traitOf(stage, character, args);
  const skill = core ?? (typeof label === "string" ? label : undefined);
  return { target, trait: traitOf(stage, target, { skill, attribute, untrained: true }) };
}

/** P3: an opposed roll. Unless it says otherwise, the other resists with the same trait. */
export const oppose = deed({
  kind: "pool.oppose",
  card: "action",
  attempt: roll.attempt,
  aim(stage, character, args) {
    const { target, trait } = resisting(stage, character, args);
    // What the other calls their own skill is not known until they roll it.
    const called = args.resist?.trim() || traitOf(stage, character, args).label;
    const notes = [text("PNP.Pool.Oppose.Resists", { who: named(target), trait: called })];
    return { opposed: opposition(stage, target, trait), notes };
  },
  run(play, character, attempt, args) {
    const { uuid, trait } = play.once("resister", () => {
      const { target, trait } = resisting(play, character, args);
      return { uuid: target.uuid, trait };
    });
    const target = play.character(uuid, "pool");
    const both = { who: named(character), target: named(target) };
    play.title = text("PNP.Pool.Oppose.Title", both);
    const action = takeAction(play, character, attempt);
    if (!action) return;
    if (overcomes(play, action, target, trait)) {
      play.outcome("good", text("PNP.Pool.Success"), text("PNP.Pool.Oppose.Wins", both));
    } else {
      play.outcome("plain", text("PNP.Pool.Failure"), text("PNP.Pool.Oppose.Loses", both));
    }
  },
});
