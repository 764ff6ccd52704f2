import * as v from "valibot";
import { MAX_COUNT } from "../schema/fight";
import { FRAMES } from "../rules/frames";
import { Refusal, wholeNumber } from "../../../engine/refusal";
import { named, text } from "../../../engine/text";
import { anyNumber, ref } from "../../../engine/intent";
import type { Play } from "../../../engine/action-context";
import { procedure } from "../../../engine/action";
import type { Stage } from "../../../engine/world-reader";
import type { Fighter } from "../../../engine/world";
import { inOrder, turnsOf, usesCounts } from "../order";
import { dropCover, endTurn, passTurn, saveTurns, setCount, shiftCounts } from "../rounds";

function placed(play: Play, actor: string) {
  const who = named(play.character(actor, "cards"));
  const place = play.placeOf({ uuid: actor });
  if (!place) throw new Refusal("PNP.Cards.Refused.NotFighting", { who });
  return { ...place, who, turns: turnsOf(place.fight, play) };
}

/** For what can only be done with one's own, unused action. */
function onOwnTurn(play: Play, actor: string) {
  const place = placed(play, actor);
  const { who, turns, fighter } = place;
  if (turns.active !== fighter.id) throw new Refusal("PNP.Cards.Refused.NotYourTurn", { who });
  play.require(!turns.acted, "PNP.Cards.Refused.Acted", { who });
  play.announced = true;
  return place;
}

const countName = text("PNP.Cards.Order.Count");

/** C9: holds the action, or with `to`, puts it off until that count. */
export const delay = procedure({
  kind: "cards.delay",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref, to: v.optional(anyNumber) }),
  run(play, { actor, to }) {
    const { fight, fighter, who, turns } = onOwnTurn(play, actor);
    if (usesCounts(play) && to !== undefined) {
      const count = wholeNumber(countName, to, -MAX_COUNT, (fighter.initiative ?? 0) - 1);
      play.title = text("PNP.Cards.Order.DelaysTo", { who, count });
      setCount(play, fighter, count);
      passTurn(play, fight, turns);
    } else if (!usesCounts(play) && fighter.isPlayer) {
      play.title = text("PNP.Cards.Order.WaitsForFoes", { who });
      const seat = Math.max(...play.fighters(fight).map(({ system }) => system.seat)) + 1;
      play.change(fighter, { system: { seat } });
      passTurn(play, fight, { ...turns, last: [...turns.last, fighter.id] });
    } else {
      play.title = text("PNP.Cards.Order.Delays", { who });
      passTurn(play, fight, { ...turns, held: [...turns.held, fighter.id] });
    }
  },
});

/** C9: takes a held action as soon as whoever is acting has finished, and keeps the count that this happens on. */
export const stepIn = procedure({
  kind: "cards.stepIn",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref }),
  run(play, { actor }) {
    const { fight, fighter, who, turns } = placed(play, actor);
    if (!turns.held.includes(fighter.id)) throw new Refusal("PNP.Cards.Refused.NothingHeld", { who });
    play.title = text(turns.active ? "PNP.Cards.Order.GoesNext" : "PNP.Cards.Order.StepsIn", { who });
    play.announced = true;
    const after = play.fighters(fight).find(({ id }) => id === (turns.active || turns.done.at(-1)));
    const count = after?.initiative ?? Infinity;
    if (usesCounts(play) && count < (fighter.initiative ?? 0)) setCount(play, fighter, count);
    const queued = { ...turns, held: turns.held.filter((id) => id !== fighter.id), next: [...turns.next, fighter.id] };
    if (turns.active) saveTurns(play, fight, queued);
    else passTurn(play, fight, queued);
  },
});

/** C10: ends the turn, and keeps its action for whatever involves `subject`. */
export const cover = procedure({
  kind: "cards.cover",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref, subject: ref }),
  run(play, { actor, subject }) {
    const { fight, fighter, who } = onOwnTurn(play, actor);
    const covered = play.character(subject, "cards");
    if (subject === actor) throw new Refusal("PNP.Cards.Refused.Self", { who });
    play.title = text("PNP.Cards.Order.Covers", { who, subject: named(covered) });
    dropCover(play, fight, fighter.id);
    const covers = [...fight.system.cards.covers, { id: fighter.id, subject, exchange: "" }];
    play.change(fight, { system: { cards: { covers } } });
    endTurn(play, fight);
  },
});

const SURPRISE = 2;

/** C7 */
export const surprise = procedure({
  kind: "cards.surprise",
  by: "gm",
  card: "step",
  args: v.object({ actor: ref, on: v.boolean() }),
  run(play, { actor, on }) {
    const { fighter, who } = placed(play, actor);
    play.title = text(on ? "PNP.Cards.Order.HasSurprise" : "PNP.Cards.Order.LosesSurprise", { who });
    if (fighter.system.cards.surprising === on) return;
    setCount(play, fighter, (fighter.initiative ?? 0) + (on ? SURPRISE : -SURPRISE));
    play.change(fighter, { system: { cards: { surprising: on } } });
  },
});

export const changeCount = procedure({
  kind: "cards.count",
  by: "gm",
  card: "step",
  args: v.object({ actor: ref, count: anyNumber }),
  run(play, args) {
    const { fighter, who } = placed(play, args.actor);
    const count = wholeNumber(countName, args.count, -MAX_COUNT, MAX_COUNT);
    play.title = text("PNP.Cards.Order.CountSet", { who, count });
    setCount(play, fighter, count);
  },
});

/** C6, C7: whether seating is all that orders two combatants. */
export function tiedWith(fighter: Fighter, other: Fighter | undefined, stage: Stage): other is Fighter {
  return other?.isPlayer === fighter.isPlayer && (!usesCounts(stage) || other.initiative === fighter.initiative);
}

/** C6: trades seats with whoever is just ahead. */
export const moveUp = procedure({
  kind: "cards.seat",
  by: "gm",
  card: "step",
  args: v.object({ actor: ref }),
  run(play, { actor }) {
    const { fight, fighter, who } = placed(play, actor);
    const order = inOrder(fight, play);
    const ahead = order[order.indexOf(fighter) - 1];
    if (!tiedWith(fighter, ahead, play)) throw new Refusal("PNP.Cards.Refused.FirstSeat", { who });
    play.title = text("PNP.Cards.Order.Seated", { who, other: { who: ahead.actor } });
    const { seat } = ahead.system;
    play.change(ahead, { system: { seat: Math.max(fighter.system.seat, seat + 1) } });
    play.change(fighter, { system: { seat } });
  },
});

/** C21 */
export const setFrame = procedure({
  kind: "cards.frame",
  by: "gm",
  card: "step",
  args: v.object({ fight: ref, frame: v.picklist(FRAMES) }),
  run(play, { fight: uuid, frame }) {
    const fight = play.fight(uuid);
    if (fight.game !== "cards") throw new Refusal("PNP.Refused.NobodyFights");
    play.title = text("PNP.Cards.Order.FrameSet", { frame: text(`PNP.Choice.frame.${frame}`) });
    play.announced = true;
    play.change(fight, { system: { cards: { frame } } });
    if (!fight.round) shiftCounts(play, fight);
  },
});
