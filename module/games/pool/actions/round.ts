import * as v from "valibot";
import { complications } from "../schema/map";
import { MAX_ACTIONS } from "../schema/fight";
import { Refusal, wholeNumber } from "../../../engine/refusal";
import { named, text } from "../../../engine/text";
import { anyNumber, ref, shortText } from "../../../engine/intent";
import type { Play } from "../../../engine/action-context";
import { procedure } from "../../../engine/action";
import type { Stage } from "../../../engine/world-reader";
import { type Fight, type PoolCharacter, roundStamp } from "../../../engine/world";
import type { Advance } from "../../common/game";
import { lapse, stillHeld } from "./clash";
import { fate, isStunned } from "../status";
import { unstun } from "./recovery";
import { due, owesRoll, survivalOptions } from "./survival";
import { changeTally, inFight, type Place, tallyOf } from "../round-actions";

function placeIn(play: Play, actor: string, round?: number): Place {
  const place = inFight(play, play.character(actor, "pool"));
  if (!place) throw new Refusal("PNP.Pool.Refused.NotFighting", { who: { who: actor } });
  if (round !== undefined && round !== place.fight.round) throw new Refusal("PNP.Refused.FightMovedOn");
  return place;
}

/** P5. After the first roll only the GM can change the count, which is how they give leave for one more action. */
export const declare = procedure({
  kind: "pool.declare",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref, round: v.optional(v.number()), actions: anyNumber }),
  run(play, { actor, round, actions }) {
    const place = placeIn(play, actor, round);
    const who = { who: actor };
    const { used, declared } = tallyOf(place);
    const count = wholeNumber(text("PNP.Term.Actions"), actions, 0, MAX_ACTIONS);
    play.require(!used || play.byGM, "PNP.Pool.Refused.CountFixed", { who, declared });
    if (count < used) throw new Refusal("PNP.Pool.Refused.FewerThanUsed", { who, used });
    play.title = text("PNP.Pool.Round.Declares", { who, count });
    changeTally(play, place, { declared: count, passed: false });
  },
});

function giveUp(play: Play, place: Place, passed: boolean): void {
  play.title = text(passed ? "PNP.Pool.Round.Passes" : "PNP.Pool.Round.Resumes", { who: { who: place.fighter.actor } });
  changeTally(play, place, { passed });
}

/** Gives up the rest of the round's actions, or takes that back. */
export const pass = procedure({
  kind: "pool.pass",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref, round: v.optional(v.number()), passed: v.optional(v.boolean(), true) }),
  run: (play, { actor, round, passed }) => giveUp(play, placeIn(play, actor, round), passed),
});

const complication = v.object({ name: shortText, melee: v.boolean(), ranged: v.boolean(), movement: v.boolean() });

/** P6: the complications of the whole fight. */
export const complicate = procedure({
  kind: "pool.complicate",
  by: "gm",
  card: "step",
  args: v.object({ fight: ref, list: v.array(complication) }),
  run(play, { fight, list }) {
    complications.check(list, text("PNP.Term.Complications"));
    const idle = list.find(({ melee, ranged, movement }) => !melee && !ranged && !movement);
    if (idle) throw new Refusal("PNP.Pool.Refused.AffectsNothing", { name: idle.name });
    const names = list.map(({ name }) => name || text("PNP.Pool.Part.Complication"));
    play.title = list.length ? text("PNP.Pool.Round.Complicated", { names }) : text("PNP.Pool.Round.Uncomplicated");
    play.announced = true;
    play.change(play.fight(fight), { system: { pool: { complications: list } } });
  },
});

/** P18: whether the round, if it ended now, would be a Stunned character's quiet one. */
export function isQuiet(character: PoolCharacter, place: Place, stage: Stage): boolean {
  if (!isStunned(character) || fate(character, stage) === "dead") return false;
  return character.system.stun.disturbed !== roundStamp(place.fight) && !tallyOf(place).used;
}

function nextRound(play: Play, fight: Fight): void {
  const present = play.fighters(fight).flatMap((fighter) => {
    const character = play.find(fighter.actor, "pool");
    return character ? [{ character, fighter }] : [];
  });
  play.title = text("PNP.Pool.Round.Title", { round: fight.round + 1 });
  play.announced = true;
  if (fight.round) {
    play.require(!stillHeld(play, fight).length, "PNP.Pool.Refused.StillHeld");
    const owing = present.filter(({ character }) => owesRoll(character, play)).map(({ character }) => named(character));
    play.require(!owing.length, "PNP.Pool.Refused.OwesRoll", { who: owing });
    lapse(play, fight);
    for (const { character, fighter } of present) {
      if (!isQuiet(character, { fight, fighter }, play)) continue;
      unstun(play, character);
      play.note(text("PNP.Pool.Recover.Quiet", { who: named(character) }));
    }
  }
  play.change(fight, { round: fight.round + 1 });
  for (const { character } of present) {
    if (survivalOptions(character, play).length) play.follow(character.uuid, due, { actor: character.uuid });
  }
}

/** A round has no turns, so a player who ends theirs is done for the round. */
export function advance(play: Play, fight: Fight, { to, actor }: Advance): void {
  if (to === "turn" && actor) giveUp(play, placeIn(play, actor), true);
  else nextRound(play, fight);
}
