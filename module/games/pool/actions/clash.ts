import * as v from "valibot";
import type { Action, ActionContext, Fight, Fighter, Objection, WorldReader } from "../../../engine";
import { fightAction, impossibleUnless, mention, objectUnless, ref, Refusal, release, text } from "../../../engine";
import { defineRoll } from "../roll-action";
import type { RoundActions } from "../round-actions";
import {
  actionsSoFar,
  changeRoundActions,
  fightingObjections,
  isClash,
  isDone,
  roundActionsOf,
  runningFightOf,
} from "../round-actions";
import { landingOrder, speeds, type Timed } from "../rules/clash";
import { currentRound } from "../status";
import { LANDING, type Landing, statusSnapshotOf, takeAction } from "../take-action";
import { traitOf } from "../traits";

export type ClashSlot = Timed<RoundActions["held"][number], Fighter> & { landed: boolean };

/** P8: the round's held actions, fastest first. A card that was undone or deleted has no place among them. */
export function clashOrder(fight: Fight, world: WorldReader): ClashSlot[] {
  const own = world.fighters(fight).map((fighter) => {
    const { held, seized, used } = roundActionsOf({ fight, fighter });
    const standing = held.filter(({ exchange }) => (world.stateOf(exchange) ?? "undone") !== "undone");
    // P9: the share is for their first action alone, and that may have landed in a free spell of the round.
    return speeds(fighter, standing, held.length >= used - 1 ? seized : 0);
  });
  return landingOrder(own).map((timed) => ({ ...timed, landed: world.stateOf(timed.action.exchange) !== "held" }));
}

export const stillHeld = (world: WorldReader, fight: Fight): ClashSlot[] =>
  clashOrder(fight, world).filter(({ landed }) => !landed);

/** Reveals whatever is still held, as lost. The GM can let each go ahead on its card. */
export function dropHeldActions(context: ActionContext, fight: Fight): void {
  for (const { action } of stillHeld(context, fight)) {
    context.follow(action.exchange, release, { exchange: action.exchange, key: LANDING, value: null });
  }
}

const begunObjections = (_: WorldReader, fight: Fight) => impossibleUnless(fight.round, "PNP.Pool.Refused.NotBegun");

/** Refuses a click that was meant for an earlier round. */
export function requireRound(fight: Fight, round = fight.round): void {
  if (fight.round !== round) throw new Refusal("PNP.Refused.FightMovedOn");
}

/** Landing waits until everyone has rolled, unless it has begun, and until earlier results have been applied. */
function landingObjections(world: WorldReader, fight: Fight, order: ClashSlot[], begun = false): Objection[] {
  const hasBegun = begun || order.some(({ landed }) => landed);
  const late = hasBegun ? [] : world.fighters(fight).filter((fighter) => !isDone(fight, fighter, world));
  const isApplied = order.every(({ action }) => world.stateOf(action.exchange) !== "proposed");
  return [
    ...objectUnless(!late.length, "PNP.Pool.Refused.StillToRoll", { who: late.map(({ actor }) => ({ who: actor })) }),
    ...objectUnless(isApplied, "PNP.Pool.Refused.ApplyFirst"),
  ];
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
export const land: Action<v.InferInput<typeof landArgs>> = fightAction("pool", {
  kind: "pool.land",
  by: "gm",
  card: "step",
  args: landArgs,
  objections: begunObjections,
  *options(world, fight) {
    const order = clashOrder(fight, world);
    const [first, ...later] = order.flatMap(({ action, landed }) => (landed ? [] : action.exchange));
    if (!first || landingObjections(world, fight, order).length) return;
    const { round } = fight;
    for (const how of ["all", "next"] as const) yield { args: { round, how, first } };
    for (const each of later) yield { args: { round, how: "one", first: each } as const };
  },
  run(context, fight, { round, how, first, begun }) {
    requireRound(fight, round);
    const order = clashOrder(fight, context);
    const held = order.filter(({ landed }) => !landed);
    const lead = how === "one" ? held.find(({ action }) => action.exchange === first) : held[0];
    if (!lead || (first && first !== lead.action.exchange)) throw new Refusal("PNP.Pool.Refused.Landed");
    context.check(landingObjections(context, fight, order, begun));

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
      context.follow("rest", land, { fight: fight.uuid, round, how, first: next.action.exchange, begun: true });
    }
  },
});

const setOrder = (context: ActionContext, fight: Fight, clash: boolean) =>
  context.change(fight, { system: { pool: { order: { round: fight.round, clash } } } });

function callObjections(world: WorldReader, fight: Fight, clash: boolean, byGM: boolean): Objection[] {
  return [
    ...impossibleUnless(clash || byGM, "PNP.Refused.GMOnly"),
    ...impossibleUnless(
      clash !== isClash(fight, world),
      clash ? "PNP.Pool.Refused.IsClash" : "PNP.Pool.Refused.IsFree",
    ),
    ...objectUnless(clash || !stillHeld(world, fight).length, "PNP.Pool.Refused.StillHeld"),
  ];
}

/** P8: anyone may call a clash for the actions still to come. Only the GM can call one off. */
export const callClash = fightAction("pool", {
  kind: "pool.clash",
  by: "anyone",
  card: "step",
  args: v.object({ fight: ref, round: v.number(), clash: v.boolean() }),
  objections: begunObjections,
  options: (world, fight, byGM) =>
    [true, false].flatMap((clash) =>
      callObjections(world, fight, clash, byGM).length ? [] : { args: { round: fight.round, clash } },
    ),
  run(context, fight, { round, clash }) {
    requireRound(fight, round);
    context.check(callObjections(context, fight, clash, context.run.byGM));
    context.title = text(clash ? "PNP.Pool.Clash.Called" : "PNP.Pool.Clash.CalledOff");
    context.announced = true;
    setOrder(context, fight, clash);
  },
});

/** P9 */
export const seize = defineRoll({
  kind: "pool.seize",
  card: "action",
  label: "PNP.Pool.Deed.seize",
  button: {
    label: "PNP.Pool.Short.seize",
    hint: "PNP.Pool.Deed.seize",
    icon: "lightning-frequency",
    places: ["sheet", "row"],
  },
  fields: [],
  objections: fightingObjections,
  attempt(world, character) {
    const { finesse, will } = character.system.attributes;
    return {
      trait: traitOf(world, character, { attribute: will < finesse ? "will" : "finesse" }),
      objections: objectUnless(!actionsSoFar(world, character).used, "PNP.Pool.Refused.SeizeFirst", {
        who: mention(character),
      }),
      fewestActions: 2,
      atOnce: true,
    };
  },
  aim: () => ({ notes: [text("PNP.Pool.Seize.Explained")] }),
  run(context, character, attempt) {
    const who = mention(character);
    context.title = text("PNP.Pool.Seize.Title", { who });
    const inFight = runningFightOf(context, character);
    // Cards of format 1 did not store `atOnce` with their attempt.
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
      changeRoundActions(context, inFight, { seizure: context.run.id, seized });
    context.outcome(
      seized ? "good" : "plain",
      text("PNP.Pool.Seize.Speed", { seized }),
      text("PNP.Pool.Seize.Detail", { who }),
    );
  },
});
