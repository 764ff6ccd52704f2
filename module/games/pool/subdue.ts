// P26: the wounds of an attack that is made to subdue.
import { type ActionContext, mention, type Text, text, type WorldReader } from "../../engine";
import type { PoolCharacter } from "./schema/actor";
import { changeMortal, endGrapples, fateOf, isOut } from "./status";

/** Someone who is unconscious and not dying, which only a subduing blow brings about. */
export const isSubdued = (character: PoolCharacter, world: WorldReader): boolean =>
  fateOf(character, world) === "stable" && character.system.mortal.unconscious;

export function knockOut(context: ActionContext, target: PoolCharacter): void {
  changeMortal(context, target, { unconscious: true, going: false });
  const key = isSubdued(target, context) ? "PNP.Pool.Subdue.Stable" : "PNP.Pool.Subdue.NotStable";
  context.outcome("grave", text("PNP.Pool.Subdue.KnockedOut"), text(key, { who: mention(target) }));
  endGrapples(context, target);
}

/**
 * What a Mortal or further wound does when it is meant to subdue. It kills nobody, and it saves nobody who was already
 * down and dying. `wasOut` and `isFurther` are about the target before the blow.
 */
export function subdueWith(
  context: ActionContext,
  target: PoolCharacter,
  { wasOut, isFurther }: { wasOut: boolean; isFurther: boolean },
): void {
  const { genre } = context.rulings.pool;
  const who = { who: mention(target) };
  const owesLastRoll = fateOf(target, context) === "dying" && target.system.mortal.lastChance;
  if (!wasOut && !owesLastRoll) changeMortal(context, target, { stable: true });
  if (isFurther && genre === "cinematic") changeMortal(context, target, { going: false, spent: true });
  if (isOut(target, context)) return knockOut(context, target);

  // P22: an Epic major character fights on, so only a failed roll after a further wound puts them out.
  if (!isFurther) return context.outcome("grave", text("PNP.Pool.Hurt.Mortal"), text("PNP.Pool.Subdue.FightsOn", who));
  changeMortal(context, target, { lastChance: true });
  const key = owesLastRoll ? "PNP.Pool.Further.epic" : "PNP.Pool.Subdue.MustStayUp";
  context.outcome("grave", text("PNP.Pool.Hurt.Further"), text(key, who));
}

/** Brings someone round, and gives a sentence about it. */
export function wake(context: ActionContext, character: PoolCharacter): Text {
  changeMortal(context, character, { unconscious: false });
  return text(isOut(character, context) ? "PNP.Pool.Subdue.WakesOut" : "PNP.Pool.Subdue.Wakes", {
    who: mention(character),
  });
}
