import * as v from "valibot";
import { type Action, defineAction } from "../../../engine/action";
import type { ActionContext } from "../../../engine/action-context";
import { release } from "../../../engine/amendments";
import { ref } from "../../../engine/intent";
import { Refusal } from "../../../engine/refusal";
import { mention, text } from "../../../engine/text";
import type { Fight, Fighter } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import { defineRoll } from "../roll-action";
import type { RoundActions } from "../round-actions";
import { changeRoundActions, isClash, isDone, roundActionsOf, runningFightOf } from "../round-actions";
import { landingOrder, speeds, type Timed } from "../rules/clash";
import { currentRound } from "../status";
import { LANDING, type Landing, statusSnapshotOf, takeAction } from "../take-action";
import { traitOf } from "../traits";

export type ClashSlot = Timed<RoundActions["held"][number], Fighter> & { landed: boolean };

/** P8: the round's held actions, fastest first. A card that was undone or deleted has no place among them. */
export function clashOrder(fight: Fight, world: WorldReader, stateOf: ActionContext["stateOf"]): ClashSlot[] {
  const own = world.fighters(fight).map((fighter) => {
    const { held, seized, used } = roundActionsOf({ fight, fighter });
    const standing = held.filter(({ exchange }) => (stateOf(exchange) ?? "undone") !== "undone");
    // P9: the share is for their first action alone, and that may have landed in a free spell of the round.
    return speeds(fighter, standing, held.length >= used - 1 ? seized : 0);
  });
  return landingOrder(own).map((timed) => ({ ...timed, landed: stateOf(timed.action.exchange) !== "held" }));
}

export const stillHeld = (context: ActionContext, fight: Fight): ClashSlot[] =>
  clashOrder(fight, context, context.stateOf).filter(({ landed }) => !landed);

/** Reveals whatever is still held, as lost. The GM can let each go ahead on its card. */
export function dropHeldActions(context: ActionContext, fight: Fight): void {
  for (const { action } of stillHeld(context, fight)) {
    context.follow(action.exchange, release, { exchange: action.exchange, key: LANDING, value: null });
  }
}

function checkRound(fight: Fight, round: number): void {
  if (!fight.round) throw new Refusal("PNP.Pool.Refused.NotBegun");
  if (fight.round !== round) throw new Refusal("PNP.Refused.FightMovedOn");
}

const landArgs = v.object({
  fight: ref,
  round: v.number(),
  /** `next` lands the fastest actions that are left, `all` goes on to the end, and `one` lands one out of its turn. */
  how: v.picklist(["next", "all", "one"]),
  /** The action that the GM saw as next, or picked, so that a second click cannot land another. */
  first: v.optional(ref),
  /** The GM has already begun landing, so nobody is waited for. */
  begun: v.optional(v.boolean()),
});

/** P8, P10 */
export const land: Action<v.InferInput<typeof landArgs>> = defineAction({
  kind: "pool.land",
  by: "gm",
  card: "step",
  args: landArgs,
  run(context, { fight: uuid, round, how, first, begun }) {
    const fight = context.fight(uuid);
    checkRound(fight, round);
    const order = clashOrder(fight, context, context.stateOf);
    const held = order.filter(({ landed }) => !landed);
    const lead = how === "one" ? held.find(({ action }) => action.exchange === first) : held[0];
    if (!lead || (first && first !== lead.action.exchange)) throw new Refusal("PNP.Pool.Refused.Landed");
    const late = context.fighters(fight).filter((fighter) => !isDone(fight, fighter, context));
    const waits = !begun && late.length > 0 && held.length === order.length;
    context.require(!waits, "PNP.Pool.Refused.StillToRoll", { who: late.map(({ actor }) => ({ who: actor })) });
    const unapplied = order.some(({ action }) => context.stateOf(action.exchange) === "proposed");
    context.require(!unapplied, "PNP.Pool.Refused.ApplyFirst");

    const together = how === "one" ? [lead] : held.filter(({ speed }) => speed === lead.speed);
    const actors = [...new Set(together.map(({ who }) => who.actor))];
    context.title = text("PNP.Pool.Clash.Landing", { speed: lead.speed, who: actors.map((who) => ({ who })) });
    for (const { who, action, speed, seized } of together) {
      const value: Landing = { speed, seized, before: statusSnapshotOf(context.character(who.actor, "pool"), context) };
      context.follow(action.exchange, release, { exchange: action.exchange, key: LANDING, value });
    }
    const next = held[together.length];
    // Naming the next one stops the run if one of these could not land.
    if (how === "all" && next) {
      context.follow("rest", land, { fight: uuid, round, how, first: next.action.exchange, begun: true });
    }
  },
});

const setOrder = (context: ActionContext, fight: Fight, clash: boolean) =>
  context.change(fight, { system: { pool: { order: { round: fight.round, clash } } } });

/** P8: anyone may call a clash for the actions still to come. Only the GM can call one off. */
export const callClash = defineAction({
  kind: "pool.clash",
  by: "anyone",
  card: "step",
  args: v.object({ fight: ref, round: v.number(), clash: v.boolean() }),
  run(context, { fight: uuid, round, clash }) {
    const fight = context.fight(uuid);
    checkRound(fight, round);
    if (!clash && !context.byGM) throw new Refusal("PNP.Refused.GMOnly");
    if (clash === isClash(fight, context))
      throw new Refusal(clash ? "PNP.Pool.Refused.IsClash" : "PNP.Pool.Refused.IsFree");
    context.require(clash || !stillHeld(context, fight).length, "PNP.Pool.Refused.StillHeld");
    context.title = text(clash ? "PNP.Pool.Clash.Called" : "PNP.Pool.Clash.CalledOff");
    context.announced = true;
    setOrder(context, fight, clash);
  },
});

/** P9 */
export const seize = defineRoll({
  kind: "pool.seize",
  card: "action",
  attempt(world, character) {
    const inFight = runningFightOf(world, character);
    const who = mention(character);
    if (!inFight) throw new Refusal("PNP.Pool.Refused.NotFighting", { who });
    const { finesse, will } = character.system.attributes;
    return {
      trait: traitOf(world, character, { attribute: will < finesse ? "will" : "finesse" }),
      objections: roundActionsOf(inFight).used ? [text("PNP.Pool.Refused.SeizeFirst", { who })] : [],
      fewestActions: 2,
    };
  },
  aim: () => ({ notes: [text("PNP.Pool.Seize.Explained")] }),
  run(context, character, attempt) {
    const who = mention(character);
    context.title = text("PNP.Pool.Seize.Title", { who });
    const inFight = runningFightOf(context, character);
    const action = takeAction(context, character, { ...attempt, atOnce: true });
    if (!action) return;
    const round = context.once("call", () => {
      if (inFight && !isClash(inFight.fight, context)) {
        setOrder(context, inFight.fight, true);
        context.note(text("PNP.Pool.Clash.Called"));
      }
      return currentRound(character, context);
    });
    const seized = action.successes;
    if (inFight && round === currentRound(character, context))
      changeRoundActions(context, inFight, { seizure: context.id, seized });
    context.outcome(
      seized ? "good" : "plain",
      text("PNP.Pool.Seize.Speed", { seized }),
      text("PNP.Pool.Seize.Detail", { who }),
    );
  },
});
