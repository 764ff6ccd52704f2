import * as v from "valibot";
import type { ActionContext, Text, WorldReader } from "../../engine";
import { mention, objectUnless, Refusal, text, wholeNumber } from "../../engine";
import { withdrawalObjections } from "../common/withdrawal";
import {
  type Attempt,
  diceLostTo,
  isAttack,
  leavingObjections,
  poolFor,
  rollObjections,
  standingComplications,
} from "./dice-pool";
import { clearHelp } from "./help";
import { isInLateClash, landIfDone } from "./late-clash";
import { rollDice, type Rolled, rollWithoutShowing } from "./rolling";
import { changeRoundActions, isClash, roundActionsOf, runningFightOf } from "./round-actions";
import { MAX_DICE } from "./rules/dice";
import type { PoolCharacter } from "./schema/actor";
import { isGrappled, isOutOfFight, isStunned, woundsOf } from "./status";

/** The key under which an action in a clash waits to be released. */
export const LANDING = "landing";

/** It is stored on cards. Here `held` means grappled. `effects` are ids, which cards of format 1 do not have. */
const statusSnapshot = v.object({
  out: v.boolean(),
  stunned: v.boolean(),
  held: v.boolean(),
  wounds: v.number(),
  effects: v.optional(v.array(v.string())),
});

/** What a held action is released with. It is released with null instead if its round ends first. */
const landing = v.object({
  speed: v.number(),
  seized: v.number(),
  /** Its character's status before anything of this speed landed. */
  before: statusSnapshot,
  /** For a blow in a late clash, their status before anything landed. */
  since: v.nullish(statusSnapshot),
});
export type Landing = v.InferOutput<typeof landing>;

export function statusSnapshotOf(character: PoolCharacter, world: WorldReader) {
  return {
    out: isOutOfFight(character, world),
    stunned: isStunned(character),
    held: isGrappled(character, world),
    wounds: woundsOf(character, world),
    effects: character.system.effects.map(({ id }) => id),
  };
}

export interface RolledAction extends Rolled {
  /**
   * P10: a condition that is checked as the action lands. In a free round, failing it refuses the action. In a clash
   * the action is lost and this gives false, unless the GM lets it go ahead on the card.
   */
  allows(holds: boolean, key: string, args?: Text["args"]): boolean;
}

const allowing = ({ successes, dice, line }: Rolled, allows: RolledAction["allows"]): RolledAction => ({
  successes,
  dice,
  line,
  allows,
});

/** P8: whether a roll will wait in a clash before it lands. */
export function willBeHeld(world: WorldReader, character: PoolCharacter, { free, atOnce, against }: Attempt): boolean {
  const inFight = free || atOnce ? undefined : runningFightOf(world, character);
  return inFight !== undefined && (Boolean(against) || isClash(inFight.fight, world) || isInLateClash(world, inFight));
}

/** Refuses what the rules do not allow, and counts the action. What it returns is stored on the card. */
function startAction(context: ActionContext, character: PoolCharacter, attempt: Attempt) {
  const inFight = attempt.free ? undefined : runningFightOf(context, character);
  // G1: an action goes with its round, if that is undone.
  const round = context.run.withoutGM ? 0 : (inFight?.fight.round ?? 0);
  if (context.record("round", () => round) !== round) throw new Refusal("PNP.Pool.Refused.RoundUndone");
  const { parts, dice, least, actions } = poolFor(context, character, attempt);
  context.check(rollObjections(context, character, attempt));
  const { previewed } = attempt.choices ?? {};
  if (previewed !== undefined && !context.run.isReplay) {
    const shown = wholeNumber(text("PNP.Term.Pool"), previewed, 0, MAX_DICE);
    context.require(shown === dice, "PNP.Pool.Refused.PoolChanged", { who: mention(character), shown, dice });
  }
  if (inFight && context.run.withoutGM) context.note(text("PNP.Pool.Action.Uncounted"), { warning: true });
  if (!attempt.free) clearHelp(context, character);
  const isCounted = inFight && !context.run.withoutGM;
  if (isCounted)
    changeRoundActions(context, inFight, { declared: actions, used: roundActionsOf(inFight).used + 1, passed: false });
  return {
    parts,
    dice,
    least,
    actions,
    label: attempt.trait.label,
    footing: statusSnapshotOf(character, context),
    number: isCounted ? roundActionsOf(inFight).used : 0,
    clash: !context.run.withoutGM && willBeHeld(context, character, attempt),
    complications: standingComplications(context, character, attempt.kind).length,
  };
}

