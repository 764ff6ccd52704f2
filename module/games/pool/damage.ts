import { type ActionContext, mention, part, text } from "../../engine";
import { offerSurvival } from "./actions/survival";
import { difficultyFigure } from "./rolling";
import { damageResult, rollResult } from "./rules/dice";
import { MAX_WOUNDS, NO_MORTAL_STATE, type PoolCharacter, type StunCause } from "./schema/actor";
import {
  changeMortal,
  currentRound,
  endGrapples,
  fateOf,
  isOut,
  isStunned,
  KILLED,
  woundLimit,
  woundsOf,
} from "./status";
import { subdueWith } from "./subdue";
import { toughnessParts } from "./traits";

/**
 * The round in which the action landed. It is kept, so that an Apply in a later round does not move it. Damage that
 * belongs to the end of a round calls this first, with that round.
 */
export const roundOfLanding = (context: ActionContext, target: PoolCharacter, ended?: string) =>
  context.once(`round ${target.uuid}`, () => ended ?? currentRound(target, context));

/** P18: any attack or maneuver on a Stunned character spoils their quiet round, hit or miss. */
export function spoilQuietRound(context: ActionContext, target: PoolCharacter): void {
  if (isStunned(target)) context.change(target, { system: { stun: { disturbed: roundOfLanding(context, target) } } });
}

/** P17. A Stun that is already there keeps its cause. */
export function stun(context: ActionContext, target: PoolCharacter, cause: StunCause): void {
  if (!isStunned(target)) context.change(target, { system: { stun: { cause } } });
  spoilQuietRound(context, target);
}

/** P20-P22: what a further wound does to a major character. */
const FURTHER_WOUND = {
  gritty: { doomed: true },
  cinematic: { going: false, spent: true },
  epic: { lastChance: true },
};

/** P19-P23: adds the wounds of one hit. However many they are, only a later hit is a further wound. */
function addWounds(context: ActionContext, target: PoolCharacter, wounds: number, subdues: boolean): void {
  const { genre } = context.rulings.pool;
  const isMinor = target.system.rank === "minor";
  const before = fateOf(target, context);
  const count = woundsOf(target, context);
  const total = before === "well" ? Math.min(count + wounds, woundLimit(target.system, context.rulings)) : count;
  const args = { who: mention(target), wounds: total - count, total };
  if (before === "dead")
    return context.outcome("plain", text("PNP.Pool.Fate.dead"), text("PNP.Pool.Refused.Dead", args));

  const wasOut = isOut(target, context);
  if (before === "well") context.change(target, { system: { wounds: { value: total }, mortal: NO_MORTAL_STATE } });
  if (subdues && fateOf(target, context) !== "well") {
    subdueWith(context, target, { wasOut, isFurther: before !== "well" });
    if (context.run.applies) offerSurvival(context, target);
    return;
  }
  if (before !== "well" && before !== "doomed")
    changeMortal(context, target, { stable: false, ...(!isMinor && FURTHER_WOUND[genre]) });
  const after = fateOf(target, context);
  if (after === "well") {
    const key = args.wounds === 1 ? "PNP.Pool.Hurt.Wound" : "PNP.Pool.Hurt.Wounds";
    const brief = text("PNP.Pool.Hurt.AndStunned", { wounds: text(key, { wounds: args.wounds }) });
    return context.outcome("bad", text(key, args), text("PNP.Pool.Hurt.Total", args), brief);
  }

  // P20: a Gritty character's rolls start in the next round. The others may try at once.
  if (before === "well")
    changeMortal(context, target, { tried: genre === "gritty" ? roundOfLanding(context, target) : "" });
  if (isMinor) {
    // It is stored, so that they stay dead in another genre.
    if (after === "dead") changeMortal(context, target, KILLED);
    const name = after === "dead" ? "Killed" : "Felled";
    context.outcome("grave", text(`PNP.Pool.Hurt.${name}`), text(`PNP.Pool.Hurt.${name}Detail`, args));
  } else if (before === "well") {
    context.outcome("grave", text("PNP.Pool.Hurt.Mortal"), text(`PNP.Pool.Mortal.${genre}`, args));
  } else {
    context.outcome("grave", text("PNP.Pool.Hurt.Further"), text(`PNP.Pool.Further.${genre}`, args));
  }
  if (isOut(target, context)) endGrapples(context, target);
  if (context.run.applies) offerSurvival(context, target);
}

/** P14: what damage successes do to a target. The GM overrules the wounds by `key`. */
export function applyDamage(
  context: ActionContext,
  target: PoolCharacter,
  successes: number,
  toughness: number,
  { key = "wounds", subdues = false } = {},
): void {
  const who = mention(target);
  if (!rollResult({ successes, difficulty: toughness }).success) {
    return context.outcome("plain", text("PNP.Pool.Hurt.None"), text("PNP.Pool.Hurt.NoneDetail", { who }));
  }
  const stunned = isStunned(target);
  const result = damageResult({ successes, toughness, stunned });
  const parts = [
    { label: text("PNP.Pool.Part.BeyondToughness"), value: result.wounds - Number(stunned), secret: target.uuid },
    ...part("PNP.Pool.Part.AlreadyStunned", Number(stunned)),
  ];
  // The number is secret because it can go past the end of the wound track, and would then reveal Toughness.
  const figure = context.figure(key, text("PNP.Term.Wounds"), parts, { max: MAX_WOUNDS, secret: target.uuid });
  context.show({ type: "figure", figure });
  stun(context, target, "physical");
  if (figure.value) addWounds(context, target, figure.value, subdues);
  else context.outcome("bad", text("PNP.Pool.Part.Stunned"), text("PNP.Pool.Hurt.StunnedDetail", { who }));
}

/** P24, G3: what one damage roll does to one of several targets, against their own Toughness. */
export function applyDamageToOne(
  context: ActionContext,
  target: PoolCharacter,
  successes: number,
  subdues = false,
): void {
  const label = text("PNP.Hazard.ToughnessOf", { who: mention(target) });
  const rating = { label, parts: toughnessParts(target), secret: target.uuid };
  const figure = difficultyFigure(context, rating, `toughness ${target.uuid}`);
  context.show({ type: "figure", figure });
  applyDamage(context, target, successes, figure.value, { key: `wounds ${target.uuid}`, subdues });
}
