import { type ActionContext, mention, text } from "../../../engine";
import type { EffectData } from "../../common/effect-fields";
import { effectDetails } from "../../common/effect-text";
import { checkedEffect, leaveEffects } from "../../common/effects";
import { stun } from "../damage";
import { defineRoll, type RollArgs } from "../roll-action";
import { meetsDifficultyWithOdds } from "../rolling";
import type { Attribute } from "../rules/dice";
import type { PoolCharacter, StunCause } from "../schema/actor";
import { isStunned } from "../status";
import {
  previewTargeting,
  sightObjections,
  strikeAt,
  takeTargetedAction,
  TARGET_KEYS,
  type TargetingRule,
} from "../targeting";
import { attributeName, attributeParts, defaultManeuverTrait, traitOf } from "../traits";

const RESISTANCE_OPTIONS = (["will", "cunning"] as const).map((value) => ({ value, label: attributeName(value) }));

const usualResistance = ({ cause }: RollArgs) => (cause === "mental" ? "cunning" : "will");

function resistedBy(attribute: Attribute): TargetingRule {
  return (target, apart) => ({
    difficulty: { label: attributeName(attribute), parts: attributeParts(target, attribute), secret: target.uuid },
    notes: [],
    objections: sightObjections(target, apart),
  });
}

function stunTarget(context: ActionContext, target: PoolCharacter | undefined, cause: StunCause): void {
  if (!target) return context.outcome("good", text("PNP.Pool.Success"));
  const about = { who: mention(target) };
  if (isStunned(target)) {
    return context.outcome("plain", text("PNP.Pool.Maneuver.Already"), text("PNP.Pool.Maneuver.NeverWounds", about));
  }
  stun(context, target, cause);
  context.outcome("bad", text("PNP.Pool.Part.Stunned"), text("PNP.Pool.Hurt.StunnedDetail", about));
}

const RESULT_OPTIONS = (["both", "stun", "effect"] as const).map((value) => ({
  value,
  label: text(`PNP.Pool.Maneuver.Result.${value}`),
}));

/** G2: the player says what the effect is, so the card spells it out, and the GM can take it or the Stun away. */
function stunWithEffect(context: ActionContext, target: PoolCharacter, cause: StunCause, effect: EffectData): void {
  const result = context.choice("result", text("PNP.Pool.Maneuver.Leaves"), "both", RESULT_OPTIONS);
  if (result === "stun") return stunTarget(context, target, cause);
  const stuns = result === "both" && !isStunned(target);
  const [sentence] = leaveEffects(context, target, [effect]);
  if (stuns) stunTarget(context, target, cause);
  else context.outcome("bad", text("PNP.Pool.Plain", { words: effect.name }), sentence);
  if (stuns && sentence) context.note(sentence);
  const does = effectDetails("pool", effect);
  context.note(text("PNP.Pool.Maneuver.Effect", { name: effect.name, does }));
}

/** P15: a maneuver, or one roll in a duel of wits. */
export const maneuver = defineRoll({
  kind: "pool.maneuver",
  card: "attack",
  targetKeys: TARGET_KEYS,
  label: "PNP.Pool.Deed.maneuver",
  button: { label: "PNP.Pool.Short.maneuver", icon: "conversation", places: ["sheet", "menu"], stays: true },
  fields: ["target", "skill", "attribute", "cause", "difficulty", "effect"],
  defaults: defaultManeuverTrait,
  attempt(world, character, args) {
    const trait = traitOf(world, character, args);
    const isCombat = trait.core === "fighting" || trait.core === "shooting";
    return { trait, objections: isCombat ? [text("PNP.Pool.Refused.CombatSkill", { skill: trait.label })] : [] };
  },
  opposition: (world, character, args) => previewTargeting(world, character, args, resistedBy(usualResistance(args))),
  run(context, character, attempt, args) {
    const cause = args.cause ?? "social";
    const effect = args.effect === undefined ? undefined : checkedEffect(args.effect);
    context.subtitle = text(`PNP.Pool.Maneuver.${cause}`);
    const usual = usualResistance(args);
    const chosen = () => context.choice("resist", text("PNP.Pool.ResistedBy"), usual, RESISTANCE_OPTIONS);
    const chooseRule = () => resistedBy(args.targets?.length ? chosen() : usual);
    const titles = ["PNP.Pool.Maneuver.Title", "PNP.Pool.Maneuver.TitleAlone"] as const;
    const landed = takeTargetedAction(context, character, attempt, args, titles, chooseRule);
    if (!landed) return;
    const { action, target, difficulty } = landed;
    const hit = meetsDifficultyWithOdds(context, action, difficulty);
    strikeAt(context, target, { hit }, () => {
      if (!hit) context.outcome("plain", text("PNP.Pool.Failure"));
      else if (target && effect) stunWithEffect(context, target, cause, effect);
      else stunTarget(context, target, cause);
    });
  },
});