/**
 * P10: how many dice faster actions have struck off this one, and the reason if they stop it altogether.
 * Actions that landed at the same speed do not count.
 */
function effectOfFasterActions(
  context: ActionContext,
  character: PoolCharacter,
  attempt: Attempt,
  { footing, complications }: ReturnType<typeof startAction>,
  { before, since }: Landing,
) {
  const atRoll: Landing["before"] = since ?? footing;
  const effects = character.system.effects.filter(
    ({ id }) => before.effects?.includes(id) && !atRoll.effects?.includes(id),
  );
  const stunned = before.stunned && isStunned(character);
  const grappled = before.held && isGrappled(character, context);
  const struck =
    Math.max(0, before.wounds - atRoll.wounds) +
    Number(stunned && !atRoll.stunned) +
    Number(grappled && !atRoll.held && isAttack(attempt.kind)) +
    diceLostTo(context, character, attempt, effects) +
    Math.max(0, standingComplications(context, character, attempt.kind).length - complications);
  const isPutOut = before.out && !atRoll.out;
  const [stop = null] = [
    ...(isPutOut ? withdrawalObjections(character) : []),
    ...objectUnless(!isPutOut, "PNP.Pool.Lost.Out", { who: mention(character) }),
    ...(attempt.leaves ? leavingObjections(character, stunned, grappled) : []),
  ];
  return { struck, stop };
}

/** Shows that an action is lost, and gives false, unless the GM has let it go ahead on the card. */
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
 * Set the card's title first. Gives undefined if the action was lost while it was held.
 */
export function takeAction(
  context: ActionContext,
  character: PoolCharacter,
  attempt: Attempt,
): RolledAction | undefined {
  const started = context.once("action", () => startAction(context, character, attempt));
  const { parts, dice, least, label, number, actions } = started;
  if (actions > 1) {
    const count = text(number ? "PNP.Pool.Action.Number" : "PNP.Pool.Part.Actions", { number, actions });
    context.subtitle = context.subtitle ? text("PNP.Pool.Action.Both", { what: context.subtitle, count }) : count;
  }
  const roll = { key: "action", who: character.uuid, label, parts, dice, least, struck: 0 };
  if (!started.clash || attempt.atOnce) {
    const allows: RolledAction["allows"] = (holds, key, args) => {
      context.require(holds, key, args);
      return true;
    };
    return allowing(rollDice(context, roll), allows);
  }

  const rolled = rollWithoutShowing(context, roll);
  context.once("held", () => {
    const inFight = runningFightOf(context, character);
    if (!inFight) return;
    const { leaves: moves = false, against = "", alsoAgainst = [] } = attempt;
    const entry = { exchange: context.run.id, successes: rolled.successes, moves, against, alsoAgainst, status: null };
    changeRoundActions(context, inFight, { held: [...roundActionsOf(inFight).held, entry] });
    if (isInLateClash(context, inFight)) landIfDone(context, inFight);
  });
  const released = context.hold(LANDING);
  const timing = v.is(landing, released) ? released : undefined;
  const { struck, stop } = context.once("hindered", () =>
    timing
      ? effectOfFasterActions(context, character, attempt, started, timing)
      : { struck: 0, stop: text("PNP.Pool.Lost.Lapsed") },
  );
  if (timing) {
    const { speed, seized } = timing;
    context.note(text(seized ? "PNP.Pool.Clash.LandsSeized" : "PNP.Pool.Clash.Lands", { speed, seized }));
  }
  const landed = rollDice(context, { ...roll, struck });
  if (stop && !goesAhead(context, stop)) return undefined;
  const lostDice = rolled.dice - landed.dice;
  if (lostDice) context.note(text("PNP.Pool.Clash.Struck", { dice: lostDice }), { warning: true });
  return allowing(landed, (holds, key, args) => holds || goesAhead(context, text(key, args)));
}
