import { uniq } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, Fight, Fighter, Objection, WorldReader } from "../../../engine";
import {
  characterAction,
  copyWith,
  fightAction,
  preset,
  impossibleUnless,
  mention,
  objectUnless,
  ref,
  Refusal,
  release,
  text,
} from "../../../engine";
import { CALLED, callKey, isInLateClash, LAND, lateCallers } from "../late-clash";
import { LATE_CLASH, lateClashObjections } from "../late-clash-offer";
import { defineRoll } from "../roll-action";
import {
  actionsSoFar,
  changeRoundActions,
  fightingObjections,
  isClash,
  isDone,
  requireRound,
  requireRunningFight,
  roundActionsOf,
  runningFightOf,
  stillToRoll,
  withHeldActions,
} from "../round-actions";
import { landingOrder, withSpeeds } from "../rules/clash";
import { currentRound } from "../status";
import { LANDING, type Landing, statusSnapshotOf, takeAction } from "../take-action";
import { attributeOf, traitOf } from "../traits";

export type ClashEntry = ReturnType<typeof clashOrder>[number];

/** P8: the actions of this round's clash, fastest first. Those whose cards were undone or deleted are left out. */
export function clashOrder(world: WorldReader, fight: Fight) {
  const holders = withHeldActions(world, fight);
  if (!holders.length) return [];
  const byCharacter = holders.map((fighter) => {
    const { held, seized, used } = roundActionsOf({ fight, fighter });
    const actions = held
      .map((action) => ({ fighter, state: world.stateOf(action.exchange) ?? "undone", ...action }))
      .filter(({ state }) => state !== "undone");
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

/** Those whose rolls the held actions wait for: everyone in a clash, and its callers in a late one. */
export function awaited(world: WorldReader, fight: Fight): Fighter[] {
  if (isClash(fight, world)) return stillToRoll(world, fight);
  return lateCallers(world, fight).filter((fighter) => !isDone({ fight, fighter }, world));
}

/** The first landing waits until everyone has rolled. Every landing waits until earlier results have been applied. */
function landingObjections(world: WorldReader, fight: Fight, order: ClashEntry[], begun = false): Objection[] {
  const late = begun || !order.every(isHeld) ? [] : awaited(world, fight);
  const isApplied = order.every(({ state }) => state !== "proposed");
  return [
    ...objectUnless(!late.length, "PNP.Pool.Refused.StillToRoll", { who: late.map(({ actor }) => ({ who: actor })) }),
    ...objectUnless(isApplied, "PNP.Pool.Refused.ApplyFirst"),
  ];
}

/** Notes how each attacker in a late clash stands, when it begins to land. */
function noteStatuses(context: ActionContext, fight: Fight, entries: ClashEntry[]): void {
  for (const fighter of uniq(entries.filter(({ against, status }) => against && !status).map((each) => each.fighter))) {
    const status = statusSnapshotOf(context.character(fighter.actor, "pool"), context);
    const isLanding = (exchange: string) => entries.some((entry) => entry.exchange === exchange);
    const held = roundActionsOf({ fight, fighter }).held.map((each) =>
      each.against && !each.status && isLanding(each.exchange) ? copyWith(each, { status }) : each,
    );
    changeRoundActions(context, { fight, fighter }, { held });
  }
}

/** P8, P10 */
export const land = fightAction("pool", {
  ...LAND,
  by: "gm",
  card: "step",
  objections: begunObjections,
  *options(world, fight) {
    const order = clashOrder(world, fight);
    const [first, ...later] = order.filter(isHeld).map(({ exchange }) => exchange);
    if (!first || landingObjections(world, fight, order).length) return;
    const { round } = fight;
    for (const how of ["all", "next"] as const) yield { args: { round, how, first } };
    for (const each of later) yield { args: { round, how: "one", first: each } as const };
  },
  run(context, fight, { first, ...args }) {
    const { how, begun, callers, ending } = args;
    requireRound(fight, args.round);
    const orderNow = () =>
      clashOrder(context, fight).filter(
        ({ fighter, against }) => !callers || callers.includes(fighter.id) || callers.includes(against),
      );
    const unnoted = orderNow();
    const { revision } = context;
    context.once("statuses", () => noteStatuses(context, fight, unnoted.filter(isHeld)));
    const order = context.revision === revision ? unnoted : orderNow();
    const held = order.filter(isHeld);
    // A correction can change the order, and the GM's click then lands whatever has become the fastest.
    const isOldClick = context.run.isReplay && !begun;
    const lead = how === "one" ? held.find(({ exchange }) => exchange === first) : held[0];
    if (!lead || (first && first !== lead.exchange && !isOldClick)) throw new Refusal("PNP.Pool.Refused.Landed");
    if (!isOldClick && !ending) context.check(landingObjections(context, fight, order, begun));

    const together = how === "one" ? [lead] : held.filter(({ speed }) => speed === lead.speed);
    const actors = uniq(together.map(({ fighter }) => fighter.actor));
    context.title = text("PNP.Pool.Clash.Landing", { speed: lead.speed, who: actors.map((who) => ({ who })) });
    for (const { fighter, exchange, speed, seized, status } of together) {
      const before = statusSnapshotOf(context.character(fighter.actor, "pool"), context);
      releaseAction(context, exchange, { speed, seized, before, since: status });
    }
    const next = held[together.length];
    // The follow-up names the next action, so it is refused if one of these could not land.
    if (how === "all" && next)
      context.follow("rest", LAND, Object.assign({}, args, { first: next.exchange, begun: true }));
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

/** P8: a major character who is hit before their first roll has the blows on them taken back and held. */
export const callLateClash = characterAction("pool", {
  ...LATE_CLASH,
  card: "none",
  button: {
    label: "PNP.Pool.Late.Name",
    hint: "PNP.Pool.Late.Hint",
    heading: "PNP.Pool.Late.Heading",
    icon: "sword-clash",
    places: ["sheet", "row"],
  },
  objections: lateClashObjections,
  options: (world, character) => [{ args: { round: requireRunningFight(world, character).fight.round } }],
  run(context, character, { round }) {
    const { blows } = roundActionsOf(requireRunningFight(context, character, round));
    const exchange = blows.find((id) => context.stateOf(id));
    if (!exchange) throw new Refusal("PNP.Refused.CardGone");
    context.follow("call", preset, { exchange, key: callKey(character), value: CALLED });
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
    const [finesse, will] = [attributeOf(character, "finesse"), attributeOf(character, "will")];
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
      if (inFight && !isClash(inFight.fight, context) && !isInLateClash(context, inFight)) {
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
