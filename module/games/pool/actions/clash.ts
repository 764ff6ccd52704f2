import * as v from "valibot";
import { landingOrder, speeds, type Timed } from "../rules/clash";
import { Refusal } from "../../../engine/refusal";
import { named, text } from "../../../engine/text";
import { release } from "../../../engine/amendments";
import { ref } from "../../../engine/intent";
import type { Play } from "../../../engine/action-context";
import { procedure, type Procedure } from "../../../engine/action";
import type { Stage } from "../../../engine/world-reader";
import type { Fight, Fighter } from "../../../engine/world";
import { footingOf, LANDING, type Landing, takeAction } from "../take-action";
import { stampOf } from "../status";
import { deed } from "../roll-action";
import { changeTally, inFight, isClash, isDone, type Tally, tallyOf } from "../round-actions";
import { traitOf } from "../traits";

export type Slot = Timed<Tally["held"][number], Fighter> & { landed: boolean };

/** P8: the round's held actions, fastest first. A card that was undone or deleted has no place among them. */
export function orderOf(fight: Fight, stage: Stage, stateOf: Play["stateOf"]): Slot[] {
  const own = stage.fighters(fight).map((fighter) => {
    const { held, seized, used } = tallyOf({ fight, fighter });
    const standing = held.filter(({ exchange }) => (stateOf(exchange) ?? "undone") !== "undone");
    // P9: the share is for their first action alone, and that may have landed in a free spell of the round.
    return speeds(fighter, standing, held.length >= used - 1 ? seized : 0);
  });
  return landingOrder(own).map((timed) => ({ ...timed, landed: stateOf(timed.action.exchange) !== "held" }));
}

export const stillHeld = (play: Play, fight: Fight): Slot[] =>
  orderOf(fight, play, play.stateOf).filter(({ landed }) => !landed);

/** Reveals whatever is still held, as lost. The GM can let each go ahead on its card. */
export function lapse(play: Play, fight: Fight): void {
  for (const { action } of stillHeld(play, fight)) {
    play.follow(action.exchange, release, { exchange: action.exchange, key: LANDING, value: null });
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
export const land: Procedure<v.InferInput<typeof landArgs>> = procedure({
  kind: "pool.land",
  by: "gm",
  card: "step",
  args: landArgs,
  run(play, { fight: uuid, round, how, first, begun }) {
    const fight = play.fight(uuid);
    checkRound(fight, round);
    const order = orderOf(fight, play, play.stateOf);
    const held = order.filter(({ landed }) => !landed);
    const lead = how === "one" ? held.find(({ action }) => action.exchange === first) : held[0];
    if (!lead || (first && first !== lead.action.exchange)) throw new Refusal("PNP.Pool.Refused.Landed");
    const late = play.fighters(fight).filter((fighter) => !isDone(fight, fighter, play));
    const waits = !begun && late.length > 0 && held.length === order.length;
    play.require(!waits, "PNP.Pool.Refused.StillToRoll", { who: late.map(({ actor }) => ({ who: actor })) });
    const unapplied = order.some(({ action }) => play.stateOf(action.exchange) === "proposed");
    play.require(!unapplied, "PNP.Pool.Refused.ApplyFirst");

    const together = how === "one" ? [lead] : held.filter(({ speed }) => speed === lead.speed);
    const actors = [...new Set(together.map(({ who }) => who.actor))];
    play.title = text("PNP.Pool.Clash.Landing", { speed: lead.speed, who: actors.map((who) => ({ who })) });
    for (const { who, action, speed, seized } of together) {
      const value: Landing = { speed, seized, before: footingOf(play.character(who.actor, "pool"), play) };
      play.follow(action.exchange, release, { exchange: action.exchange, key: LANDING, value });
    }
    const next = held[together.length];
    // Naming the next one stops the run if one of these could not land.
    if (how === "all" && next) {
      play.follow("rest", land, { fight: uuid, round, how, first: next.action.exchange, begun: true });
    }
  },
});

const setOrder = (play: Play, fight: Fight, clash: boolean) =>
  play.change(fight, { system: { pool: { order: { round: fight.round, clash } } } });

/** P8: anyone may call a clash for the actions still to come. Only the GM can call one off. */
export const callClash = procedure({
  kind: "pool.clash",
  by: "anyone",
  card: "step",
  args: v.object({ fight: ref, round: v.number(), clash: v.boolean() }),
  run(play, { fight: uuid, round, clash }) {
    const fight = play.fight(uuid);
    checkRound(fight, round);
    if (!clash && !play.byGM) throw new Refusal("PNP.Refused.GMOnly");
    if (clash === isClash(fight, play))
      throw new Refusal(clash ? "PNP.Pool.Refused.IsClash" : "PNP.Pool.Refused.IsFree");
    play.require(clash || !stillHeld(play, fight).length, "PNP.Pool.Refused.StillHeld");
    play.title = text(clash ? "PNP.Pool.Clash.Called" : "PNP.Pool.Clash.CalledOff");
    play.announced = true;
    setOrder(play, fight, clash);
  },
});

/** P9 */
export const seize = deed({
  kind: "pool.seize",
  card: "action",
  attempt(stage, character) {
    const place = inFight(stage, character);
    const who = named(character);
    if (!place) throw new Refusal("PNP.Pool.Refused.NotFighting", { who });
    const { finesse, will } = character.system.attributes;
    return {
      trait: traitOf(stage, character, { attribute: will < finesse ? "will" : "finesse" }),
      objections: tallyOf(place).used ? [text("PNP.Pool.Refused.SeizeFirst", { who })] : [],
      fewestActions: 2,
    };
  },
  aim: () => ({ notes: [text("PNP.Pool.Seize.Explained")] }),
  run(play, character, attempt) {
    const who = named(character);
    play.title = text("PNP.Pool.Seize.Title", { who });
    const place = inFight(play, character);
    const action = takeAction(play, character, { ...attempt, atOnce: true });
    if (!action) return;
    const round = play.once("call", () => {
      if (place && !isClash(place.fight, play)) {
        setOrder(play, place.fight, true);
        play.note(text("PNP.Pool.Clash.Called"));
      }
      return stampOf(character, play);
    });
    const seized = action.successes;
    if (place && round === stampOf(character, play)) changeTally(play, place, { seizure: play.id, seized });
    play.outcome(
      seized ? "good" : "plain",
      text("PNP.Pool.Seize.Speed", { seized }),
      text("PNP.Pool.Seize.Detail", { who }),
    );
  },
});
