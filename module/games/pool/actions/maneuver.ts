import { type ActionContext, mention, text } from "../../../engine";
import { spoilQuietRound, stun } from "../damage";
import { defineRoll, isClear, type RollArgs, strikeAt, targetOf } from "../roll-action";
import { difficultyFigure, passes } from "../rolling";
import type { Attribute } from "../rules/dice";
import type { PoolCharacter, StunCause } from "../schema/actor";
import { isStunned } from "../status";
import { takeAction } from "../take-action";
import type { Target, Targeting } from "../targeting";
import {
  aimAt,
  aimOnLanding,
  announceTarget,
  beyondSight,
  chosenTargeting,
  UNTARGETED,
  withTypedDifficulty,
} from "../targeting";
import { attributeName, defaultManeuverTrait, traitOf } from "../traits";

const RESISTING = ["will", "cunning"] as const;

const usualAttribute = ({ cause }: RollArgs) => (cause === "mental" ? "cunning" : "will");

function resistance(aimed: Target | undefined, attribute: Attribute): Targeting {
  if (!aimed) return UNTARGETED;
  const { uuid: secret, system } = aimed.target;
  const label = attributeName(attribute);
  const parts = [{ label, value: system.attributes[attribute], secret }];
  return { difficulty: { label, parts, secret }, notes: [], obstacles: beyondSight(aimed) };
}

function succeed(context: ActionContext, target: PoolCharacter | undefined, cause: StunCause): void {
  if (!target) return context.outcome("good", text("PNP.Pool.Success"));
  const about = { who: mention(target) };
  if (isStunned(target)) {
    return context.outcome("plain", text("PNP.Pool.Maneuver.Already"), text("PNP.Pool.Maneuver.NeverWounds", about));
  }
  stun(context, target, cause);
  context.outcome("bad", text("PNP.Pool.Part.Stunned"), text("PNP.Pool.Hurt.StunnedDetail", about));
}

/** P15: a maneuver, or one exchange in a duel of wits. */
export const maneuver = defineRoll({
  kind: "pool.maneuver",
  card: "attack",
  label: "PNP.Pool.Deed.maneuver",
  button: { label: "PNP.Pool.Short.maneuver", icon: "conversation", places: ["sheet", "menu"], stays: true },
  fields: ["target", "skill", "attribute", "cause", "difficulty"],
  defaults: defaultManeuverTrait,
  attempt(world, character, args) {
    const trait = traitOf(world, character, args);
    const isCombat = trait.core === "fighting" || trait.core === "shooting";
    return { trait, objections: isCombat ? [text("PNP.Pool.Refused.CombatSkill", { skill: trait.label })] : [] };
  },
  aim: (world, character, args) =>
    withTypedDifficulty(resistance(aimAt(world, character, targetOf(world, args)), usualAttribute(args)), args),
  run(context, character, attempt, args) {
    const target = announceTarget(context, character, args, [
      "PNP.Pool.Maneuver.Title",
      "PNP.Pool.Maneuver.TitleAlone",
    ]);
    const cause = args.cause ?? "social";
    context.subtitle = text(`PNP.Pool.Maneuver.${cause}`);
    const action = takeAction(context, character, attempt);
    if (!action) return;

    const options = RESISTING.map((value) => ({ value, label: attributeName(value) }));
    const usual = usualAttribute(args);
    const attribute = target ? context.choice("resist", text("PNP.Pool.ResistedBy"), usual, options) : usual;
    const aimed = aimOnLanding(context, character, target);
    const aim = chosenTargeting(context, resistance(aimed, attribute), args);
    if (!isClear(context, action, aim.obstacles)) return;
    if (target) spoilQuietRound(context, target);
    const hit = passes(context, action, difficultyFigure(context, aim.difficulty));
    context.strike(strikeAt(target, hit), () =>
      hit ? succeed(context, target, cause) : context.outcome("plain", text("PNP.Pool.Failure")),
    );
  },
});
