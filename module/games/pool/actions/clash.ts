import { uniq } from "es-toolkit";
import * as v from "valibot";
import type { Action, ActionContext, Fight, Objection, WorldReader } from "../../../engine";
import { fightAction, impossibleUnless, mention, objectUnless, ref, Refusal, release, text } from "../../../engine";
import { defineRoll } from "../roll-action";
import {
  actionsSoFar,
  changeRoundActions,
  fightingObjections,
  isClash,
  requireRound,
  roundActionsOf,
  runningFightOf,
  stillToRoll,
} from "../round-actions";
import { landingOrder, withSpeeds } from "../rules/clash";
import { currentRound } from "../status";
import { LANDING, type Landing, statusSnapshotOf, takeAction } from "../take-action";
import { traitOf } from "../traits";

export type ClashEntry = ReturnType<typeof clashOrder>[number];

/** P8: the actions of this round's clash, fastest first. Those whose cards were undone or deleted are left out. */
export function clashOrder(world: WorldReader, fight: Fight) {
  const byCharacter = world.fighters(fight).map((fighter) => {
    const { held, seized, used } = roundActionsOf({ fight, fighter });
    const actions = held.flatMap((action) => {
      const state = world.stateOf(action.exchange) ?? "undone";
      return state === "undone" ? [] : { ...action, fighter, state };
    });
    // P9: Seizing speeds up only their first action, which may have landed while the round was free.
    return withSpeeds(actions, held.length >= used - 1 ? seized : 0);
  });
  return landingOrder(byCharacter);
}

export const isHeld = ({ state }: ClashEntry): boolean => state === "held";

export const stillHeld = (world: WorldReader, fight: Fight): ClashEntry[] => clashOrder(world, fight).filter(isHeld);

function releaseAction(context: ActionContext, exchange: string, value: Landing | null): void {
  context.follow(exchange, release, { exchange, key: LANDING, value });
}

/** Reveals the actions that are still held, and shows them as lost. The GM can let each go ahead on its card. */
export function dropHeldActions(context: ActionContext, fight: Fight): void {
  for (const { exchange } of stillHeld(context, fight)) releaseAction(context, exchange, null);
}

const begunObjections = (_: WorldReader, fight: Fight) => impossibleUnless(fight.round, "PNP.Pool.Refused.NotBegun");

/** The first landing waits until everyone has rolled. Every landing waits until earlier results have been applied. */
function landingObjections(world: WorldReader, fight: Fight, order: ClashEntry[], begun = false): Objection[] {
  const late = begun || !order.every(isHeld) ? [] : stillToRoll(world, fight);
  const isApplied = order.every(({ state }) => state !== "proposed");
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
    const order = clashOrder(world, fight);
    const [first, ...later] = order.filter(isHeld).map(({ exchange }) => exchange);
    if (!first || landingObjections(world, fight, order).length) return;
    const { round } = fight;
    for (const how of ["all", "next"] as const) yield { args: { round, how, first } };
    for (const each of later) yield { args: { round, how: "one", first: each } as const };
  },
  run(context, fight, { round, how, first, begun }) {
    requireRound(fight, round);
    const order = clashOrder(context, fight);
    const held = order.filter(isHeld);
    const lead = how === "one" ? held.find(({ exchange }) => exchange === first) : held[0];
    if (!lead || (first && first !== lead.exchange)) throw new Refusal("PNP.Pool.Refused.Landed");
    context.check(landingObjections(context, fight, order, begun));

    const together = how === "one" ? [lead] : held.filter(({ speed }) => speed === lead.speed);
    const actors = uniq(together.map(({ fighter }) => fighter.actor));
    context.title = text("PNP.Pool.Clash.Landing", { speed: lead.speed, who: actors.map((who) => ({ who })) });
    for (const { fighter, exchange, speed, seized } of together) {
      const before = statusSnapshotOf(context.character(fighter.actor, "pool"), context);
      releaseAction(context, exchange, { speed, seized, before });
    }
    const next = held[together.length];
    // The follow-up names the next action, so it is refused if one of these could not land.
    if (how === "all" && next) {
      context.follow("rest", land, { fight: fight.uuid, round, how, first: next.exchange, begun: true });
    }
  },
});

const setClash = (context: ActionContext, fight: Fight, clash: boolean) =>
  context.change(fight, { system: { pool: { order: { round: fight.round, clash } } } });

function callObjections(world: WorldReader, fight: Fight, clash: boolean, byGM: boolean): Objection[] {
  if (clash) return impossibleUnless(!isClash(fight, world), "PNP.Pool.Refused.IsClash");
  return [
    ...impossibleUnless(byGM, "PNP.Refused.GMOnly"),
    ...impossibleUnless(isClash(fight, world), "PNP.Pool.Refused.IsFree"),
    ...objectUnless(!stillHeld(world, fight).length, "PNP.Pool.Refused.StillHeld"),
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
    setClash(context, fight, clash);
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
    const { used } = actionsSoFar(world, character);
    return {
      trait: traitOf(world, character, { attribute: will < finesse ? "will" : "finesse" }),
      objections: objectUnless(!used, "PNP.Pool.Refused.SeizeFirst", { who: mention(character) }),
      fewestActions: 2,
      atOnce: true,
    };
  },
  opposition: () => ({ notes: [text("PNP.Pool.Seize.Explained")] }),
  run(context, character, attempt) {
    const who = mention(character);
    context.title = text("PNP.Pool.Seize.Title", { who });
    const inFight = runningFightOf(context, character);
    // Cards of format 1 did not store `atOnce` with their attempt.
    const action = takeAction(context, character, { ...attempt, atOnce: true });
    if (!action) return;
    const round = context.once("call", () => {
      if (inFight && !isClash(inFight.fight, context)) {
        setClash(context, inFight.fight, true);
        context.note(text("PNP.Pool.Clash.Called"));
      }
      return currentRound(character, context);
    });
    const seized = action.successes;
    if (inFight && round === currentRound(character, context))
      changeRoundActions(context, inFight, { seizure: context.run.id, seized });
    const detail = text("PNP.Pool.Seize.Detail", { who });
    context.outcome(seized ? "good" : "plain", text("PNP.Pool.Seize.Speed", { seized }), detail);
  },
});
