import * as v from "valibot";
import type { ActionContext, Text, TextArg, WorldReader } from "../../engine";
import { mention, objectUnless, text, wholeNumber } from "../../engine";
import { type Attempt, isAttack, leavingObjections, poolFor, rollObjections, standingComplications } from "./dice-pool";
import { type Rolled, rollUnshown } from "./rolling";
import { changeRoundActions, isClash, roundActionsOf, runningFightOf } from "./round-actions";
import { MAX_DICE } from "./rules/dice";
import type { PoolCharacter } from "./schema/actor";
import { grapplerOf, isOut, isStunned } from "./status";

/** The key under which an action in a clash waits to be released. */
export const LANDING = "landing";

const statusSnapshot = v.object({ out: v.boolean(), stunned: v.boolean(), held: v.boolean(), wounds: v.number() });
type StatusSnapshot = v.InferOutput<typeof statusSnapshot>;

/** What a held action is released with. Nothing at all means that its round ended first. */
const landing = v.object({
  speed: v.number(),
  seized: v.number(),
  /** How its character stood before anything of this speed landed. */
  before: statusSnapshot,
});
export type Landing = v.InferOutput<typeof landing>;

export function statusSnapshotOf(character: PoolCharacter, world: WorldReader): StatusSnapshot {
  return {
    out: isOut(character, world),
    stunned: isStunned(character),
    held: Boolean(grapplerOf(character, world)),
    wounds: character.system.wounds.value,
  };
}

export interface RolledAction extends Rolled {
  /** It was held in a clash, and has now landed. */
  held: boolean;
  /**
   * P10: a condition that is checked as the action lands. In a free round, failing it refuses the action. In a clash
   * the action is lost and this gives false, unless the GM lets it go ahead on the card.
   */
  allows(holds: boolean, key: string, args?: Record<string, TextArg>): boolean;
}

/** P8: whether a roll will wait in a clash before it lands. */
export function willBeHeld(world: WorldReader, character: PoolCharacter, { free, atOnce }: Attempt): boolean {
  const inFight = free || atOnce ? undefined : runningFightOf(world, character);
  return inFight !== undefined && isClash(inFight.fight, world);
}

/** Refuses what the rules do not allow, and counts the action. What it returns is stored as it was at the roll. */
function begin(context: ActionContext, character: PoolCharacter, attempt: Attempt) {
  const { parts, dice, least, actions } = poolFor(context, character, attempt);
  context.check(rollObjections(context, character, attempt));
  const { previewed } = attempt.choices ?? {};
  if (previewed !== undefined) {
    const shown = wholeNumber(text("PNP.Term.Pool"), previewed, 0, MAX_DICE);
    context.require(shown === dice, "PNP.Pool.Refused.PoolChanged", { who: mention(character), shown, dice });
  }
  const inFight = attempt.free ? undefined : runningFightOf(context, character);
  if (inFight && context.run.alone) context.note(text("PNP.Pool.Action.Uncounted"), { warning: true });
  const counts = inFight && !context.run.alone;
  if (counts)
    changeRoundActions(context, inFight, { declared: actions, used: roundActionsOf(inFight).used + 1, passed: false });
  return {
    parts,
    dice,
    least,
    actions,
    label: attempt.trait.label,
    footing: statusSnapshotOf(character, context),
    number: counts ? roundActionsOf(inFight).used : 0,
    clash: !context.run.alone && willBeHeld(context, character, attempt),
    complications: standingComplications(context, character, attempt.kind).length,
  };
}

/** P10: what faster actions have done to this one. What landed at the same speed does not count against it. */
function effectOfFasterActions(
  context: ActionContext,
  character: PoolCharacter,
  attempt: Attempt,
  begun: Begun,
  { before }: Landing,
) {
  const now = statusSnapshotOf(character, context);
  const stunned = before.stunned && now.stunned;
  const held = before.held && now.held;
  const then = begun.footing;
  const struck =
    Math.max(0, before.wounds - then.wounds) +
    Number(stunned && !then.stunned) +
    Number(held && !then.held && isAttack(attempt.kind)) +
    Math.max(0, standingComplications(context, character, attempt.kind).length - begun.complications);
  const [stop = null] = [
    ...objectUnless(!before.out || then.out, "PNP.Pool.Lost.Out", { who: mention(character) }),
    ...(attempt.leaves ? leavingObjections(character, { stunned, held }) : []),
  ];
  return { struck, stop };
}

type Begun = ReturnType<typeof begin>;

function goesAhead(context: ActionContext, why: Text): boolean {
  const options = [
    { value: "lost", label: text("PNP.Pool.Lost.Stands") },
    { value: "ahead", label: text("PNP.Pool.Lost.GoesAhead") },
  ];
  if (context.choice(`lost ${why.key}`, text("PNP.Pool.Lost.Choice"), "lost", options) === "ahead") return true;
  context.outcome("plain", text("PNP.Pool.Lost.Title"), why);
  return false;
}

/**
 * Takes an action: refuses it or counts it (P5), rolls it, and in a clash holds it until it lands (P8-P10).
 * Set the card's title first. Gives nothing if the action was lost while it was held.
 
 */
export function takeAction(
  context: ActionContext,
  character: PoolCharacter,
  attempt: Attempt,
): RolledAction | undefined {
  const begun = context.once("action", () => begin(context, character, attempt));
  const { parts, dice, least, label, number, actions } = begun;
  if (actions > 1) {
    const count = text(number ? "PNP.Pool.Action.Number" : "PNP.Pool.Part.Actions", { number, actions });
    context.subtitle = context.subtitle ? text("PNP.Pool.Action.Both", { what: context.subtitle, count }) : count;
  }
  const roll = { key: "action", who: character.uuid, label, parts, dice, least };
  const rolled = rollUnshown(context, roll);
  if (!begun.clash || attempt.atOnce) {
    context.show(rolled.line);
    const allows: RolledAction["allows"] = (holds, key, args) => (context.require(holds, key, args), true);
    return { ...rolled, held: false, allows };
  }

  context.once("held", () => {
    const inFight = runningFightOf(context, character);
    const entry = { exchange: context.run.id, successes: rolled.successes, moves: Boolean(attempt.leaves) };
    if (inFight) changeRoundActions(context, inFight, { held: [...roundActionsOf(inFight).held, entry] });
  });
  const released = context.hold(LANDING);
  const timing = v.is(landing, released) ? released : undefined;
  const { struck, stop } = context.once("hindered", () =>
    timing
      ? effectOfFasterActions(context, character, attempt, begun, timing)
      : { struck: 0, stop: text("PNP.Pool.Lost.Lapsed") },
  );
  if (timing) {
    const { speed, seized } = timing;
    context.note(text(seized ? "PNP.Pool.Clash.LandsSeized" : "PNP.Pool.Clash.Lands", { speed, seized }));
  }
  const landed = rollUnshown(context, { ...roll, struck });
  context.show(landed.line);
  if (stop && !goesAhead(context, stop)) return undefined;
  const gone = rolled.dice - landed.dice;
  if (gone) context.note(text("PNP.Pool.Clash.Struck", { dice: gone }), { warning: true });
  return { ...landed, held: true, allows: (holds, key, args) => holds || goesAhead(context, text(key, args)) };
}
