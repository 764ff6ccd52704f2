import { type ActionContext, mention, part, text } from "../../engine";
import { offerSurvival, setBody } from "./actions/survival";
import { damageResult } from "./rules/damage";
import { MAX_DICE, rollResult } from "./rules/dice";
import { afterWounds } from "./rules/mortal";
import { MAX_WOUNDS, type PoolCharacter, type StunCause } from "./schema/actor";
import { bodyOf, currentRound, endGrapples, fateOfCharacter, isOut, isStunned } from "./status";

const roundOfLanding = (context: ActionContext, target: PoolCharacter) =>
  context.once(`round ${target.uuid}`, () => currentRound(target, context));

/** P18: whatever is aimed at a Stunned character spoils their quiet round, hit or miss. */
export function spoilQuietRound(context: ActionContext, target: PoolCharacter): void {
  if (isStunned(target)) context.change(target, { system: { stun: { disturbed: roundOfLanding(context, target) } } });
}

/** P17. A Stun that is already there keeps its cause. */
export function stun(context: ActionContext, target: PoolCharacter, cause: StunCause): void {
  if (!isStunned(target)) context.change(target, { system: { stun: { cause } } });
  spoilQuietRound(context, target);
}

/** P19-P22 */
function wound(context: ActionContext, target: PoolCharacter, wounds: number): void {
  const rulings = context.rulings.pool;
  const before = fateOfCharacter(target, context);
  const count = target.system.wounds.value;
  setBody(context, target, afterWounds(bodyOf(target), wounds, rulings));
  const after = fateOfCharacter(target, context);
  const args = { who: mention(target), wounds: target.system.wounds.value - count, total: target.system.wounds.value };
  if (after === "well") {
    const key = args.wounds === 1 ? "PNP.Pool.Hurt.Wound" : "PNP.Pool.Hurt.Wounds";
    return context.outcome("bad", text(key, args), text("PNP.Pool.Hurt.Total", args));
  }
  if (before === "dead")
    return context.outcome("plain", text("PNP.Pool.Fate.dead"), text("PNP.Pool.Refused.Dead", args));
  if (before === "well") {
    // P20: a Gritty character's rolls start in the next round. The others may try at once.
    const tried = rulings.genre === "gritty" ? roundOfLanding(context, target) : "";
    context.change(target, { system: { mortal: { tried } } });
  }
  if (target.system.rank === "minor") {
    const fell = after === "dead" ? "Killed" : "Felled";
    context.outcome("grave", text(`PNP.Pool.Hurt.${fell}`), text(`PNP.Pool.Hurt.${fell}Detail`, args));
  } else if (before === "well") {
    context.outcome("grave", text("PNP.Pool.Hurt.Mortal"), text(`PNP.Pool.Mortal.${rulings.genre}`, args));
  } else {
    context.outcome("grave", text("PNP.Pool.Hurt.Further"), text(`PNP.Pool.Further.${rulings.genre}`, args));
  }
  if (isOut(target, context)) endGrapples(context, target);
  if (context.run.applies) offerSurvival(context, target);
}

/** P14: what damage successes do to a target. */
export function applyDamage(context: ActionContext, target: PoolCharacter, successes: number, toughness: number): void {
  const who = mention(target);
  if (!rollResult({ successes, difficulty: toughness }).success) {
    return context.outcome("plain", text("PNP.Pool.Hurt.None"), text("PNP.Pool.Hurt.NoneDetail", { who }));
  }
  const stunned = isStunned(target);
  const result = damageResult({ successes, toughness: Math.min(toughness, MAX_DICE), stunned });
  const parts = [
    { label: text("PNP.Pool.Part.BeyondToughness"), value: result.wounds - Number(stunned), secret: target.uuid },
    ...part("PNP.Pool.Part.AlreadyStunned", Number(stunned)),
  ];
  // Past the Mortal Wound, the count would give away a Toughness that the wound track does not.
  const figure = context.figure("wounds", text("PNP.Term.Wounds"), parts, { max: MAX_WOUNDS, secret: target.uuid });
  context.show({ type: "figure", figure });
  stun(context, target, "physical");
  if (figure.value) wound(context, target, figure.value);
  else context.outcome("bad", text("PNP.Pool.Part.Stunned"), text("PNP.Pool.Hurt.StunnedDetail", { who }));
}
