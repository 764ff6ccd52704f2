import type { ActionContext } from "../../../engine/action-context";
import { mention, text } from "../../../engine/text";
import type { PoolCharacter } from "../../../engine/world";
import { distance } from "../areas/distance";
import { spoilQuietRound, stun } from "../damage";
import { defineRoll, distanceOnLanding, figureOf, isClear, type RollArgs, strikeAt, targetOf } from "../roll-action";
import { passes } from "../rolling";
import type { Attribute } from "../rules/dice";
import type { StunCause } from "../schema/actor";
import { isStunned } from "../status";
import { takeAction } from "../take-action";
import type { Target, Targeting } from "../targeting";
import { beyondSight, chosenTargeting, UNTARGETED, withTypedDifficulty } from "../targeting";
import { attributeName, traitOf } from "../traits";

const RESISTING = ["will", "cunning"] as const;

const usualAttribute = ({ cause }: RollArgs) => (cause === "mental" ? "cunning" : "will");

function resistance(quarry: Target | undefined, attribute: Attribute): Targeting {
  if (!quarry) return UNTARGETED;
  const { uuid: secret, system } = quarry.target;
  const label = attributeName(attribute);
  const parts = [{ label, value: system.attributes[attribute], secret }];
  return { difficulty: { label, parts, secret }, notes: [], obstacles: beyondSight(quarry) };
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
  attempt(world, character, args) {
    const trait = traitOf(world, character, args);
    const isCombat = trait.core === "fighting" || trait.core === "shooting";
    return { trait, objections: isCombat ? [text("PNP.Pool.Refused.CombatSkill", { skill: trait.label })] : [] };
  },
  aim(world, character, args) {
    const target = targetOf(world, args);
    const quarry = target && { target, apart: distance(world, character, target) };
    return withTypedDifficulty(resistance(quarry, usualAttribute(args)), args);
  },
  run(context, character, attempt, args) {
    const target = targetOf(context, args);
    const who = mention(character);
    const cause = args.cause ?? "social";
    context.require(target !== character, "PNP.Pool.Refused.Self", { who });
    context.title = target
      ? text("PNP.Pool.Maneuver.Title", { who, target: mention(target) })
      : text("PNP.Pool.Maneuver.TitleAlone", { who });
    context.subtitle = text(`PNP.Pool.Maneuver.${cause}`);
    const action = takeAction(context, character, attempt);
    if (!action) return;

    const options = RESISTING.map((value) => ({ value, label: attributeName(value) }));
    const usual = usualAttribute(args);
    const attribute = target ? context.choice("resist", text("PNP.Pool.ResistedBy"), usual, options) : usual;
    const quarry = target && { target, apart: distanceOnLanding(context, character, target) };
    const aim = chosenTargeting(context, resistance(quarry, attribute), args);
    if (!isClear(context, action, aim.obstacles)) return;
    if (target) spoilQuietRound(context, target);
    const hit = passes(context, action, figureOf(context, aim.difficulty));
    context.strike(strikeAt(target, hit), () =>
      hit ? succeed(context, target, cause) : context.outcome("plain", text("PNP.Pool.Failure")),
    );
  },
});
